"""A pattern that was pasted from a forum, with prose or `[code]` tags around it.

The prose becomes comments, so the readers need not know of it, and each line keeps its number.
"""

import re
from collections.abc import Iterable

from life.plumbing import quoted

from .source import LineError

LONGEST_POST = 1_000_000  # characters
_SEVERAL = "the text has several patterns or blocks of code; keep only one"

_OPENING_TAG = re.compile(r"(?i)\[code(?:=\w*)?\]|^\s*+```\w*")
_CLOSING_TAG = re.compile(r"(?i)\[/code\]|```")
_HEADER = re.compile(r"(?i)\s*+x\s*+=\s*+[0-9]")
_RUNS = re.compile(r"\s*+[0-9bo]*+[$!][0-9bo$!]*+\s*+")
# Words have letters that RLE lacks, and a space or a capital, which rows of letters lack.
_WORDS = re.compile(r"(?=.*[ac-nz])\s*+(?:\S++\s++\S|[A-Z][a-z]{2})")
# What may be part of a pattern, and so is never passed over.
_CELLS = re.compile(
    r"""[$=] | (?<!\S)[bo]++!          # RLE
    | \[[Mm]2\] | ^\s*+[-0-9]          # macrocell, a size or a coordinate
    | (?<!\S)[.*Oo]++(?!\S)            # a row of a picture
    | (?<![\w./])[01](?![\w/])         # a cell of a matrix""",
    re.VERBOSE,
)
_RULE = re.compile(r"(?i)rule\s*[=:]|^#r\b|\bB[0-9]*/?S[0-9]")


def without_prose(text: str, has_chosen_kind: bool) -> str:
    """The same text if it has neither tags nor prose at its start or end."""
    if len(text) > LONGEST_POST:
        return text
    lines = text.split("\n")
    start, end = _find_block(lines)
    before = [n for n in range(start) if not _is_comment_or_blank(lines[n])]
    before += _prose_among(lines, range(start, end))
    after = [n for n in range(end, len(lines)) if not _is_comment_or_blank(lines[n])]
    after += _prose_among(lines, reversed(range(start, end)))
    if before and sum(bool(_HEADER.match(line)) for line in lines) > 1:
        raise ValueError(_SEVERAL)
    prose = {*before, *after}
    has_rule = has_chosen_kind or any(
        _RULE.search(line) for number, line in enumerate(lines) if number not in prose
    )
    for number in before:
        if not has_rule and _RULE.search(lines[number]):
            doubt = f"{quoted(lines[number])} mentions a rule, but the pattern states none"
            raise LineError(number + 1, f"{doubt}; choose it with --rule")
    return "\n".join(f"#C {line}" if n in prose else line for n, line in enumerate(lines))


def _find_block(lines: list[str]) -> tuple[int, int]:
    """The first line of the pattern and the first after it, as far as tags or a header tell.

    The tags are taken out of `lines`.
    """
    for number, line in enumerate(lines):
        if _HEADER.match(line):
            return number, len(lines)
        if _RUNS.fullmatch(line):
            break
        if not _is_comment_or_blank(line) and (tag := _OPENING_TAG.search(line)):
            lines[number] = line[tag.end() :]
            return number, _end_of_block(lines, number)
    return 0, len(lines)


def _end_of_block(lines: list[str], start: int) -> int:
    for number in range(start, len(lines)):
        if tag := _CLOSING_TAG.search(lines[number]):
            if any(map(_OPENING_TAG.search, [lines[number][tag.end() :], *lines[number + 1 :]])):
                raise ValueError(_SEVERAL)
            lines[number] = lines[number][: tag.start()]
            return number + 1
    return len(lines)


def _prose_among(lines: list[str], numbers: Iterable[int]) -> list[int]:
    """Those of these lines that are prose, up to the first that may belong to the pattern."""
    prose = []
    for number in numbers:
        if not _is_comment_or_blank(line := lines[number]):
            if not _WORDS.match(line) or _CELLS.search(line):
                break
            prose.append(number)
    return prose


def _is_comment_or_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("#", "!", "")
