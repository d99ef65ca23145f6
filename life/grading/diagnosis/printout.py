"""Reading what a solver printed, however wrongly, into cases and frames."""

import re
from io import StringIO
from typing import NamedTuple

from life.plumbing.text import decode

_BANNER = re.compile(r"(?i)life<|^\*+[a-z]{4}.*[0-9]x[0-9]")
_HEADING = re.compile(r"(?i)gen[a-z]*[^0-9]{0,9}([0-9]{1,18})(?:[^-0-9]{1,30}(-?[0-9]{1,20}))?")
_COURSE_SYMBOLS = "-0123456789+.*"


class Line(NamedTuple):
    """A line that isn't blank: `text` has no white space, and `gap` is the blank lines before."""

    number: int
    text: str
    raw: str
    gap: str


class Frame(NamedTuple):
    """One printed generation."""

    heading: Line
    number: int  # as printed
    generation: int  # that it shows, once that is known to be another
    population: int | None
    lines: list[Line]

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows, white space aside."""
        return tuple(line.text for line in self.lines)


class Section(NamedTuple):
    """One printed case. It begins at a banner, or where the generations start over."""

    banner: Line | None
    kind: str
    frames: list[Frame]

    @property
    def line(self) -> int:
        """Where it begins."""
        return (self.banner or self.frames[0].heading).number


class Printout(NamedTuple):
    """The cases, the lines that belong to none, and the blank lines at the end."""

    sections: list[Section]
    strays: list[Line]
    tail: str
    length: int  # in lines
    nul: int  # the first line with a NUL byte, or 0
    crlf: int  # the first line that ends as on Windows, or 0


def read_printout(data: bytes, symbols: str = "") -> Printout:
    """Any bytes give a result. `symbols` are those of cells beyond the course's."""
    sections: list[Section] = []
    strays: list[Line] = []
    strangers = dict.fromkeys(map(ord, _COURSE_SYMBOLS + symbols))
    gap: list[str] = []
    whole, nul = _without(decode(data, exact=True), "\0", "")
    whole, crlf = _without(whole, "\r\n", "\n")
    lines = StringIO(whole, newline="").readlines()
    for number, raw in enumerate(lines, 1):
        if not (text := squeezed(raw)):
            gap.append(raw)
            continue
        line, gap = Line(number, text, raw, "".join(gap)), []
        frames = sections[-1].frames if sections else []
        odd = text.translate(strangers)
        if odd and _BANNER.search(text[:200]):
            sections.append(Section(line, text.partition("<")[2].partition(">")[0], []))
        elif odd and (heading := _HEADING.search(text[:200])):
            said = int(heading[1])
            frame = Frame(line, said, said, int(heading[2]) if heading[2] else None, [])
            if not sections or (frames and (not frame.number or frame.number < frames[-1].number)):
                sections.append(Section(None, "", []))
            sections[-1].frames.append(frame)
        elif frames and (not odd or _is_row(line, frames[0])):
            frames[-1].lines.append(line)
        else:
            strays.append(line)
    return Printout(sections, strays, "".join(gap), len(lines), nul, crlf)


def _without(text: str, old: str, new: str) -> tuple[str, int]:
    """Undo what may be on every line, and give the first line that had it."""
    at = text.find(old)
    return text.replace(old, new), text.count("\n", 0, at) + 1 if at >= 0 else 0


def _is_row(line: Line, first: Frame) -> bool:
    """A row may have wrong symbols, but it holds no words unless it is just as wide as a row."""
    wide = bool(first.lines) and len(first.lines[0].text) == len(line.text)
    return not line.gap and (wide or not re.search("[A-Za-z]{3}", line.text))


def squeezed(text: str) -> str:
    """Without white space, of which a byte order mark is one more kind."""
    return "".join(text.split()).lstrip("\ufeff")
