"""Recognizing a right frame under a wrong number."""

from collections.abc import Sequence

from life.course.case import Case
from life.engine.timeline import Timeline
from life.grading.diagnosis.comparing import population_of, trimmed
from life.grading.diagnosis.printout import Frame, Section
from life.grading.diagnosis.replay import shown, start_of
from life.grid import timeline_of

SEARCH = 500  # generations that are looked through after the frame before
TELLING = 3  # live cells; a frame with fewer is too easily another generation by chance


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


def _dated(case: Case, section: Section) -> list[Frame] | None:
    timeline = timeline_of(start_of(case))
    frames: list[Frame] = []
    said_before = 0
    for frame in section.frames:
        frame = trimmed(frame, case.rows, case.columns)
        said, now = frame.generation, timeline.number
        if said > case.generations + case.frequency:
            return None
        # A program that lags prints its first board twice. After that, it must move on.
        earliest = now if len(frames) < 2 else now + 1
        hunches = [said, now + said - said_before, now + said, said + 1, said - 1]
        search = range(earliest, min(now + SEARCH, now + 2 * said + case.frequency + 10))
        for numbers in [*([n] for n in hunches if n >= earliest), search]:
            if found := _first_showing(frame, case, timeline.copy(), numbers):
                break
        else:
            return None
        timeline, said_before = found, said
        frames.append(frame._replace(generation=timeline.number))
    return frames


def _first_showing(
    frame: Frame, case: Case, timeline: Timeline, numbers: Sequence[int]
) -> Timeline | None:
    rows = tuple(frame.rows)
    population = population_of(rows, case)
    for number in numbers if population is not None else ():
        timeline.advance(number - timeline.number)
        if timeline.board.population() == population and shown(timeline).rows == rows:
            return timeline
    return None
