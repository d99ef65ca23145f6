"""Showing that a pattern on the plane is made of parts that repeat, and never meet again."""

from collections.abc import Iterator
from fractions import Fraction
from math import isqrt
from operator import itemgetter
from typing import NamedTuple, TypeVar

from life.cells import AnyCell
from life.engine import Board, Timeline
from life.kinds import BACKGROUND, Alphabet
from life.patterns import Pattern
from life.patterns.placing import without_spare_cells
from life.space import Box, Edges, Square
from life.space.scatter import Scatter, box_around

from .cycles import Cycle, cycle_within
from .tracks import Track, close_times, pairs_across, pieces_of_trail

LEAST_GAP = 8  # blank rows or columns; few objects have a wider one within them
SHORT = 64  # a group with such a period is quicker to study as a whole
SMALL = 100_000  # squares of a trail; up to these, a board with edges is quicker than the plane

T = TypeVar("T")
Cells = dict[Square, AnyCell]  # all that aren't background


class Part(NamedTuple):
    """Something that repeats when it is alone. Its times count from the moment it was found."""

    run: Timeline  # is only ever copied
    cycle: Cycle
    offset: Square = (0, 0)  # from the cells of `run` to their place in the whole pattern
    trail: Box | None = None  # around all phases of an oscillator, if that is known

    @property
    def velocity(self) -> tuple[Fraction, Fraction]:
        """The rows and columns that it moves in a generation."""
        period, (down, right) = self.cycle
        return Fraction(down, period), Fraction(right, period)

    def boards(self) -> Iterator[Board]:
        """The boards of one period, not moved by the offset."""
        return (board for _, board in self.run.copy().frames(self.cycle.period - 1, 1))

    def cells_at(self, time: int) -> Cells:
        """The cells at any time. A negative one counts back, as if it had always been repeating."""
        laps, phase = divmod(time, self.cycle.period)
        (down, right), (top, left) = self.cycle.displacement, self.offset
        return cells_of(self.run.after(phase).board, (top + laps * down, left + laps * right))

    def track(self) -> Track:
        """Where it can be in the whole pattern."""
        boxes = [self.trail] if self.trail else [board.bounds() for board in self.boards()]
        return Track([box.moved(*self.offset) for box in boxes], self.cycle.displacement)


class Effort(NamedTuple):
    """Where a search for parts gives up."""

    cells: int
    parts: int
    period: int
    splits_packed: bool = False  # whether to separate closely packed oscillators


def lasting_parts(board: Board, age: int, effort: Effort) -> list[Part] | None:
    """Parts that make up the plane now and for ever, or None if that can't be shown.

    `age` is how many generations the ships have had to get away.
    """
    if board.region().filled() > effort.cells:
        return None
    pattern = without_spare_cells(Pattern(board.alphabet, Scatter(dict(board.region().cells()))))
    states = dict(pattern.region.cells())
    # The gap grows as the root of the age: slower than ships escape, but in time wider than
    # any space between the pieces of one object. A wrong guess only makes this attempt fail.
    groups = _groups(list(states), gap=LEAST_GAP + isqrt(age))
    if len(groups) > effort.parts:
        return None
    found = []
    known: dict[object, list[Part]] = {}
    for group in sorted(groups, key=len):
        corner, shape = shape_of({square: states[square] for square in group})
        if shape not in known:
            known[shape] = _parts_of(pattern.alphabet, dict(shape), effort)
        if not known[shape]:
            return None
        found.append([part._replace(offset=corner) for part in known[shape]])
    if len(found) > 1:
        tracks = [[part.track() for part in parts] for parts in found]
        if any(close_times(one, other, since=0) for one, other in pairs_across(tracks)):
            return None
    return [part for parts in found for part in parts]


def as_a_whole(run: Timeline, longest: int) -> list[Part]:
    """A board as one part, or none if it doesn't repeat."""
    cycle = cycle_within(run, longest)
    return [Part(run, cycle)] if cycle else []


def _parts_of(alphabet: Alphabet, states: dict[Square, int], effort: Effort) -> list[Part]:
    run = Timeline(alphabet, Scatter(states), "open", is_proof=True)
    parts = []
    if effort.splits_packed:
        parts = as_a_whole(run, SHORT) or _as_oscillators(alphabet, states, effort.period)
    return parts or as_a_whole(run, effort.period)


def _as_oscillators(alphabet: Alphabet, states: dict[Square, int], longest: int) -> list[Part]:
    """The oscillators that a group is made of, or none if it has anything else."""
    parts = []
    pieces = pieces_of_trail(alphabet, Scatter(states), longest)
    for piece in sorted(pieces, key=len, reverse=True):  # the largest is the likeliest to fail
        cells = {square: states[square] for square in piece if square in states}
        board = Scatter(dict.fromkeys(piece, BACKGROUND) | cells)
        # The piece stays inside its trail for `longest` generations, so edges there change nothing.
        edges: Edges = "dead" if board.bounds.area < SMALL else "open"
        cycle = cycle_within(Timeline(alphabet, board, edges, is_proof=True), longest)
        if not cycle or cycle.period > longest or any(cycle.displacement):
            return []
        run = Timeline(alphabet, Scatter(cells), "open", is_proof=True)
        parts.append(Part(run, cycle, trail=board.bounds))
    return parts


def _groups(squares: list[Square], gap: int) -> list[list[Square]]:
    """Cut along every blank band of rows or columns that is wider than `gap`, again and again."""
    groups, waiting = [], [squares]
    while waiting:
        group = waiting.pop()
        pieces = _cut(group, 0, gap)
        if len(pieces) == 1:
            pieces = _cut(group, 1, gap)
        if len(pieces) > 1:
            waiting += pieces
        else:
            groups.append(group)
    return groups


def _cut(squares: list[Square], axis: int, gap: int) -> list[list[Square]]:
    """Split squares at wide gaps: between rows for axis 0, and between columns for axis 1."""
    pieces: list[list[Square]] = []
    for square in sorted(squares, key=itemgetter(axis)):
        if not pieces or square[axis] - pieces[-1][-1][axis] > gap:
            pieces.append([])
        pieces[-1].append(square)
    return pieces


def shape_of(cells: dict[Square, T]) -> tuple[Square, frozenset[tuple[Square, T]]]:
    """The top left of some cells, and what they share with the same cells anywhere else."""
    top, left = box_around(cells).top_left
    return (top, left), frozenset(((y - top, x - left), cell) for (y, x), cell in cells.items())


def cells_of(board: Board, offset: Square = (0, 0)) -> Cells:
    """A board's cells, moved by an offset."""
    cells, (top, left) = board.alphabet.cells, offset
    return {(top + y, left + x): cells[state] for (y, x), state in board.region().cells()}
