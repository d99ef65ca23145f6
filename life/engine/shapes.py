"""Whether the open plane is a tree or a dense box. Both give the same cells, at different speeds.

A box costs the same for every square, which makes its speed easy to foretell. A tree is some twenty
times slower on a busy soup, and without limit faster on what is sparse or regular. Only trying it
tells which. So a run may lose a share of the box's time to trials of the tree, and each trial that
fails doubles the price of the next.
"""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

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
HORIZON = 1 << 15  # generations to count on: a soup has calmed down by then
SECONDS_A_NODE = 15e-6  # to make a tree from a box, and put it in an arena
SECONDS_A_SQUARE = 5e-9  # to make a box, or to look at one


class Shapes(NamedTuple):
    """The account of one run, in seconds."""

    automaton: Automaton
    spent: float = 0  # in all
    on_box: float = 0  # spent on boxes
    lost: float = 0  # by the latest tree, against what a box would have taken
    number: int = 0  # the generation of the last decision
    tree_seconds: float = 0  # `TreeBoard.seconds` at that time

    def first(self, region: Region) -> Board:
        """The board for generation 0, which takes on a shape only when it is stepped."""
        return TreeBoard.of(self.automaton, region)

    def seconds_ahead(self, board: Board, steps: int) -> float:
        """A guess at what the coming steps take without the native engine."""
        if isinstance(board, GrowingBoard):
            return min(steps, HORIZON) * self._seconds_a_step(board.frame(), native=False)
        return min(steps, 2000) * 5e-5  # a tree may be done in a moment, however far it has to go

    def best(
        self, board: Board, number: int, steps: int, kernels: "Kernels | None"
    ) -> tuple[Board, "Shapes"]:
        """The board to take the next steps with, and the account brought up to date."""
        frame = board.frame() if isinstance(board, GrowingBoard) else frame_for(board.bounds())
        fits_a_box = frame.area <= 2 * MAX_CELLS and max(frame.rows, frame.columns) <= MAX_SIDE
        a_step = self._seconds_a_step(frame, kernels is not None) if fits_a_box else 1e9
        a_box = min(frame.area, 2 * MAX_CELLS) * SECONDS_A_SQUARE

        # What the last steps took on a box, or would have. After a few, someone looks at them.
        as_a_box = (number - self.number) * a_step + (a_box / 4 if steps < board.stride else 0)
        account = self._brought_up_to(board, as_a_box)._replace(number=number)

        allowance = SHARE * (account.on_box + min(steps, HORIZON + number) * a_step)
        if isinstance(board, TreeBoard) and board.age:
            to_tree = account.lost <= allowance + a_box
        elif isinstance(board, TreeBoard):  # it has no shape yet, so either has to be made
            to_tree = _nodes_in(board, frame) * SECONDS_A_NODE < allowance + a_box
        else:
            to_tree = _nodes_in(board, frame) * SECONDS_A_NODE + 2 * account.lost < allowance
        if fits_a_box and not to_tree:
            return self._as_box(board, frame, kernels), account
        tree = self._as_tree(board, kernels)
        return tree, account if tree is board else account._replace(lost=0, tree_seconds=0)

    def _brought_up_to(self, board: Board, as_a_box: float) -> "Shapes":
        if not isinstance(board, TreeBoard):
            return self._replace(spent=self.spent + as_a_box, on_box=self.on_box + as_a_box)
        took = board.seconds - self.tree_seconds
        lost = max(0, self.lost + took - as_a_box)
        return self._replace(spent=self.spent + took, lost=lost, tree_seconds=board.seconds)

    def _seconds_a_step(self, frame: Box, native: bool) -> float:
        if native:
            return 2e-7 + frame.area * self.automaton.planes * 1.5e-11
        return 3e-6 + frame.area * self.automaton.planes * 3e-10

    def _as_tree(self, board: Board, kernels: "Kernels | None") -> Board:
        if isinstance(board, TreeBoard) and (board.native or not kernels):
            return board
        if not kernels:
            return TreeBoard.of(self.automaton, board.region())
        from life.engine.native.arena import NativeArena

        return TreeBoard.of(self.automaton, board.region(), partial(NativeArena, kernels))

    def _as_box(self, board: Board, frame: Box, kernels: "Kernels | None") -> Board:
        native = kernels is not None and kernels.suit(frame)
        if isinstance(board, GrowingBoard) and (board.native or not native):
            return board
        region = board.region()
        box = frame_for(region.bounds)
        if kernels and native:
            from life.engine.native.board import NativeBoard

            return GrowingBoard(NativeBoard(kernels, self.automaton, region, box, "dead"))
        return GrowingBoard(BitsBoard(self.automaton, region, box, "dead"))


def _nodes_in(board: Board, frame: Box) -> int:
    """About how many nodes the board has as a tree."""
    if isinstance(board, TreeBoard) and isinstance(region := board.region(), Tree):
        return NODES.distinct_nodes(region.root, region.root.level)
    return frame.area // 256
