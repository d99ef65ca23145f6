"""Reading what a solver printed, however wrongly, into cases and frames."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass, field
from io import BytesIO, TextIOWrapper
from typing import NamedTuple

UTF_16_MARKS = BOM_UTF16_LE, BOM_UTF16_BE
_BANNER = re.compile(r"(?i)life<|^\*+[a-z]{4}.*[0-9]x[0-9]")
_HEADING = re.compile(r"(?i)gen[a-z]*[^0-9]{0,9}([0-9]{1,18})(?:[^-0-9]{1,30}(-?[0-9]{1,20}))?")
_COURSE_SYMBOLS = "-0123456789+.*"


class Line(NamedTuple):
    """A line that isn't blank: `text` has no white space, and `gap` is the blank lines before."""

    number: int
    text: str
    raw: str
    gap: str


@dataclass
class Frame:
    """One printed generation."""

    heading: Line
    number: int  # as printed
    generation: int  # that it shows, once that is known to be another
    population: int | None
    lines: list[Line] = field(default_factory=list)

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows, white space aside."""
        return tuple(line.text for line in self.lines)


@dataclass
class Section:
    """One printed case. It begins at a banner, or where the generations start over."""

    banner: Line | None
    kind: str = ""
    frames: list[Frame] = field(default_factory=list)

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


def read_printout(data: bytes, symbols: str = "") -> Printout:
    """Any bytes give a result. `symbols` are those of cells beyond the course's."""
    sections: list[Section] = []
    strays: list[Line] = []
    strangers = dict.fromkeys(map(ord, _COURSE_SYMBOLS + symbols))
    gap: list[str] = []
    lines = TextIOWrapper(BytesIO(data), "utf-8", "backslashreplace", newline="").readlines()
    for number, raw in enumerate(lines, 1):
        if not (text := squeezed(raw)):
            gap.append(raw)
            continue
        line, gap = Line(number, text, raw, "".join(gap)), []
        frames = sections[-1].frames if sections else []
        odd = text.translate(strangers)
        if odd and _BANNER.search(text[:200]):
            sections.append(Section(line, text.partition("<")[2].partition(">")[0]))
        elif odd and (heading := _HEADING.search(text[:200])):
            said = int(heading[1])
            frame = Frame(line, said, said, int(heading[2]) if heading[2] else None)
            if not sections or (frames and (not frame.number or frame.number < frames[-1].number)):
                sections.append(Section(None))
            sections[-1].frames.append(frame)
        elif frames and (not odd or _is_row(line, frames[0])):
            frames[-1].lines.append(line)
        else:
            strays.append(line)
    return Printout(sections, strays, "".join(gap), len(lines))


def _is_row(line: Line, first: Frame) -> bool:
    """A row may have wrong symbols, but it holds no words unless it is just as wide as a row."""
    wide = bool(first.lines) and len(first.lines[0].text) == len(line.text)
    return not line.gap and (wide or not re.search("[A-Za-z]{3}", line.text))


def squeezed(text: str) -> str:
    """Without white space, of which a byte order mark is one more kind."""
    return "".join(text.split()).lstrip("\ufeff")
