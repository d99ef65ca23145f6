"""What is wrong with a printed case: its cells and populations, its layout, or its white space."""

from collections.abc import Iterator

from life.course.case import Case, banner
from life.grid import heading
from life.plumbing import counted, quoted

from .. import COURSE_KINDS
from ..outcome import WrongCell
from ..phrases import first_difference
from .findings import (
    LAYOUT,
    SPACE,
    Evidence,
    Misprint,
    Rows,
    Shown,
    is_whole,
    population_of,
    replayed,
)
from .printout import Frame, Line, Printout, Section, squeezed

# How much is kept on each side of the first wrong frame, for a reader to step through.
KEPT_FRAMES, KEPT_SQUARES = 30, 20_000

_AGELESS = str.maketrans("123456789+", "0" * 10)


def comparable(case: Case, section: Section) -> list[Frame]:
    """The frames that are in order, and not far beyond what the case asks for."""
    frames: list[Frame] = []
    for frame in section.frames:
        earliest = frames[-1].generation if frames else 0
        if earliest <= frame.generation <= case.generations + case.frequency:
            frames.append(frame)
    return frames


def compare(number: int, case: Case, frames: list[Frame], banner_kind: str) -> Evidence:
    """What was printed for a case, and what is wrong with it, if anything."""
    shown = [Shown(frame.generation, tuple(frame.rows), frame.population) for frame in frames]
    rights = replayed(case, [frame.generation for frame in frames])
    first_wrong = cell = None
    miscount, lives_rightly = "", True
    for index, (frame, right) in enumerate(zip(frames, rights, strict=True)):
        generation, rows, printed = shown[index]
        if not agrees(rows, right.rows):
            cell = cell or _wrong_cell(case, number, frames, index, right.rows)
            if first_wrong is None and (cell or _is_on_its_side(rows, right.rows)):
                first_wrong = generation
        if lives_rightly and rows != right.rows:
            lives_rightly = _ageless(rows) == _ageless(right.rows)
        if not miscount and printed is not None and printed != right.population:
            expected = population_of(rows, case) if cell else right.population
            if expected is not None and printed != expected:
                place = f"Line {frame.heading.number}, case {number}, generation {generation}"
                whose = "the population of the wrong grid" if cell else "the population"
                miscount = f"{place}: {whose} is {expected}, not {printed} as printed."
    others = {kind.__name__: kind for kind in COURSE_KINDS if kind is not case.kind}
    return Evidence(
        number, case, shown, others.get(banner_kind), first_wrong, cell, miscount, lives_rightly
    )


def agrees(found: Rows, right: Rows) -> bool:
    """Whether adding or dropping whole rows, or the ends of rows, makes two grids equal."""
    if found == right:
        return True
    if _is_on_its_side(found, right):
        return False
    shorter, longer = sorted((found, right), key=len)
    rest = iter(longer)
    return all(any(row in other or other in row for other in rest) for row in shorter)


def _is_on_its_side(found: Rows, right: Rows) -> bool:
    height, width = len(right), len(right[0])
    return height != width and is_whole(found, width, height)


def _ageless(rows: Rows) -> str:
    return "\n".join(rows).translate(_AGELESS)


def _wrong_cell(
    case: Case, number: int, frames: list[Frame], index: int, right: Rows
) -> WrongCell | None:
    frame = frames[index]
    for row, (found, expected) in enumerate(zip(frame.rows, right, strict=False)):
        column = first_difference(found, expected)
        if column < min(len(found), len(expected)):
            place = frame.lines[row], frame.generation, row, column
            reach = max(1, min(KEPT_FRAMES, KEPT_SQUARES // case.squares()))
            nearby = frames[max(0, index - reach) : index + reach + 1]
            # If a generation is printed twice, the frame with the wrong cell stands for it.
            printed = {each.generation: each.rows for each in [*nearby, frame]}
            return WrongCell(case, number, *place, printed)
    return None


def around_sections(printout: Printout) -> Iterator[Misprint]:
    """The misprints of a whole output: NULs, CRLF, stray lines, and blank lines at the end."""
    if printout.nul:
        yield Misprint(LAYOUT, 1, "it has NUL bytes; if it is UTF-16, save it as UTF-8")
    if printout.crlf:
        yield Misprint(SPACE, printout.crlf, r"lines end in \r\n, not \n")
    if stray := printout.stray:
        yield _stray(stray.number, stray.raw, printout.strays - 1)
    if printout.tail:
        line = printout.length - len(printout.tail.splitlines()) + 1
        message = "the output must end with the last row's newline"
        yield Misprint(SPACE, line, message, ("", printout.tail))


def in_section(number: int, case: Case | None, section: Section, alone: bool) -> Iterator[Misprint]:
    """The misprints in one printed case. `alone` says that there is no input to list its frames."""
    if not section.banner:
        guess = f", and is taken for Life<{case.kind.__name__}>" if case and alone else ""
        yield Misprint(
            LAYOUT, section.line, f"case {number} has no banner{guess}", sort="no banner"
        )
    elif case:
        right = banner(case.kind.__name__, case.rows, case.columns).decode()
        gap = "\n" if number > 1 else ""
        yield from _in_line(section.banner, right, gap, "banner", f"case {number}")
    for repeat in section.repeats:
        message = f"the banner of case {number} is printed again"
        yield Misprint(LAYOUT, repeat.number, message, sort="a repeated banner")
    if case and not alone:
        yield from _in_frame_list(number, case, section)
    for frame in section.frames:
        opens_output = not section.banner and number == 1 and frame is section.frames[0]
        name = f"case {number}, generation {frame.generation}"
        yield from _in_heading(frame, name, "" if opens_output else "\n")
        yield from (_stray(*each) for each in frame.strays)
        if case:
            yield from _in_shape(frame, name, case)
        for line in frame.untidy:
            yield from _in_line(line, line.text + "\n", "", "row", name)


def _stray(line: int, text: str, repeats: int = 0) -> Misprint:
    message = f"{quoted(text.strip())} is no banner, heading or row"
    return Misprint(LAYOUT, line, message, None, repeats, "stray lines")


def _in_heading(frame: Frame, name: str, gap: str) -> Iterator[Misprint]:
    if frame.number != frame.generation:
        message = f"{name} is numbered {frame.number}"
        yield Misprint(LAYOUT, frame.heading.number, message, sort="a misnumbered frame")
    right = heading(frame.number, "N" if frame.population is None else frame.population)
    yield from _in_line(frame.heading, right, gap, "heading", name)


def _in_shape(frame: Frame, name: str, case: Case) -> Iterator[Misprint]:
    if len(frame.rows) != case.rows:
        message = f"{name} has {counted(len(frame.rows), 'row')}, not {case.rows}"
        yield Misprint(LAYOUT, frame.heading.number, message, sort="the number of rows")
    if odd := [n for n, row in enumerate(frame.rows) if len(row) != case.columns]:
        row = frame.rows[odd[0]]
        message = f"{name} has a row of {len(row)}, not {case.columns}: {quoted(row)}"
        yield Misprint(
            LAYOUT, frame.lines[odd[0]], message, None, len(odd) - 1, "the length of rows"
        )


def _in_line(line: Line, right: str, gap: str, part: str, owner: str) -> Iterator[Misprint]:
    name = f"{'a' if part == 'row' else 'the'} {part} of {owner}"
    if line.gap != gap:
        rule = "one empty line belongs" if gap else "no blank line belongs"
        texts = gap + right, line.gap + line.raw
        yield Misprint(
            SPACE, line.number, f"{rule} before {name}", texts, 0, f"{rule} before a {part}"
        )
    if line.raw != right:
        category = SPACE if line.text == squeezed(right) else LAYOUT
        yield Misprint(category, line.number, f"in {name}", (right, line.raw), 0, f"in a {part}")


def _in_frame_list(number: int, case: Case, section: Section) -> Iterator[Misprint]:
    wanted = range(0, case.generations + 1, case.frequency)
    rule = f"(it should print {_spelled_out(wanted)})"
    seen = set()
    for frame in section.frames:
        if frame.generation not in wanted or frame.generation in seen:
            message = f"case {number} has an extra frame, generation {frame.generation} {rule}"
            yield Misprint(LAYOUT, frame.heading.number, message, sort="an extra frame")
        seen.add(frame.generation)
    missing = next((n for n in wanted if n not in seen), None)
    if missing is not None:
        later = [frame.heading.number for frame in section.frames if frame.generation > missing]
        ends = [frame.heading.number + len(frame.rows) for frame in section.frames]
        line = later[0] if later else max(ends, default=section.line)
        message = f"case {number} lacks generation {missing} {rule}"
        yield Misprint(LAYOUT, line, message, sort="a missing frame")


def _spelled_out(generations: range) -> str:
    if len(generations) == 1:
        return "only generation 0"
    shown = generations if len(generations) <= 4 else [*generations[:2], "...", generations[-1]]
    return f"generations {', '.join(map(str, shown))}, once each"
