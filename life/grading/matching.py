"""Which case each printed section belongs to: one of the input's, or one read from its frames."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from life.cells import Kind, kind_named
from life.formats.cases import Case
from life.formats.printout import Section
from life.grading import COURSE_KINDS
from life.grading.layout import agreement
from life.grading.replay import first_rows, replayed
from life.grid.arguments import legend_of
from life.runner import start

FURTHEST = 10**11  # cell updates spent on a generation that no input asked for
LOOKAHEAD = 5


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
            joined[-1].frames += section.frames
    return joined


def renumber(case: Case, section: Section) -> None:
    """Work out which generations the frames show, if they aren't numbered as they should be."""
    printed = [frame.number for frame in section.frames]
    by_position = list(range(0, len(printed) * case.frequency, case.frequency))
    if printed == by_position:
        return

    def matches(numbers: list[int]) -> int:
        limit = case.generations + case.frequency
        usable = [n for n in numbers if n <= limit] if numbers == sorted(numbers) else []
        pairs = zip(section.frames, replayed(start(case), usable), strict=False)
        return sum(frame.rows == right.rows for frame, right in pairs)

    from_zero = [max(0, number - printed[0]) for number in printed]
    # Of equally good readings the first is taken, so repeated numbers must not come first.
    readings = [printed, from_zero] if len(set(printed)) == len(printed) else []
    best = max([*readings, by_position, printed], key=matches)
    for frame, generation in zip(section.frames, best, strict=True):
        frame.generation = generation


def inferred(section: Section, chosen: Kind | None) -> Case | str:
    """The case that a section's generation 0 starts, or why there is none.

    Without a banner, its kind is the one that agrees with it longest.
    """
    if not section.frames or section.frames[0].number:
        return "has no generation 0 to start from"
    rows = section.frames[0].rows
    if not rows:
        return "has no rows"
    if len(set(map(len, rows))) > 1:
        return "has rows of different lengths in generation 0"
    named = banner_kind(section, chosen) or chosen
    kinds = [named] if named else list(COURSE_KINDS)
    last = section.frames[-1].number
    if last * max(10_000, len(rows) * len(rows[0])) > FURTHEST:
        return f"reaches generation {last}, which is too far to check without its input"
    cases = [
        Case(kind, len(rows), len(rows[0]), last, 1, "\n".join(rows))
        for kind in kinds
        if set("".join(rows)) <= set(legend_of(kind))
    ]
    if not cases:
        return f"starts with symbols that {named.__name__ if named else 'the course'} doesn't have"
    return max(cases, key=lambda case: _right_frames(case, section)) if cases[1:] else cases[0]


def banner_kind(section: Section, chosen: Kind | None = None) -> Kind | None:
    """The kind that a section's banner names, if any."""
    if chosen and section.kind == chosen.__name__:
        return chosen
    with suppress(ValueError):
        return kind_named(section.kind)
    return None


def _starts_as(case: Case, section: Section) -> bool:
    return bool(section.frames) and section.frames[0].rows == first_rows(case)


def _right_frames(case: Case, section: Section) -> int:
    right = replayed(start(case), [frame.number for frame in section.frames])
    return agreement([frame.rows for frame in section.frames], [shown.rows for shown in right])
