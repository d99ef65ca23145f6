"""Which case each printed section belongs to: one of the input's, or one read from its frames."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from life.cells.handle import Kind
from life.course.case import Case
from life.grading import COURSE_KINDS
from life.grading.contrast import agreement
from life.grading.diagnosis.printout import Section
from life.grading.diagnosis.replay import replayed, start_of
from life.kinds.alphabet import alphabet_of
from life.kinds.names import kind_named

FURTHEST = 10**11  # cell updates spent on a generation that no input asked for
LOOKAHEAD = 5


class NoCaseError(Exception):
    """Why a section's own frames don't say which case it is."""


def aligned(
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


def rejoined(sections: list[Section], count: int) -> list[Section]:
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


def renumbered(case: Case, section: Section) -> Section:
    """With the generations that the frames show, if they aren't numbered as they should be."""
    printed = [frame.number for frame in section.frames]
    by_position = list(range(0, len(printed) * case.frequency, case.frequency))
    if printed == by_position:
        return section

    def matches(numbers: list[int]) -> int:
        limit = case.generations + case.frequency
        usable = [n for n in numbers if n <= limit] if numbers == sorted(numbers) else []
        pairs = zip(section.frames, replayed(start_of(case), usable), strict=False)
        return sum(frame.rows == right.rows for frame, right in pairs)

    from_zero = [max(0, number - printed[0]) for number in printed]
    # Of equally good readings the first is taken, so repeated numbers must not come first.
    readings = [printed, from_zero] if len(set(printed)) == len(printed) else []
    best = max([*readings, by_position, printed], key=matches)
    pairs = zip(section.frames, best, strict=True)
    return section._replace(frames=[frame._replace(generation=n) for frame, n in pairs])


def case_shown(section: Section, chosen: Kind | None) -> Case:
    """The case that a section's generation 0 starts.

    Without a banner, its kind is the one that agrees with it longest.
    """
    if not section.frames or section.frames[0].number:
        raise NoCaseError("has no generation 0 to start from")
    rows = section.frames[0].rows
    if not rows:
        raise NoCaseError("has no rows")
    if len(set(map(len, rows))) > 1:
        raise NoCaseError("has rows of different lengths in generation 0")
    named = banner_kind(section, chosen) or chosen
    kinds = [named] if named else list(COURSE_KINDS)
    last = section.frames[-1].number
    if last * max(10_000, len(rows) * len(rows[0])) > FURTHEST:
        raise NoCaseError(f"reaches generation {last}, which is too far to check without its input")
    cases = [
        Case(kind, len(rows), len(rows[0]), last, 1, "\n".join(rows))
        for kind in kinds
        if set("".join(rows)) <= set(alphabet_of(kind).symbols)
    ]
    if not cases:
        raise NoCaseError(
            f"starts with symbols that {named.__name__ if named else 'the course'} doesn't have"
        )
    return max(cases, key=lambda case: _right_frames(case, section)) if cases[1:] else cases[0]


def banner_kind(section: Section, chosen: Kind | None = None) -> Kind | None:
    """The kind that a section's banner names, if any."""
    if chosen and section.kind == chosen.__name__:
        return chosen
    with suppress(ValueError):
        return kind_named(section.kind)
    return None


def _starts_as(case: Case, section: Section) -> bool:
    (first,) = replayed(start_of(case), [0])
    return bool(section.frames) and section.frames[0].rows == first.rows


def _right_frames(case: Case, section: Section) -> int:
    right = replayed(start_of(case), [frame.number for frame in section.frames])
    return agreement([frame.rows for frame in section.frames], [shown.rows for shown in right])
