"""What a file says besides its cells: the lines that start with `#`, read and written."""

import re
from collections.abc import Iterable
from textwrap import wrap
from typing import NamedTuple

from life.plumbing import quoted
from life.space import Square

from ..pattern import Credits

WIDTH = 70  # of the lines that are written
# A key for Golly's `#CXRLE` line. Golly writes that line anew, so its own files never have the key.
NOT_INVERTED = "Inverted=no"

_LAYOUT = re.compile(r"(?i)#(?:Life\s*1\.\S*|P|[PR]\s+[-+]?[0-9]+[\s,;]+[-+]?[0-9]+)")
_RULE = re.compile(r"(?i)#r(?:\s++|ule\s*+[:=]\s*+|(?:ule\s*+)?(?=[bs]?[0-9]*+/|b[0-9]))(.*)")
_GENERATION = re.compile(r"#G\s*+([0-9,]+)")
_TEXT = re.compile(r"(?i)#(?:([NOCD])(?!\S))?\s?(.*)")


class Remarks(NamedTuple):
    """Where a setting is given twice, the last one counts."""

    credits: Credits = Credits()
    rule: str = ""
    position: Square | None = None
    generation: int = 0
    may_be_inverted: bool = True  # Golly inverts the cells of some generations under a B0 rule


def read_remarks(lines: Iterable[str]) -> Remarks:
    """`#N` is the name, `#O` the author, and any line that is no setting is a comment."""
    remarks = Remarks()
    texts: dict[str, list[str]] = {"N": [], "O": [], "C": []}
    for line in map(str.strip, lines):
        if line.upper().startswith("#CXRLE"):
            remarks = _with_keys(remarks, line)
        elif _LAYOUT.fullmatch(line):
            continue  # the version and the blocks of Life 1.05
        elif rule := _RULE.fullmatch(line):
            remarks = remarks._replace(rule=rule[1])
        elif generation := _GENERATION.fullmatch(line):
            remarks = remarks._replace(generation=_generation(generation[1]))
        else:
            tag, text = _TEXT.findall(line)[0]
            texts.get(tag.upper(), texts["C"]).append(text)
    name, author = (" ".join(map(str.strip, texts[tag])).strip() for tag in "NO")
    return remarks._replace(credits=Credits(name, author, tuple(texts["C"])))


def credit_lines(credits: Credits) -> list[str]:
    """The reverse of `read_remarks`. Long lines are folded, but a link is never split."""
    tagged = [("#N", credits.name)] if credits.name else []
    tagged += [("#O", credits.author)] if credits.author else []
    tagged += [("#C", comment) for comment in credits.comments]
    lines = []
    for tag, text in tagged:
        parts = wrap(harmless(text), WIDTH - 3, break_long_words=False, break_on_hyphens=False)
        lines += [f"{tag} {part}" for part in parts] or [tag]
    return lines


def harmless(text: str) -> str:
    """The text with a space for each character that could end the line or command a terminal."""
    # The range stands for bytes that aren't UTF-8, but are letters in encodings like Latin-1.
    unsafe = [c for c in set(text) if not (c.isprintable() or "\udca0" <= c <= "\udcff")]
    return text.translate(dict.fromkeys(map(ord, unsafe), " "))


def _with_keys(remarks: Remarks, line: str) -> Remarks:
    """Takes in a line such as `#CXRLE Pos=-3,1 Gen=12`, whose position gives the column first."""
    line = re.sub(r" ?([=,]) ?", r"\1", " ".join(line.split()))
    for word in line.split():
        key, _, value = word.lower().partition("=")
        if key == "pos":
            if not (place := re.fullmatch(r"([-+]?[0-9]{1,61}),([-+]?[0-9]{1,61})", value)):
                raise ValueError(f"expected a position like Pos=-3,1, but found {quoted(word)}")
            remarks = remarks._replace(position=(int(place[2]), int(place[1])))
        elif key == "gen":
            remarks = remarks._replace(generation=_generation(value))
        elif word == NOT_INVERTED:
            remarks = remarks._replace(may_be_inverted=False)
    return remarks


def _generation(text: str) -> int:
    digits = text.replace(",", "")
    if not re.fullmatch("[0-9]{1,4300}", digits):  # the most digits that `int` accepts
        raise ValueError(f"expected the number of a generation, but found {text[:40]!r}")
    return int(digits)
