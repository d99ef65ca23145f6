"""What is wrong with an output apart from its cells: the layout, or white space alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from life.formats.cases import Case
from life.formats.printout import Line, Printout, Section, squeezed
from life.formats.scanner import quoted
from life.formats.transcript import banner, heading

LAYOUT, SPACE = "wrong layout", "white space"


class Slip(NamedTuple):
    """One fault of `LAYOUT` or `SPACE`."""

    category: str
    line: int
    message: str
    texts: tuple[str, str] | None = None  # expected and found

    def sort(self) -> tuple[str, str]:
        """What it shares with the same slip in other places."""
        return self.category, re.sub("[0-9]+", "", self.message)


def agreement(one: Sequence[object], other: Sequence[object]) -> int:
    """The length of the start that two sequences share."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def contrasted(expected: str, found: str) -> list[str]:
    """Two texts around their first difference, with line ends and tabs spelled out."""
    at = agreement(expected, found)
    start = max(0, at - 40)
    stop, cut = start + 50, "..." * bool(start)
    shown = [
        cut + ascii(text[start:stop]) + "..." * (len(text) > stop) for text in (expected, found)
    ]
    caret = " " * (len(cut) + len(ascii(found[start:at])) - 1) + "^"
    return [f"  expected {shown[0]}", f"  found    {shown[1]}", f"           {caret}"]


def in_section(number: int, case: Case | None, section: Section, alone: bool) -> Iterator[Slip]:
    """The slips in one printed case. `alone` says that there is no input to list its frames."""
    if not section.banner:
        yield Slip(LAYOUT, section.line, f"case {number} has no banner")
    elif case:
        right = banner(case.kind.__name__, case.rows, case.columns).decode()
        yield from _in_line(
            section.banner, right, "\n" * (number > 1), f"the banner of case {number}"
        )
    if case and not alone:
        yield from _in_frame_list(number, case, section)
    for frame in section.frames:
        name = f"case {number}, generation {frame.generation}"
        if frame.number != frame.generation:
            yield Slip(LAYOUT, frame.heading.number, f"{name} is numbered {frame.number}")
        right = heading(frame.number, frame.population or 0).decode()
        if frame.population is None:
            right = right.replace("0.", "N.")
        gap = "\n" * bool(section.banner or number > 1 or frame is not section.frames[0])
        yield from _in_line(frame.heading, right, gap, f"the heading of {name}")
        if case and len(frame.lines) != case.rows:
            yield Slip(
                LAYOUT, frame.heading.number, f"{name} has {len(frame.lines)} rows, not {case.rows}"
            )
        for line in frame.lines:
            if case and len(line.text) != case.columns:
                yield Slip(
                    LAYOUT, line.number, f"{name} has a row of {len(line.text)}, not {case.columns}"
                )
            if line.gap or line.raw[:-1] != line.text or line.raw[-1] != "\n":
                yield from _in_line(line, line.text + "\n", "", f"a row of {name}")


def around_sections(printout: Printout) -> Iterator[Slip]:
    """Lines that belong to no case, and blank ones at the end."""
    for stray in printout.strays:
        yield Slip(
            LAYOUT, stray.number, f"{quoted(stray.raw.strip())} is no banner, heading or row"
        )
    if printout.tail:
        line = printout.length - len(printout.tail.splitlines()) + 1
        yield Slip(
            SPACE, line, "the output must end with the last row's newline", ("", printout.tail)
        )


def _in_line(line: Line, right: str, gap: str, name: str) -> Iterator[Slip]:
    if line.gap != gap:
        where = "one empty line belongs" if gap else "no blank line belongs"
        texts = gap + right, line.gap + line.raw
        yield Slip(SPACE, line.number, f"{where} before {name}", texts)
    if line.raw != right:
        category = SPACE if line.text == squeezed(right) else LAYOUT
        yield Slip(category, line.number, f"in {name}", (right, line.raw))


def _in_frame_list(number: int, case: Case, section: Section) -> Iterator[Slip]:
    wanted = range(0, case.generations + 1, case.frequency)
    rule = f"(multiples of {case.frequency} up to {case.generations} are printed, once each)"
    seen = set()
    for frame in section.frames:
        if frame.generation not in wanted or frame.generation in seen:
            message = f"case {number} has an extra frame, generation {frame.generation} {rule}"
            yield Slip(LAYOUT, frame.heading.number, message)
        seen.add(frame.generation)
    for missing in islice((n for n in wanted if n not in seen), 1):
        later = (frame.heading.number for frame in section.frames if frame.generation > missing)
        last = (
            section.frames[-1].heading.number + len(section.frames[-1].lines)
            if section.frames
            else 0
        )
        message = f"case {number} lacks generation {missing} {rule}"
        yield Slip(LAYOUT, next(later, last or section.line), message)
