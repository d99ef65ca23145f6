"""Which case each printed section belongs to: one of the input's, or one read from its frames."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from life.cells.fredkin import FredkinCell
from life.cells.handle import Cell, Kind
from life.course.case import Case
from life.grading import COURSE_KINDS
from life.grading.contrast import agreement
from life.grading.diagnosis.comparing import comparable, trimmed
from life.grading.diagnosis.findings import LAYOUT, Slip
from life.grading.diagnosis.printout import Printout, Section
from life.grading.diagnosis.replay import first_rows, furthest, replayed, start_of
from life.kinds.alphabet import alphabet_of
from life.kinds.names import kind_named

LOOKAHEAD = 5


class Printed(NamedTuple):
    """A section, and the case that it shows if that can be told."""

    number: int
    case: Case | None
    section: Section


class NoCaseError(Exception):
    """Why a section's own frames don't say which case it is."""


def paired(cases: Sequence[Case], printout: Printout) -> tuple[list[Printed], list[Slip]]:
    """The sections that belong to these cases, and slips for the missing and the extra ones."""
    sections = _rejoined(printout.sections, len(cases))
    lines = [*(section.line for section in sections), printout.length + 1]
    printed, slips, taken = [], [], 0
    for number, case, section in _aligned(cases, sections):
        if not section:
            message = f"case {number} is missing"
            slips.append(Slip(LAYOUT, lines[taken], message, sort="a missing case"))
            continue
        taken += 1
        if case:
            printed.append(Printed(number, case, _renumbered(case, section)))
        else:
            slips.append(Slip(LAYOUT, section.line, "a case begins that the input doesn't have"))
    return printed, slips


def alone(
    printout: Printout, chosen: Kind | None, named: Kind | None
) -> tuple[list[Printed], list[Slip]]:
    """Each section with the case that it starts, and slips for what can't be checked."""
    printed, slips = [], []
    for number, section in enumerate(printout.sections, 1):
        try:
            case = _case_shown(section, banner_kind(section, chosen) or chosen, named)
        except NoCaseError as error:
            slips.append(
                Slip(LAYOUT, section.line, f"case {number} {error}", sort=f"a case {error}")
            )
            printed.append(Printed(number, None, section))
            continue
        printed.append(Printed(number, case, section))
        for frame in section.frames:
            if frame.number > case.generations:
                fault = "too far to check without its input"
                message = f"in case {number}, generation {frame.number} is {fault}"
                slips.append(Slip(LAYOUT, frame.heading.number, message, sort=f"a frame {fault}"))
    return printed, slips


def banner_kind(section: Section, chosen: Kind | None = None) -> Kind | None:
    """The kind that a section's banner names, if any."""
    if chosen and section.kind == chosen.__name__:
        return chosen
    with suppress(ValueError):
        return kind_named(section.kind[:200]) if section.kind else None
    return None


def _aligned(
    cases: Sequence[Case], sections: Sequence[Section]
) -> Iterator[tuple[int, Case | None, Section | None]]:
    """Each case with its number and section. One that is missing doesn't shift the others."""
    at = 0
    for number, case in enumerate(cases, 1):
        spare = (len(sections) - at) - (len(cases) - number + 1)
        if at == len(sections):
            yield number, case, None
            continue
        if spare > 0:
            near = range(at, at + 1 + min(spare, LOOKAHEAD))
            match = next((n for n in near if _starts_as(case, sections[n])), at)
            yield from ((number, None, extra) for extra in sections[at:match])
            at = match
        elif spare < 0 and not _starts_as(case, sections[at]):
            later = cases[number : number + min(-spare, LOOKAHEAD)]
            if any(_starts_as(other, sections[at]) for other in later):
                yield number, case, None
                continue
        yield number, case, sections[at]
        at += 1
    yield from ((len(cases) + 1, None, extra) for extra in sections[at:])


def _rejoined(sections: list[Section], count: int) -> list[Section]:
    """With a banner for each case, generations that start over begin no new one."""
    if sum(bool(section.banner) for section in sections) != count:
        return sections
    joined: list[Section] = []
    for section in sections:
        if section.banner or not joined:
            joined.append(section)
        else:
            joined[-1].frames.extend(section.frames)
    return joined


def _renumbered(case: Case, section: Section) -> Section:
    """With the generations that the frames show, if they aren't numbered as they should be."""
    printed = [frame.number for frame in section.frames]
    by_position = list(range(0, len(printed) * case.frequency, case.frequency))
    if printed == by_position:
        return section

    def matches(numbers: list[int]) -> int:
        limit = case.generations + case.frequency
        usable = [n for n in numbers if n <= limit] if numbers == sorted(numbers) else []
        pairs = zip(section.frames, replayed(start_of(case), usable), strict=False)
        return sum(tuple(frame.rows) == right.rows for frame, right in pairs)

    from_zero = [max(0, number - printed[0]) for number in printed]
    # Of equally good readings the first is taken, so repeated numbers must not come first.
    readings = [printed, from_zero] if len(set(printed)) == len(printed) else []
    best = max([*readings, by_position, printed], key=matches)
    pairs = zip(section.frames, best, strict=True)
    return section._replace(frames=[frame._replace(generation=n) for frame, n in pairs])


def _case_shown(section: Section, kind: Kind | None, named: Kind | None) -> Case:
    if not section.frames or section.frames[0].number:
        raise NoCaseError("has no generation 0 to start from")
    first = section.frames[0]
    if section.banner and (size := re.search("([0-9]{1,9})x([0-9]{1,9})", section.banner.text)):
        first = trimmed(first, int(size[1]), int(size[2]))
    if not first.rows:
        raise NoCaseError("has no rows")
    if len(set(map(len, first.rows))) > 1:
        raise NoCaseError("has rows of different lengths in generation 0")
    grid, symbols = "\n".join(first.rows), set("".join(first.rows))
    kinds = [kind] if kind else list(COURSE_KINDS)
    kinds = [each for each in kinds if symbols <= set(alphabet_of(each).symbols)]
    if not kinds:
        owner = kind.__name__ if kind else "the course"
        raise NoCaseError(f"starts with symbols that {owner} doesn't have")
    if named in kinds:
        kinds = [named]
    elif kinds == [FredkinCell, Cell] and any("*" in "".join(f.rows) for f in section.frames):
        kinds = [Cell]
    cases = []
    for each in kinds:
        case = Case(each, len(first.rows), len(first.rows[0]), 0, 1, grid)
        last = furthest(start_of(case), [frame.number for frame in section.frames])
        cases.append(case._replace(generations=last))
    # Only Fredkin's and Cell's rules differ on the same symbols. The longer agreement wins.
    if kinds[0] is FredkinCell and len(kinds) > 1:
        return max(cases, key=lambda case: _right_frames(case, section))
    return cases[0]


def _starts_as(case: Case, section: Section) -> bool:
    return bool(section.frames) and tuple(section.frames[0].rows) == first_rows(case)


def _right_frames(case: Case, section: Section) -> int:
    frames = comparable(case, section)
    right = replayed(start_of(case), [frame.number for frame in frames])
    return agreement([tuple(frame.rows) for frame in frames], [shown.rows for shown in right])
