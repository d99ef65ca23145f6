"""Running a case again, to the generations that an output shows."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from life.course.case import Case
from life.engine.timeline import Timeline
from life.grid import timeline_of
from life.patterns import values
from life.patterns.pattern import Pattern

FURTHEST = 10**11  # cell updates spent on a generation that no input asked for
TO_REPEAT = 10**9  # and on waiting for the board to repeat, which puts any generation in reach

_from_text = lru_cache(maxsize=1)(values.from_text)  # one case is run for candidate after candidate


class Shown(NamedTuple):
    """What a frame says."""

    rows: tuple[str, ...]
    population: int | None


def start_of(case: Case) -> Pattern:
    """A case's generation 0, in either format."""
    if case.grid:
        return _from_text(case.kind, case.grid, "dead")  # type: ignore[arg-type]  # it is hashable
    return values.from_squares(case.kind, case.rows, case.columns, case.live(), "dead")


def replayed(start: Pattern, numbers: Iterable[int]) -> Iterator[Shown]:
    """The generations with these rising numbers."""
    timeline = timeline_of(start)
    for number in numbers:
        timeline.advance(number - timeline.number)
        yield shown(timeline)


def first_rows(case: Case) -> tuple[str, ...]:
    """The rows of a case's generation 0."""
    return next(replayed(start_of(case), [0])).rows


def rows_in(symbols: bytes, columns: int) -> tuple[str, ...]:
    """The rows of a board that is given as one symbol after another."""
    text = symbols.decode()
    return tuple(text[start : start + columns] for start in range(0, len(text), columns))


def shown(timeline: Timeline) -> Shown:
    """What the frame of a timeline's present generation should say."""
    board = timeline.board
    return Shown(tuple(board.text().decode().splitlines()), board.population())


def furthest(start: Pattern, numbers: Iterable[int]) -> int:
    """The highest of these generations that is worth running to, where no input asked for it."""
    timeline = timeline_of(start)
    squares = max(10_000, start.region.bounds.area)  # a smaller board is no quicker
    reached = work = 0

    def count(steps: int) -> None:
        nonlocal work
        work += min(steps, timeline.board.stride) * squares  # a longer batch is a leap
        if work > TO_REPEAT:
            raise TimeoutError

    with suppress(TimeoutError):
        for number in sorted(numbers):
            if number * squares > FURTHEST:
                timeline.advance(number - timeline.number, count)
            reached = number
    return reached
