"""Whether the open plane is a tree or a dense box. Both give the same cells, at different speeds.

A box costs the same for every square, which makes its speed easy to foretell. A tree is some twenty
times slower on a busy soup, and without limit faster on what is sparse or regular. Only trying it
tells which. So a run may lose a share of the box's time to trials of the tree, and each trial that
fails doubles the price of the next.
"""

from functools import partial
from typing import TYPE_CHECKING

from life.engine.automaton import Automaton
from life.engine.bits import BitsBoard
from life.engine.board import Board
from life.engine.plane.growing import GrowingBoard, frame_for
from life.engine.plane.tree import TreeBoard
from life.space.box import MAX_CELLS, MAX_SIDE, Box
from life.space.nodes import NODES
from life.space.region import Region
from life.space.tree import Tree

if TYPE_CHECKING:
    from life.engine.native.kernels import Kernels

SHARE = 1 / 8
LARGEST_BOX = MAX_CELLS * 4 // 3  # the largest bounded board, with a margin
TREE_AHEAD = 0.1  # seconds to expect of a small tree: it may be done at once, however far it goes
LARGE, LONG = 1000, 1000  # live cells, and generations, from which a run is surely slow in Python
SLOW_BATCH = 0.05  # seconds
CALM = 1 << 15  # generations to count on: a soup has calmed down by then
GROWTH = 256  # squares that a pattern is expected to spread in a long run, at the least
SECONDS_A_NODE = 15e-6  # to make a tree from a box, and put it in an arena
SECONDS_A_SQUARE = 5e-9  # to make a box
SECONDS_A_LOOK = 1e-9  # at a square of a box


class Shapes:
    """Keeps the account of one run, in seconds."""

    def __init__(self, automaton: Automaton) -> None:
        self._automaton = automaton
        self.spent = 0.0  # in all
        self._on_box = 0.0  # spent on boxes
        self._lost = 0.0  # by the latest tree, against what a box would have taken
        self._number = 0  # the generation of the last decision
        self._board_seconds = 0.0  # what the board had taken by then

    def first(self, region: Region) -> Board:
        """The board for generation 0, which takes on a shape only when it is stepped."""
        return TreeBoard.of(self._automaton, region)

    def seconds_ahead(self, board: Board, steps: int) -> float:
        """A guess at what the coming steps take without the native engine."""
        if isinstance(board, GrowingBoard):
            return min(steps, CALM) * self._seconds_a_step(board.frame(), native=False)
        return (1.0 if _starts_large(board) else TREE_AHEAD) * min(steps, LONG) / LONG

    def is_slow(self, board: Board, steps: int) -> bool:
        """Whether the next batches in Python are likely to outlast the compiler."""
        if not isinstance(board, TreeBoard) or board.native or steps < LONG:
            return False
        return _starts_large(board) or board.seconds - self._board_seconds > SLOW_BATCH

    def best(self, board: Board, number: int, steps: int, kernels: "Kernels | None") -> Board:
        """The board to take the next steps with."""
        assert isinstance(board, TreeBoard | GrowingBoard)
        frame = board.frame() if isinstance(board, GrowingBoard) else frame_for(board.bounds())
        native = kernels is not None
        self.spent += board.seconds - self._board_seconds
        fits_a_box = frame.area <= LARGEST_BOX and max(frame.rows, frame.columns) <= MAX_SIDE
        if native and not board.native:  # how a tree fared in Python says nothing of one in C
            self._lost = 0
        elif fits_a_box:
            self._book_the_last_steps(board, frame, number, steps < board.stride, native)
        if fits_a_box and not self._prefers_a_tree(board, frame, min(steps, CALM + number), native):
            chosen = self._as_box(board, frame, kernels)
        else:
            chosen = self._as_tree(board, kernels)
        if chosen is not board and isinstance(chosen, TreeBoard):
            self._lost = 0  # a new trial
        self._number = number
        self._board_seconds = board.seconds if chosen is board else 0
        return chosen

    def _book_the_last_steps(
        self, board: TreeBoard | GrowingBoard, frame: Box, number: int, watched: bool, native: bool
    ) -> None:
        """Whoever takes only a few steps at a time looks at them, which on a box costs extra."""
        took = board.seconds - self._board_seconds
        look = frame.area * SECONDS_A_LOOK if watched else 0
        if isinstance(board, GrowingBoard):
            self._on_box += took + look
        else:
            as_a_box = (number - self._number) * self._seconds_a_step(frame, native) + look
            self._lost = max(0, self._lost + took - as_a_box)

    def _prefers_a_tree(self, board: Board, frame: Box, steps: int, native: bool) -> bool:
        grown = frame.padded(min(steps // 4, GROWTH))
        allowance = SHARE * (self._on_box + steps * self._seconds_a_step(grown, native))
        making_a_box = frame.area * SECONDS_A_SQUARE
        if isinstance(board, TreeBoard) and board.age:
            return self._lost <= allowance + making_a_box
        making_a_tree = _nodes_in(board, frame) * SECONDS_A_NODE
        if isinstance(board, TreeBoard):  # it has no shape yet, so either has to be made
            return making_a_tree < allowance + making_a_box
        return making_a_tree + 2 * self._lost < allowance

    def _seconds_a_step(self, frame: Box, native: bool) -> float:
        if native:
            return 2e-7 + frame.area * self._automaton.planes * 1.5e-11
        return 3e-6 + frame.area * self._automaton.planes * 3e-10

    def _as_tree(self, board: Board, kernels: "Kernels | None") -> Board:
        if isinstance(board, TreeBoard) and (board.native or not kernels):
            return board
        if not kernels:
            return TreeBoard.of(self._automaton, board.region())
        from life.engine.native.arena import NativeArena

        return TreeBoard.of(self._automaton, board.region(), partial(NativeArena, kernels))

    def _as_box(self, board: Board, frame: Box, kernels: "Kernels | None") -> Board:
        native = kernels is not None and kernels.suit(frame)
        if isinstance(board, GrowingBoard) and (board.native or not native):
            return board
        region = board.region()
        box = frame_for(region.bounds)
        if kernels and native:
            from life.engine.native.board import NativeBoard

            return GrowingBoard(NativeBoard(kernels, self._automaton, region, box, "dead"))
        return GrowingBoard(BitsBoard(self._automaton, region, box, "dead"))


def _starts_large(board: Board) -> bool:
    return isinstance(board, TreeBoard) and not board.age and board.population() > LARGE


def _nodes_in(board: Board, frame: Box) -> int:
    """About how many nodes the board has as a tree."""
    if isinstance(board, TreeBoard) and isinstance(region := board.region(), Tree):
        return NODES.distinct_nodes(region.root, region.root.level)
    return min(frame.area // 256, board.population())
