"""Showing that a pattern on the plane is made of parts that repeat, and never meet again."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import isqrt
from operator import itemgetter
from typing import NamedTuple

from life.analysis.cycles import Cycle, cycle_within
from life.analysis.listing import Cells, cells_of, listed, size_of
from life.analysis.tracks import Track, close_times
from life.engine.board import Board
from life.engine.timeline import Timeline
from life.space.box import Square
from life.space.scatter import Scatter, box_around


class Part(NamedTuple):
    """Something that repeats when it is alone. Its times count from the moment it was found."""

    run: Timeline  # is only ever copied
    cycle: Cycle
    offset: Square = (0, 0)  # from the cells of `run` to their place in the whole pattern

    @property
    def velocity(self) -> tuple[Fraction, Fraction]:
        """In rows and columns a generation."""
        period, (down, right) = self.cycle
        return Fraction(down, period), Fraction(right, period)

    def boards(self) -> Iterator[Board]:
        """Those of one period, without the offset."""
        return (board for _, board in self.run.copy().frames(self.cycle.period - 1, 1))

    def cells_at(self, time: int) -> Cells:
        """Also for a negative time, as if it had always been repeating."""
        laps, phase = divmod(time, self.cycle.period)
        run, (down, right), (top, left) = self.run.copy(), self.cycle.displacement, self.offset
        run.advance(phase)
        return cells_of(run.board, (top + laps * down, left + laps * right))

    def track(self) -> Track:
        """Where it can be in the whole pattern."""
        top, left = self.offset
        boxes = [board.bounds() for board in self.boards()]
        boxes = [box._replace(top=box.top + top, left=box.left + left) for box in boxes]
        return Track(boxes, self.cycle.displacement)


class Effort(NamedTuple):
    """Where a search for parts gives up."""

    cells: int
    parts: int
    period: int


def lasting_parts(timeline: Timeline, age: int, effort: Effort) -> list[Part] | None:
    """Parts that make up the plane now and for ever, or None if that can't be shown.

    `age` is how many generations the ships have had to get away.
    """
    if size_of(timeline.board.region()) > effort.cells:
        return None
    pattern = listed(timeline.board)
    states = dict(pattern.region.cells())
    # Ships leave in proportion to the age, and so outgrow this gap. The gap in turn outgrows
    # any space between the pieces of one object. A wrong guess only makes this attempt fail.
    groups = _groups(list(states), gap=8 + isqrt(age))
    if len(groups) > effort.parts:
        return None
    parts = []
    known: dict[frozenset[tuple[Square, int]], Part] = {}
    for group in sorted(groups, key=len):
        top, left = box_around(group).top_left
        shape = frozenset(((y - top, x - left), states[y, x]) for y, x in group)
        if shape not in known:
            run = Timeline(pattern.alphabet, Scatter(dict(shape)), "open")
            if not (cycle := cycle_within(run, effort.period)):
                return None
            known[shape] = Part(run, cycle)
        parts.append(known[shape]._replace(offset=(top, left)))
    if len(parts) > 1:
        for one, other in combinations([part.track() for part in parts], 2):
            if close_times(one, other, since=0):
                return None
    return parts


def _groups(squares: list[Square], gap: int) -> list[list[Square]]:
    """Cut along every blank band of rows or columns that is wider than `gap`, again and again."""
    groups, waiting = [], [squares]
    while waiting:
        group = waiting.pop()
        pieces = _cut(group, 0, gap)
        if len(pieces) == 1:
            pieces = _cut(group, 1, gap)
        if len(pieces) == 1:
            groups.append(group)
        else:
            waiting += pieces
    return groups


def _cut(squares: list[Square], axis: int, gap: int) -> list[list[Square]]:
    """Between rows for axis 0, and between columns for axis 1."""
    pieces: list[list[Square]] = []
    for square in sorted(squares, key=itemgetter(axis)):
        if not pieces or square[axis] - pieces[-1][-1][axis] > gap:
            pieces.append([])
        pieces[-1].append(square)
    return pieces
