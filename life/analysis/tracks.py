"""Where a repeating thing can be at any time, and when two of them can touch."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import inf

from life.space.box import Box

REACH = 2  # cells that are more rows or columns apart than this have no neighbor in common


class Track:
    """A box that glides at a steady speed, and holds all of a thing's cells in every generation.

    Places are multiplied by the period, to keep them whole numbers. A glider that goes 1 row down
    in 4 generations may have `low` -3 and `high` 9: at time t its rows are then between
    (-3 + t) / 4 and (9 + t) / 4.
    """

    def __init__(self, boxes: Sequence[Box], displacement: tuple[int, int]) -> None:
        """From the bounds at times 0, 1, 2 and so on, for one period."""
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
