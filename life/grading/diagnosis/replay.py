"""Running a case again, to the generations that an output shows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from life.course.case import Case
from life.engine.timeline import Timeline
from life.grid import timeline_of
from life.patterns import values
from life.patterns.pattern import Pattern


class Shown(NamedTuple):
    """What a frame says."""

    rows: tuple[str, ...]
    population: int | None


def start_of(case: Case) -> Pattern:
    """A case's generation 0, in either format."""
    if case.grid:
        return values.from_text(case.kind, case.grid, "dead")
    return values.from_squares(case.kind, case.rows, case.columns, case.live(), "dead")


def replayed(start: Pattern, numbers: Iterable[int]) -> Iterator[Shown]:
    """The generations with these rising numbers."""
    timeline = timeline_of(start)
    for number in numbers:
        timeline.advance(number - timeline.number)
        yield shown(timeline)


def shown(timeline: Timeline) -> Shown:
    """What the frame of a timeline's present generation should say."""
    board = timeline.board
    return Shown(tuple(board.text().decode().splitlines()), board.population())
