"""A rule file at the end of a pattern file, so that the pattern opens anywhere.

In RLE it follows the `!`, where Golly looks for it. A macrocell file has it as comments.
"""

import re

from life.cells import Kind

COMMENT = "#@ "
_START = re.compile(rf"(?im)^[^\S\n]*+({COMMENT})?@RULE[^\S\n]++\S++[^\S\n]*+$")
_END_OF_A_POST = re.compile(r"(?i)\[/code\]|```")


def split_off_rules(text: str) -> tuple[str, str]:
    """The pattern, and the rules with blank lines in its place, so that each keeps its number."""
    if "@" not in text or not (start := _START.search(text)):
        return text, ""
    pattern, rules = text[: start.start()], _END_OF_A_POST.split(text[start.start() :])[0]
    if not re.search(r"(?m)^\s*+(?:\[[Mm]2\]|[^#\n]*[$!])", pattern):
        raise ValueError(
            "expected a pattern before @RULE; to use a rule file, choose it with --rule NAME.rule"
        )
    if start[1]:
        rules = re.sub(f"(?m)^{COMMENT.strip()}", "", rules)
    return pattern, "\n" * pattern.count("\n") + rules


def carried_lines(kind: Kind) -> list[str]:
    """The rule file that must go with a pattern of this kind. None, if its name is enough."""
    from life.kinds.rulefiles.reading import RuleFileCell

    if issubclass(kind, RuleFileCell) and not kind.is_installed:
        return kind.text.split("\n")
    return []
