"""Showing that a board comes back, in place or moved, and finding its true period."""

from collections.abc import Iterator
from math import isqrt, prod
from typing import NamedTuple

from life.analysis.digest import Digester
from life.engine.timeline import Timeline


class Cycle(NamedTuple):
    """After `period` generations every cell is back, moved by `displacement` (rows, columns)."""

    period: int
    displacement: tuple[int, int]


def cycle_within(timeline: Timeline, longest: int) -> Cycle | None:
    """The cycle that a board is in now, if its period is no more than about `longest`.

    Few generations need a look. For periods up to 100 they are 0 to 10, and then 20, 30 and so on:
    a period of 47 shows when generation 50 equals generation 3. Digests are costly, so they wait
    until a generation has the population and size of one of the single steps.
    """
    stride = 1 << isqrt(longest).bit_length() - 1  # a power of two suits the engine best
    run, digester = timeline.copy(), Digester()
    outlines = set()
    undigested: dict[object, int] = {}  # the first single step with each outline
    numbers: dict[int, int] = {}  # the first generation with each digest
    for look, steps in enumerate([0] + [1] * stride + [stride] * (longest // stride)):
        run.advance(steps)
        outline = run.board.population(), run.board.bounds().area
        if outline in undigested:
            first = timeline.copy()
            first.advance(undigested.pop(outline))
            numbers[digester.digest(first.board)] = first.number
        if outline in outlines:
            earlier = numbers.setdefault(digester.digest(run.board), run.number)
            if earlier < run.number:
                return cycle_dividing(timeline, run.number - earlier)
        elif look <= stride:
            outlines.add(outline)
            undigested[outline] = look
    return None


def cycle_dividing(timeline: Timeline, multiple: int) -> Cycle | None:
    """The cycle that a board is in now, if its period divides `multiple`.

    For a period of 15 and a multiple of 420, this tries 1, 2, 4, 12 and 60, which works. Then it
    drops each prime factor that it can do without.
    """
    factors: list[int] = []
    unused = _prime_factors(multiple)
    while not (cycle := cycle_after(timeline, prod(factors))):
        if not (factor := next(unused, 0)):
            return None
        factors.append(factor)
    for factor in factors[:-1]:
        cycle = cycle_after(timeline, cycle.period // factor) or cycle
    return cycle


def cycle_after(timeline: Timeline, period: int) -> Cycle | None:
    """The proof of a repeat: run a copy for this long, and compare every cell."""
    later = timeline.copy()
    later.advance(period)
    if later.board.population() != timeline.board.population():
        return None
    start, end = timeline.board.bounds(), later.board.bounds()
    down, right = end.top - start.top, end.left - start.left
    if not later.board.has_the_cells_of(timeline.board, down, right):
        return None
    return Cycle(period, (down, right))


def _prime_factors(number: int) -> Iterator[int]:
    """Smallest first, and lazily, so that a huge factor costs nothing unless it is needed."""
    factor = 2
    while factor * factor <= number:
        if number % factor:
            factor += 1
        else:
            number //= factor
            yield factor
    if number > 1:
        yield number
