"""Showing that a board comes back, in place or moved. Digests suggest when it may have."""

from collections.abc import Iterator
from functools import cache
from math import isqrt, prod
from typing import NamedTuple
from weakref import WeakKeyDictionary

from life.cells import AnyCell
from life.engine import Board, Timeline
from life.kinds import Alphabet
from life.space import Square
from life.space.forest import Node
from life.space.raster import rows_of
from life.space.region import SIDE, byte_table
from life.space.tree import Tree

MOST_NUMBERS = 100_000  # cells that a digester keeps numbers for; a kind may have endless states
PRIME = 10**18 + 3
DOWN = 314_159_265_358_979_323  # any large number would do
ACROSS = 256  # a base of the polynomial hash; with 256, a row's hash is `int.from_bytes(row)`


class Cycle(NamedTuple):
    """After `period` generations every cell is back, moved by `displacement` (rows, columns)."""

    period: int
    displacement: Square


def cycle_within(timeline: Timeline, longest: int) -> Cycle | None:
    """The cycle that a board is in now, if its period is no more than about `longest`.

    This is baby-step giant-step. For periods up to 100 it checks generations 0 to 8, then 16, 24:
    a period of 47 shows when generation 48 equals generation 1. Hashing is costly, so it waits
    until a generation has the population and the area of one of the first few.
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
            first = timeline.after(undigested.pop(outline))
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
    now, later = timeline.board, timeline.after(period).board
    if later.population() != now.population():
        return None
    start, end = now.bounds(), later.bounds()
    moved = end.top - start.top, end.left - start.left
    return Cycle(period, moved) if later.has_the_cells_of(now, *moved) else None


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


class Digester:
    """Gives equal boards of one run the same number, wherever they lie: a hint, and never a proof.

    On the plane it is the sum of `state * DOWN**row * ACROSS**column` over all cells, modulo a
    prime, counted from the pattern's top left. The sum of a quadtree's node follows from those of
    its children, so a generation costs only as much as its new nodes.
    """

    def __init__(self) -> None:
        self._alphabet: Alphabet | None = None
        self._table: list[int] = []
        self._numbers: dict[AnyCell, int] = {}
        self._sums: WeakKeyDictionary[Node, int] = WeakKeyDictionary()
        self._latest: Tree | None = None  # keeps its nodes, and so their sums, for the next board

    def digest(self, board: Board) -> int:
        """The board's number. A bounded board's depends on where its cells are, too."""
        self._number_the_cells(board.alphabet)
        region = board.region()
        box = region.bounds
        if board.edges != "open":
            return hash(region.window(box, table=self._table))
        table = [0, *self._table[1:]]
        if region.is_compact:
            return _sum_of_rows(region.window(box, table=table), box.columns)
        if isinstance(region, Tree):
            self._latest = region
            corner = -(1 << region.root.level - 1)
            total = self._sum_of_node(region.root, byte_table(table))
            return total * _weight(corner - box.top, corner - box.left) % PRIME
        terms = (table[n] * _weight(y - box.top, x - box.left) for (y, x), n in region.cells())
        return sum(terms) % PRIME

    def _number_the_cells(self, alphabet: Alphabet) -> None:
        """A board may renumber its states, so each cell keeps the byte it got when first seen."""
        if alphabet is not self._alphabet:
            numbers = [self._numbers.setdefault(c, len(self._numbers)) for c in alphabet.cells]
            self._alphabet, self._table = alphabet, [number % 255 + 1 for number in numbers]
            if len(self._numbers) > MOST_NUMBERS:
                self._numbers.clear()

    def _sum_of_node(self, node: Node, table: bytes) -> int:
        total = self._sums.get(node)
        if total is None:
            if node.children:
                nw, ne, sw, se = [self._sum_of_node(child, table) for child in node.children]
                down, across = _half_a_side(node.level)
                total = (nw + ne * across + (sw + se * across) * down) % PRIME
            else:
                total = _sum_of_rows(node.tile.translate(table), SIDE)
            self._sums[node] = total
        return total


def _sum_of_rows(states: bytes, columns: int) -> int:
    total = 0
    for row in reversed(rows_of(states, columns)):
        total = (total * DOWN + int.from_bytes(row, "little")) % PRIME
    return total


def _weight(row: int, column: int) -> int:
    return pow(DOWN, row, PRIME) * pow(ACROSS, column, PRIME)


@cache
def _half_a_side(level: int) -> tuple[int, int]:
    """The weights of moving down, and across, by half of a node's side."""
    half = 1 << level - 1
    return _weight(half, 0), _weight(0, half)
