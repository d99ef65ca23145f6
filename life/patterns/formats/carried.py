"""A rule file that a pattern file carries, so that the pattern opens anywhere.

In RLE it follows the `!`, where Golly looks for it. A macrocell file has it as comments, and a
forum post may have it in a block of its own. A truncated table would still be valid, so
the copies that are saved here say how they end.
"""

import re

from life.cells import Kind
from life.cells.rulefile import RuleFileCell
from life.kinds.rulefiles.lines import HEADING

from .posts import CLOSING_TAG, OPENING_TAG

COMMENT = "#@ "
_PROMISE, _END = "The rule file follows, up to @END.", "@END"
_OUTSIDE_COMMENTS = r"(?im)^[^#\n]*?"  # the start of a line, up to what is sought


def split_off_rules(text: str) -> tuple[str, str]:
    """The text without its rule files, and those alone. In both, each line keeps its number."""
    if "@" not in text:
        return text, ""
    if f"\n{_PROMISE}" in text or COMMENT + _PROMISE in text:
        text = re.sub(f"(?m)^{COMMENT}?", "", text).replace(_PROMISE, "", 1).rstrip()
        if not text.endswith(_END):
            raise ValueError(f"the file is cut short: its rule does not end with {_END}")
        text = text.removesuffix(_END)
    heading = HEADING.search(text)
    if not heading or not re.compile(r"(?m)^[^\S\n]*+@[A-Za-z]").search(text, heading.end()):
        return text, ""  # without a further section, it is only a remark
    before, rules, after = _cut_out(text, heading)
    if not re.search(r"(?m)^[^\S\n]*+[^#\s]", before + after):
        raise ValueError("expected a pattern before @RULE; choose a rule file with --rule")
    return before + "\n" * rules.count("\n") + after, "\n" * before.count("\n") + rules


def carried_lines(kind: Kind) -> list[str]:
    """The rule file that must go with a pattern of this kind, unless its name is enough."""
    if not issubclass(kind, RuleFileCell) or kind.is_installed:
        return []
    return [_PROMISE, *kind.text.split("\n"), _END]


def _cut_out(text: str, heading: re.Match[str]) -> tuple[str, str, str]:
    """The text before the rules, the rules, and what follows the block of a post that has them."""
    before, rest = text[: heading.start("rule")], text[heading.start("rule") :]
    openings = list(re.finditer(f"{_OUTSIDE_COMMENTS}({OPENING_TAG})", before))
    closing = re.search(f"{_OUTSIDE_COMMENTS}({CLOSING_TAG})", rest)
    if not openings or not closing:
        return before, rest, ""
    rules, gap = rest[: closing.start(1)], before[openings[-1].end() :]
    if gap.strip():  # the pattern shares the block
        return before, rules, rest[closing.start(1) :]
    return before[: openings[-1].start(1)] + gap, rules, rest[closing.end() :]
