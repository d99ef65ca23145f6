"""Which algorithm steps the open plane. It is chosen by counting work, as `choice` explains.

In Python there is only the tree of HashLife. In C there are also leaves, which are stepped one by
one. Leaves suit chaos, where a tree is many times slower. A tree is faster without limit on what is
regular. Only trying tells which a pattern is, and that changes as it runs.

So whenever the work of a run has doubled, the other algorithm gets a *trial*: it runs the same
cells, and takes over once its generations cost less. A trial may take an eighth of the work so far,
so that the failed ones add up to about a quarter. That includes converting the cells, and a trial
that can't afford the conversion is skipped.

Leaves show their cost at once. A tree is slow until it has learned a pattern, and may then save a
long job nearly whole. So a tree is favored in three ways. It goes first in a long run of few cells,
and for cells that are already held as a tree. A small share of the work still to come lengthens its
trials, and shortens those of the leaves. And leaves must be twice as fast to take over.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from life.cells.neighbors import arranged
from life.kinds.alphabet import BACKGROUND, Alphabet, successor
from life.kinds.table import users_parts
from life.space import Edges, Region
from life.space.forest import TILE

from .board import Board, OutgrownError
from .choice import COMPILING, USUAL_RUN, Choice, kernels_for
from .plane.tree import MOST_TILES, TreeBoard

if TYPE_CHECKING:
    from .kernels import Kernels

CONVERTING = 30_000  # the work of handing a tile of 16x16 squares to the other algorithm
A_TILE = 20_000  # the work of a tile's generation, for a tree in Python that has learned nothing
A_FRAME = 500_000  # the work of a short step in Python, however small the pattern
LONG = 10  # generations for each live cell, from which a run starts as a tree
SHARE = 1 / 8  # of the work so far, that a trial may take
BONUS = 1 / 32  # of the work to come, by which a tree is favored
FORESEEN = 10**18  # generations; more would change no choice, and might overflow a float


def stays_blank(alphabet: Alphabet) -> bool:
    """Whether the background is dead, and stays as it is among nothing but itself.

    For a user's cell, only the code that the background itself runs must be beyond doubt.
    """
    cell = alphabet.cells[BACKGROUND]
    blank = arranged(0, lambda _: cell)
    following = successor(cell, blank)  # first, or a cache that it fills would raise doubt
    if parts := users_parts(Alphabet(alphabet.kind, [cell])):
        from life.kinds.bytecode import traced
        from life.kinds.inspection import DoubtError, Inspection

        _, executed = traced(lambda: successor(cell, blank))
        try:
            Inspection(parts, executed).watched_successor(cell, blank)
        except DoubtError as doubt:
            raise ValueError(
                f"the background of {type(cell).__name__} {doubt} even with no live neighbor, so "
                f"it may not stay dead all over the open plane: use dead or wrapped edges"
            ) from None
    return not alphabet.alive[BACKGROUND] and following == cell


class Race(Choice):
    """Chooses the boards of one run on the open plane."""

    _work = 0.0  # done in C
    _next_trial = 0.0

    def start(self, alphabet: Alphabet, region: Region, edges: Edges) -> Board:
        self._alphabet = alphabet
        self._check_background()
        return super().start(alphabet, region, edges)

    def step(self, board: Board, most: int) -> tuple[Board, int]:
        if self._engine == "objects":  # a cell in doubt may answer differently each time
            self._check_background()
        return super().step(board, most)

    def _check_background(self) -> None:
        if not stays_blank(self._alphabet):
            name = type(self._alphabet.cells[BACKGROUND]).__name__
            raise ValueError(
                f"open edges need a background that stays dead by itself, and that of "
                f"{name} does not (a B0 rule): use dead or wrapped edges"
            )

    def _work_ahead(self, board: Board, steps: int, frames: int) -> float:
        # Expect a few more strides, since a tree doubles its stride. The plane seldom repeats, so
        # expect more frames of it than of a bounded board.
        stepping = board.cost * min(steps, USUAL_RUN + 8 * board.stride)
        return stepping + A_FRAME * min(frames, 5 * USUAL_RUN)

    def _first_board(self, region: Region, edges: Edges) -> Board:
        """A tree in Python, which converts nothing until it is first stepped."""
        # With `native`, a missing compiler should be an error now, and not at the first step.
        kernels_for(self._automaton, edges, self._engine, ahead=0)
        board = TreeBoard(self._automaton, region)
        board.cost = A_TILE * min(1 + region.bounds.area // TILE.area, region.filled())
        return board

    def _native_step(self, board: Board, most: int, kernels: Kernels) -> tuple[Board, int]:
        """If one algorithm outgrows the memory budget, the other may still fit."""
        board = self._best_board(board, most, kernels)
        try:
            return self._batch(board, most)
        except OutgrownError:
            if board.is_tree and board.size(MOST_TILES) >= MOST_TILES:
                raise
        return self._batch(self._converted(board, not board.is_tree, kernels), most)

    def _batch(self, board: Board, most: int) -> tuple[Board, int]:
        steps = min(most, board.stride)
        board = board.after(steps)
        self._work += board.cost * steps
        return board, steps

    def _best_board(self, board: Board, steps: int, kernels: Kernels) -> Board:
        if not board.kernels:
            is_long = steps > LONG * board.population()
            return self._converted(board, is_long or not board.region().is_compact, kernels)
        if self._work > self._next_trial:
            with suppress(OutgrownError):
                board = self._winner(board, steps, kernels)
            self._next_trial = 2 * self._work
        return board

    def _winner(self, leader: Board, steps: int, kernels: Kernels) -> Board:
        """Give the other algorithm its trial."""
        bonus = BONUS * leader.cost * min(steps, FORESEEN)
        if leader.is_tree:
            allowance, goal = SHARE * (self._work - min(bonus, COMPILING)), leader.cost / 2
        else:
            # With its bonus, a tree's trial may cost as much as the run so far, and a little more.
            allowance = SHARE * self._work + min(bonus, self._work + COMPILING / 4)
            goal = leader.cost
        end = self._work + allowance - CONVERTING * leader.size(allowance / CONVERTING)
        if self._work < end:
            rival = start = self._converted(leader, not leader.is_tree, kernels)
            while self._work < end:
                rival, _ = self._batch(rival, steps)
                if rival.cost < goal:
                    return start
        return leader

    def _converted(self, board: Board, as_tree: bool, kernels: Kernels) -> Board:
        """A board with the same cells that C steps, as a tree or as leaves."""
        from .native.arena import NativeTree
        from .native.leaves import REACH, NativeLeaves

        region = board.region()
        if as_tree or not REACH.holds(region.bounds):
            return NativeTree(kernels, self._automaton, region)
        return NativeLeaves(kernels, self._automaton, region)
