"""A number that equal boards share, wherever they lie on the plane and whatever holds their cells.

On the plane it is the sum of `state * DOWN**row * ACROSS**column` over all cells, modulo a prime,
with rows and columns counted from the pattern's top left. The sum of a quadtree's node follows
from those of its children, so a generation costs only as much as its new nodes.
"""

from functools import cache
from weakref import WeakKeyDictionary

from life.cells.handle import AnyCell
from life.engine.board import Board
from life.kinds.alphabet import Alphabet
from life.space.dense import Dense, byte_table
from life.space.forest import SIDE
from life.space.nodes import Node
from life.space.raster import rows_of
from life.space.tree import Tree

PRIME = 10**18 + 3
DOWN = 314_159_265_358_979_323  # any large number would do
ACROSS = 256  # so that a row of bytes is its own sum


class Digester:
    """Digests the boards of one run. Equal digests are a hint, and never a proof."""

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
        if isinstance(region, Dense):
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
            if len(self._numbers) > 100_000:  # a kind with endless states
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
