"""Frames as values, and running a case again to the generations that an output shows."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import compress
from typing import NamedTuple

from life.course.case import Case
from life.engine.timeline import Timeline
from life.grid import timeline_of
from life.kinds.alphabet import alphabet_of
from life.patterns import values

FURTHEST = 10**11  # cell updates spent on a generation that no input asked for
TO_REPEAT = 10**9  # and on waiting for the board to repeat, which puts any generation in reach

Rows = tuple[str, ...]


class Shown(NamedTuple):
    """What a frame says."""

    generation: int
    rows: Rows
    population: int | None


def timeline_for(case: Case) -> Timeline:
    """At a case's generation 0, in either format."""
    if case.grid:
        return timeline_of(values.from_text(case.kind, case.grid, "dead"))
    return timeline_of(values.from_squares(case.kind, case.rows, case.columns, case.live(), "dead"))


def replayed(case: Case, numbers: Iterable[int]) -> Iterator[Shown]:
    """The generations with these rising numbers."""
    timeline = timeline_for(case)
    for number in numbers:
        timeline.advance(number - timeline.number)
        yield shown(timeline)


def answer(case: Case) -> list[Shown]:
    """The frames that a case asks for."""
    return list(replayed(case, range(0, case.generations + 1, case.frequency)))


def first_rows(case: Case) -> Rows:
    """The rows of a case's generation 0."""
    return tuple(case.grid.splitlines()) or shown(timeline_for(case)).rows


def shown(timeline: Timeline) -> Shown:
    """What the frame of a timeline's present generation should say."""
    board = timeline.board
    return Shown(timeline.number, tuple(board.text().decode().splitlines()), board.population())


def is_whole(rows: Rows, height: int, width: int) -> bool:
    """Whether a grid has this size."""
    return len(rows) == height and set(map(len, rows)) == {width}


def population_of(rows: Rows, case: Case) -> int | None:
    """The live cells of a printed grid, unless its size or its symbols leave that in doubt."""
    alphabet, text = alphabet_of(case.kind), "".join(rows)
    counts = [text.count(symbol) for symbol in alphabet.symbols]
    if not is_whole(rows, case.rows, case.columns) or sum(counts) != len(text):
        return None
    return sum(compress(counts, alphabet.alive))


def furthest(case: Case, numbers: Iterable[int]) -> int:
    """The highest of these generations that is worth running to, where no input asked for it."""
    timeline = timeline_for(case)
    squares = max(10_000, case.rows * case.columns)  # a smaller board is no quicker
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
