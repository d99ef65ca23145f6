"""What is wrong with an output apart from its cells: the layout, or white space alone."""

from collections.abc import Iterator
from itertools import islice

from life.course.case import Case
from life.course.transcript import banner
from life.grading.diagnosis.findings import LAYOUT, SPACE, Slip
from life.grading.diagnosis.printout import Line, Printout, Section, squeezed
from life.grid import heading
from life.plumbing.text import quoted


def in_section(number: int, case: Case | None, section: Section, alone: bool) -> Iterator[Slip]:
    """The slips in one printed case. `alone` says that there is no input to list its frames."""
    if not section.banner:
        yield Slip(LAYOUT, section.line, f"case {number} has no banner")
    elif case:
        right = banner(case.kind.__name__, case.rows, case.columns).decode()
        gap = "\n" if number > 1 else ""
        yield from _in_line(section.banner, right, gap, f"the banner of case {number}")
    if case and not alone:
        yield from _in_frame_list(number, case, section)
    for frame in section.frames:
        name = f"case {number}, generation {frame.generation}"
        if frame.number != frame.generation:
            yield Slip(LAYOUT, frame.heading.number, f"{name} is numbered {frame.number}")
        right = heading(frame.number, frame.population or 0).decode()
        if frame.population is None:
            right = right.replace("0.", "N.")
        gap = "\n" if section.banner or number > 1 or frame is not section.frames[0] else ""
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
    if printout.nul:
        yield Slip(LAYOUT, printout.nul, "it has NUL bytes; if it is UTF-16, save it as UTF-8")
    if printout.crlf:
        yield Slip(SPACE, printout.crlf, r"lines end in \r\n, not \n")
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
