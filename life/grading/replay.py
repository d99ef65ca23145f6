"""Running a case again, to the generations that an output shows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from life.cells import AnyCell
from life.formats.cases import Case
from life.grid import Life
from life.runner import start


class Shown(NamedTuple):
    """What a frame says."""

    rows: tuple[str, ...]
    population: int | None


def replayed(life: Life[AnyCell], numbers: Iterable[int]) -> Iterator[Shown]:
    """The generations with these rising numbers."""
    for number in numbers:
        life.advance(number - life.snapshot().number)
        generation = life.snapshot()
        yield Shown(generation.rows, generation.population)


def first_rows(case: Case) -> tuple[str, ...]:
    """A case's generation 0, in either format."""
    return tuple(case.grid.split("\n")) if case.grid else start(case).snapshot().rows
