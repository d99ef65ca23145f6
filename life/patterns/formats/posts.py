"""A pattern that was pasted from a forum, with prose or `[code]` tags around it.

The prose becomes comments, so the readers need not know of it, and each line keeps its number.
"""

import re
from collections.abc import Iterable

from life.plumbing import quoted

LONGEST_POST = 1_000_000  # characters

OPENING_TAG = r"(?i:\[code(?:=\w*+)?\]|^[^\S\n]*+```\w*)"
CLOSING_TAG = r"(?i:\[/code\]|```)"
_HEADER = re.compile(r"(?i)\s*+x\s*+=\s*+[0-9]")
_ONLY_CELLS = re.compile(r"\s*+(?:[0-9bo]*+[$!][0-9bo$!]*+|[.*O]++)\s*+")
# Words have letters that RLE lacks. A lone word at the end could be a row of a user's own symbols.
_WORDS = re.compile(r"(?=.*[ac-nz])\s*+\S++\s++\S")
_TITLE = re.compile(r"(?=.*[ac-nz])\s*+(?:\S++\s++\S|[A-Z][a-z]{2})")
# What may be part of a pattern, and so is never passed over.
_CELLS = re.compile(
    r"""[$=] | (?<!\S)[0-9bo]++!                   # RLE
    | \[[Mm]2\] | ^\s*+[-0-9]                      # macrocell, a size or a coordinate
    | (?<!\S)[.*Oo]++(?!\S) | ^\s*+[.*O]{2}        # a row of a picture
    | (?<![\w./])[01](?![\w/])                     # a cell of a matrix""",
    re.VERBOSE,
)
_STATES_A_RULE = re.compile(r"(?im)rule\s*+[=:]|^[ \t]*+#r\b")
_MENTIONS_A_RULE = re.compile(r"(?i:rule\s*+[=:]|\bB[0-9]*+/?S[0-9])|\b[0-8]++/[0-8]|[a-z]Life\b")


def without_prose(text: str, has_chosen_kind: bool) -> str:
    """A pasted post without its tags, and with its prose as comments. Other text is unchanged."""
    if len(text) > LONGEST_POST:
        return text
    pasted = text.split("\n")
    lines = list(pasted)
    start, end = _find_block(lines)
    before = [n for n in range(start) if not _is_comment_or_blank(lines[n])]
    before += _prose_among(lines, range(start, end), _TITLE)
    after = [n for n in range(end, len(lines)) if not _is_comment_or_blank(lines[n])]
    after += _prose_among(lines, reversed(range(start, end)), _WORDS)
    prose = {*before, *after}
    pattern = "\n".join(line for number, line in enumerate(lines) if number not in prose)
    is_tagged = lines != pasted
    if not before and not is_tagged and (not after or re.search(r"[0-9bo.A-X$]!", pattern)):
        return text  # any text may follow the end of RLE
    if sum(bool(_HEADER.match(line)) for line in lines) > 1 or _has_another_block(pasted, start):
        raise ValueError("the text has several patterns or blocks of code; keep only one")
    if not has_chosen_kind and not _STATES_A_RULE.search(pattern):
        for number, line in enumerate(pasted):
            if (number in prose or line != lines[number]) and _MENTIONS_A_RULE.search(line):
                doubt = f"{quoted(line)} may mention a rule, but the pattern states none"
                raise ValueError(f"{doubt}; choose it with --rule")
    return "\n".join(f"#C {line}" if n in prose else line for n, line in enumerate(lines))


def _find_block(lines: list[str]) -> tuple[int, int]:
    """The first line of the pattern and the first after it, as far as tags or a header tell.

    The tags, and what lies outside them on their own lines, are taken out of `lines`.
    """
    for number, line in enumerate(lines):
        if _HEADER.match(line):
            return number, len(lines)
        if _ONLY_CELLS.fullmatch(line):
            break
        if not _is_comment_or_blank(line) and (tag := re.search(OPENING_TAG, line)):
            lines[number] = line[tag.end() :]
            return number, _end_of_block(lines, number)
    return 0, len(lines)


def _end_of_block(lines: list[str], start: int) -> int:
    for number in range(start, len(lines)):
        if tag := re.search(CLOSING_TAG, lines[number]):
            lines[number] = lines[number][: tag.start()]
            return number + 1
    return len(lines)


def _has_another_block(pasted: list[str], start: int) -> bool:
    """Markdown has the same fence at both ends of a block."""
    text = "\n".join(pasted[start:]).lower()
    return text.count("[code") > 1 or text.count("```") > 2


def _prose_among(lines: list[str], numbers: Iterable[int], words: re.Pattern[str]) -> list[int]:
    """The lines that are prose, up to the first that may belong to the pattern."""
    prose = []
    for number in numbers:
        if not _is_comment_or_blank(line := lines[number]):
            if not words.match(line) or _CELLS.search(line):
                break
            prose.append(number)
    return prose


def _is_comment_or_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("#", "!", "")
