"""Where a repeating thing can be, and when two of them can touch: their tracks, or trails."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import inf

from life.cells import AbstractCell, AnyCell, Neighbors
from life.engine import Timeline
from life.kinds import BACKGROUND, Alphabet
from life.plumbing import cached
from life.space import Box, Region, Square
from life.space.scatter import squares_of

REACH = 2  # cells that are more rows or columns apart than this have no neighbor in common


class Track:
    """A box that glides at a steady speed, and holds all of a thing's cells in every generation.

    Places are multiplied by the period, to keep them whole numbers. A glider that goes 1 row down
    in 4 generations may have `low` -3 and `high` 9: at time t its rows are then between
    (-3 + t) / 4 and (9 + t) / 4.
    """

    def __init__(self, boxes: Sequence[Box], displacement: Square) -> None:
        """`boxes` are the thing's bounds at times 0, 1, 2 and so on, for one period."""
        self.period = period = len(boxes)
        rows = [(box.top, box.bottom - 1) for box in boxes]
        columns = [(box.left, box.right - 1) for box in boxes]
        self.axes = []
        for spans, step in zip((rows, columns), displacement, strict=True):
            places = [end * period - step * time for time, ends in enumerate(spans) for end in ends]
            self.axes.append((min(places), max(places), step))


def pairs_across(fleets: Iterable[list[Track]]) -> Iterator[tuple[Track, Track]]:
    """Each pair of tracks that aren't in the same list."""
    for fleet, other_fleet in combinations(fleets, 2):
        yield from product(fleet, other_fleet)


def close_times(one: Track, other: Track, since: int) -> tuple[int, float] | None:
    """The first and last time, from `since` on, when two tracks are within reach, if ever."""
    first, last = since, inf
    for rate, bound in (*_not_past(one, other), *_not_past(other, one)):
        if rate > 0:
            last = min(last, bound // rate)
        elif rate < 0:
            first = max(first, -(bound // -rate))
        elif bound < 0:
            return None
    return (first, last) if first <= last else None


def _not_past(one: Track, other: Track) -> Iterator[tuple[int, int]]:
    """For each axis, "one's low end - the other's high end <= REACH" as `rate * time <= bound`."""
    for (low, _, step), (_, high, other_step) in zip(one.axes, other.axes, strict=True):
        rate = step * other.period - other_step * one.period
        yield rate, (REACH * other.period + high) * one.period - low * other.period


class _Marking(AbstractCell):
    """Wraps a cell, and marks each square that has ever held anything but background."""

    def __init__(self, cell: AnyCell, background: AnyCell, marked: bool) -> None:
        super().__init__(bool(cell.tally(0)))
        self._cell, self._background = cell, background
        self._marked = marked or cell != background

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return ()  # no text names these cells

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return _Marking(self._cell.evolve(neighbors), self._background, self._marked)

    def __str__(self) -> str:
        return str(self._cell)

    def _unwrapped(self) -> AbstractCell:
        return self._cell._unwrapped()


def pieces_of_trail(alphabet: Alphabet, region: Region, generations: int) -> list[list[Square]]:
    """Tells oscillators apart, however closely packed, by their *trail*: the squares ever used.

    Pieces of a trail that are out of each other's reach have evolved as each would alone. So one
    that has come back to its start in these generations will never leave its squares. There are no
    pieces if the trail has not stopped growing.
    """
    run = Timeline(_marking(alphabet), region, "open", is_proof=True).after(generations)
    trail = run.board.region()
    if run.after(generations // 8).board.region().filled() > trail.filled():
        return []
    unseen, pieces = {square for square, _ in trail.cells()}, []
    while unseen:
        piece = [unseen.pop()]
        for square in piece:  # the list grows
            near = unseen.intersection(squares_of(Box(*square, 1, 1).padded(REACH)))
            unseen -= near
            piece += near
        pieces.append(piece)
    return pieces


@cached
def _marking(alphabet: Alphabet) -> Alphabet:
    background = alphabet.cells[BACKGROUND]
    return Alphabet(_Marking, [_Marking(cell, background, False) for cell in alphabet.cells])
