"""Reading what a solver printed, however wrongly, into cases and frames."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from life.plumbing import decode

_COURSE_SYMBOLS = "-0123456789+.*"
# Tidy rows are most of an output, so a run of them is taken at once, as is one of blank lines.
_PIECE = re.compile(r"(?P<rows>(?:[-0-9+.*]++\n)++)|(?:[ \t]*+[\r\n])++|[^\r\n]++[\r\n]?")
# These see only the start of a line, without its white space.
_START = 200
_BANNER = re.compile(r"(?i)life<|^\*++[a-z]{4}.*[0-9]x[0-9]")
_HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^pop[a-z]*+\W{0,3}(?P<count>[0-9]{1,20})\W{0,3}gen[a-z]*+\W{0,3}(?P<number>[0-9]{1,18})",
        r"gen[a-z]*+[^0-9]{0,9}(?P<number>[0-9]{1,18})(?:[^-0-9]{1,30}(?P<count>-?[0-9]{1,20}))?",
        r"^\W*+[a-z]++\W{0,3}(?P<number>[0-9]{1,18})\W{0,3}pop[^-0-9]*+(?P<count>-?[0-9]{1,20})",
        r"^[a-z]++=(?P<number>[0-9]{1,18}),[a-z]++=(?P<count>-?[0-9]{1,20})\.$",
    )
]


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
    rows: list[str]  # white space aside
    lines: list[int]  # where each row is
    untidy: list[Line]  # the rows with white space in or before them
    strays: Sequence[tuple[int, str]] = ()  # the lines that only looked like rows

    def trimmed(self, rows: int, columns: int) -> "Frame":
        """The frame without stray lines, such as a row of dashes, if that leaves a whole grid."""
        if len(self.rows) <= rows:
            return self
        texts = dict(zip(self.lines, self.rows, strict=True))
        kept = {line: row for line, row in texts.items() if len(row) == columns}
        if len(kept) > rows:
            kept = {line: row for line, row in kept.items() if not row.strip(_COURSE_SYMBOLS)}
        if len(kept) != rows:
            return self
        texts |= {line.number: line.raw for line in self.untidy}
        return self._replace(
            rows=list(kept.values()),
            lines=list(kept),
            untidy=[line for line in self.untidy if line.number in kept],
            strays=[each for each in texts.items() if each[0] not in kept],
        )


class Section(NamedTuple):
    """One printed case. It begins at a banner, or where the generations start over."""

    banner: Line | None
    frames: list[Frame]
    repeats: list[Line]  # of the banner, between the frames

    @property
    def line(self) -> int:
        """Where it begins."""
        return (self.banner or self.frames[0].heading).number

    def trimmed(self, rows: int, columns: int) -> "Section":
        """The section with each frame trimmed to this size."""
        return self._replace(frames=[frame.trimmed(rows, columns) for frame in self.frames])

    @property
    def kind(self) -> str:
        """What the banner has between its angle brackets."""
        return self.banner.text.partition("<")[2].partition(">")[0] if self.banner else ""


class Printout(NamedTuple):
    """The cases, and what lies around them."""

    sections: list[Section]
    stray: Line | None  # the first line that belongs to no case
    strays: int
    tail: str  # the blank lines at the end
    length: int  # in lines
    nul: bool  # NUL bytes were passed over
    crlf: int  # the first line that ends as on Windows, or 0


def read_printout(data: bytes, symbols: str = "") -> Printout:
    """Parse an output, however broken. `symbols` are those of any cells beyond the course's."""
    whole = decode(data, exact=True)
    # The first line holds no cells. Further on, a NUL may be what a program prints for a cell.
    if nul := "\0" in whole[: whole.find("\n") + 2]:
        whole = whole.replace("\0", "")
    crlf = whole.count("\n", 0, whole.index("\r\n")) + 1 if "\r\n" in whole else 0
    reader = _Reader(symbols)
    for piece in _PIECE.finditer(whole.replace("\r\n", "\n")):
        if piece["rows"]:
            reader.take_rows(piece[0])
        else:
            reader.take(piece[0])
    sections, tail = list(_sections(reader.parts)), "".join(reader.gap)
    return Printout(sections, reader.stray, reader.strays, tail, reader.length, nul, crlf)


def squeezed(text: str) -> str:
    """The text without white space or byte order marks."""
    return "".join(text.split()).lstrip("\ufeff")


class _Reader:
    """Sorts lines into banners, frames with their rows, and strays."""

    def __init__(self, symbols: str) -> None:
        self.parts: list[Line | Frame] = []
        self.stray: Line | None = None
        self.gap: list[str] = []
        self.strays = self.length = 0
        self._cells = dict.fromkeys(map(ord, _COURSE_SYMBOLS + symbols))
        self._spare_gap = ""  # blank lines before a possible stray, kept for the next heading
        self._width = 0  # of the latest frame's first row

    def take_rows(self, text: str) -> None:
        first, *rest = text.split()
        self.take(f"{first}\n")
        if self.parts and isinstance(frame := self.parts[-1], Frame):
            frame.rows.extend(rest)
            frame.lines.extend(range(self.length + 1, self.length + 1 + len(rest)))
        else:
            self.strays += len(rest)
        self.length += len(rest)

    def take(self, raw: str) -> None:
        self.length += raw.count("\n") + raw.count("\r") or 1
        if not (text := squeezed(raw)):
            self.gap.append(raw)
            return
        line, self.gap = Line(self.length, text, raw, "".join(self.gap)), []
        odd = text.translate(self._cells)
        if odd and (part := _part(line._replace(gap=line.gap or self._spare_gap))):
            self.parts.append(part)
            self._spare_gap = ""
            return
        frame, self._spare_gap = self.parts[-1] if self.parts else None, line.gap
        if isinstance(frame, Frame) and (not odd or self._is_row(line)):
            frame.rows.append(text)
            frame.lines.append(line.number)
            self._width = len(frame.rows[0])
            if line.gap or raw != f"{text}\n":
                frame.untidy.append(line)
        else:
            self.stray, self.strays = self.stray or line, self.strays + 1

    def _is_row(self, line: Line) -> bool:
        """A row may have wrong symbols, but no words unless it is just as wide as a row."""
        has_words = re.search("[A-Za-z]{3}", line.text)
        return not line.gap and (len(line.text) == self._width or not has_words)


def _part(line: Line) -> Line | Frame | None:
    """The banner that a line is, or the frame that it heads."""
    if _BANNER.search(line.text[:_START]):
        return line
    for heading in _HEADINGS:
        if match := heading.search(line.text[:_START]):
            number, population = int(match["number"]), match["count"]
            return Frame(line, number, number, int(population) if population else None, [], [], [])
    return None


def _sections(parts: list[Line | Frame]) -> Iterator[Section]:
    section = None
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        if isinstance(part, Frame) and section and _continues(section, part):
            section.frames.append(part)
        elif isinstance(part, Line) and section and _is_repeated(section, part, following):
            section.repeats.append(part)
        else:
            if section:
                yield section
            section = Section(part, [], []) if isinstance(part, Line) else Section(None, [part], [])
    if section:
        yield section


def _continues(section: Section, frame: Frame) -> bool:
    """Whether a frame belongs to this case. Generation 0 starts another, as may a lower number."""
    if not section.frames:
        return True
    first, last = section.frames[0], section.frames[-1]
    if not frame.number or frame.number >= last.number:
        return bool(frame.number)
    return not first.number and list(map(len, first.rows)) == list(map(len, frame.rows))


def _is_repeated(section: Section, banner: Line, following: Line | Frame | None) -> bool:
    if not (section.banner and section.frames and isinstance(following, Frame)):
        return False
    return banner.text == section.banner.text and following.number > section.frames[-1].number
