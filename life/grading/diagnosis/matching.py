"""Which case each printed section belongs to, and which generation each of its frames shows.

The case is one of the input's or, if there is no input, is read from the section's first frame.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from life.cells import Cell, FredkinCell, Kind
from life.course import Case
from life.kinds import alphabet_of, kind_named

from .. import COURSE_KINDS
from .findings import (
    LAYOUT,
    Misprint,
    first_rows,
    furthest,
    population_of,
    replayed,
    shown,
    timeline_for,
)
from .printout import Frame, Printout, Section

LOOKAHEAD = 5  # cases that may be missing, or extra, in a row
SEARCH = 500  # generations that are looked through after the frame before
TELLING = 3  # live cells; a frame with fewer is too easily another generation by chance


class Printed(NamedTuple):
    """A section, and the case that it shows if that can be told."""

    number: int
    case: Case | None
    section: Section


class NoCaseError(Exception):
    """Why a section's own frames don't say which case it is."""


def paired(cases: Sequence[Case], printout: Printout) -> tuple[list[Printed], list[Misprint]]:
    """The sections that belong to these cases, and misprints for the missing and the extra ones."""
    sections = _rejoined(printout.sections, len(cases))
    lines = [*(section.line for section in sections), printout.length + 1]
    printed, misprints, taken = [], [], 0
    for number, case, section in _aligned(cases, sections):
        if not section:
            message = f"case {number} is missing"
            misprints.append(Misprint(LAYOUT, lines[taken], message, sort="a missing case"))
            continue
        taken += 1
        if case:
            trimmed = section.trimmed(case.rows, case.columns)
            printed.append(Printed(number, case, _renumbered(case, trimmed)))
        else:
            misprints.append(
                Misprint(LAYOUT, section.line, "a case begins that the input doesn't have")
            )
    return printed, misprints


def alone(
    printout: Printout, chosen: Kind | None, named: Kind | None
) -> tuple[list[Printed], list[Misprint]]:
    """Each section with the case that it starts, and a fault for each that can't be checked."""
    printed, misprints = [], []
    for number, section in enumerate(printout.sections, 1):
        try:
            case = _case_shown(section, banner_kind(section, chosen) or chosen, named)
        except NoCaseError as error:
            misprints.append(
                Misprint(LAYOUT, section.line, f"case {number} {error}", sort=f"a case {error}")
            )
            printed.append(Printed(number, None, section))
            continue
        printed.append(Printed(number, case, section.trimmed(case.rows, case.columns)))
        for frame in section.frames:
            if frame.number > case.generations:
                fault = "too far to check without its input"
                message = f"in case {number}, generation {frame.number} is {fault}"
                misprints.append(
                    Misprint(LAYOUT, frame.heading.number, message, sort=f"a frame {fault}")
                )
    return printed, misprints


def redated(printed: Sequence[tuple[Case, Section]]) -> list[list[Frame]] | None:
    """Each case's frames with the generations that they show, if all are right ones, in order.

    These are all the doubtful cases of one kind, since a wrong rule may hit another generation in
    one of them, but hardly in all.
    """
    cases, convincing = [], False
    for case, section in printed:
        frames = _dated(case, section)
        if frames is None:
            return None
        cases.append(frames)
        for old, new in zip(section.frames, frames, strict=True):
            if new.generation not in (0, old.generation):
                convincing |= (population_of(tuple(new.rows), case) or 0) >= TELLING
    return cases if convincing else None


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
    """If each case has a banner, join the sections that were split where generations restart."""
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
    """The section with each frame's true generation, if its frames are misnumbered."""
    printed = [frame.number for frame in section.frames]
    by_position = list(range(0, len(printed) * case.frequency, case.frequency))
    if printed == by_position:
        return section

    def matches(numbers: list[int]) -> int:
        limit = case.generations + case.frequency
        usable = [n for n in numbers if n <= limit] if numbers == sorted(numbers) else []
        pairs = zip(section.frames, replayed(case, usable), strict=False)
        return sum(tuple(frame.rows) == right.rows for frame, right in pairs)

    from_zero = [max(0, number - printed[0]) for number in printed]
    # Of equally good readings the first is taken, so repeated numbers must not come first.
    readings = [printed, from_zero] if len(set(printed)) == len(printed) else []
    best = max([*readings, by_position, printed], key=matches)
    pairs = zip(section.frames, best, strict=True)
    return section._replace(frames=[frame._replace(generation=n) for frame, n in pairs])


def _dated(case: Case, section: Section) -> list[Frame] | None:
    timeline = timeline_for(case)
    frames: list[Frame] = []
    said_before = 0
    for frame in section.frames:
        said, now, rows = frame.generation, timeline.number, tuple(frame.rows)
        population = population_of(rows, case)
        if said > case.generations + case.frequency or population is None:
            return None
        # A program that lags prints its first board twice. After that, it must move on.
        earliest = now if len(frames) < 2 else now + 1
        hunches = [said, now + said - said_before, now + said, said + 1, said - 1]
        search = range(earliest, min(now + SEARCH, now + 2 * said + case.frequency + 10))
        start = timeline.copy()
        for number in [*(n for n in hunches if n >= earliest), *search]:
            if number < timeline.number:
                timeline = start.copy()
            timeline.advance(number - timeline.number)
            if timeline.board.population() == population and shown(timeline).rows == rows:
                break
        else:
            return None
        said_before = said
        frames.append(frame._replace(generation=timeline.number))
    return frames


def _case_shown(section: Section, kind: Kind | None, named: Kind | None) -> Case:
    if not section.frames or section.frames[0].number:
        raise NoCaseError("has no generation 0 to start from")
    first = section.frames[0]
    if section.banner and (size := re.search("([0-9]{1,9})x([0-9]{1,9})", section.banner.text)):
        first = first.trimmed(int(size[1]), int(size[2]))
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
    # Take it for Life<Cell> only if some frame has a Conway cell, which never turns back.
    has_mutants = any(set("".join(frame.rows)) & set("*.") for frame in section.frames)
    kind = Cell if kinds[0] is FredkinCell and Cell in kinds and has_mutants else kinds[0]
    case = Case(named if named in kinds else kind, len(first.rows), len(first.rows[0]), 0, 1, grid)
    return case._replace(generations=furthest(case, [frame.number for frame in section.frames]))


def _starts_as(case: Case, section: Section) -> bool:
    return bool(section.frames) and tuple(section.frames[0].rows) == first_rows(case)
