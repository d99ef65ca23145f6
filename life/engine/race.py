"""Which shape the open plane has. That is chosen by counting work, as `choice` explains.

Leaves suit chaos, where a tree is many times slower. A tree is faster without limit
on what is regular. Only trying tells which a pattern is, and that changes as it runs. So whenever
the work of a run has doubled, the other shape gets a *trial*: it runs the same cells, and takes
over as soon as it beats the pace. A trial's *allowance* is an eighth of the work so far, so that
the lost ones add up to about a quarter. Converting the cells is paid from it, and a trial that
can't afford that is skipped. The count starts again when the engine changes.

Leaves show their pace at once. A tree is slow until it has learned a pattern, and may then save a
long job nearly whole. So a tree is favored in three ways. It has the first go at a long run of few
cells, and at cells that are already held as a tree. It may *bet* a small share of the work still
to come, to lengthen its own trial or to put off that of the leaves. And leaves must be twice as
fast. With a bet, an early trial may cost a few times the little work that came before it.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from life.cells.neighbors import arranged
from life.kinds.alphabet import BACKGROUND, Alphabet, successor
from life.space import Edges, Region
from life.space.forest import TILE

from .board import Board, OutgrownError, pace_of_bits
from .choice import COMPILING, USUAL_RUN, Choice
from .plane.leaves import REACH, BitsLeaves
from .plane.tree import MOST_TILES, TreeBoard

if TYPE_CHECKING:
    from .kernels import Kernels

CONVERTING = 30_000  # the work of taking a tile of 16x16 squares to another shape
LEARNING = 120_000  # the work of a new tree's first jump in Python, for each tile
A_FRAME = 100_000  # the work of a short step, however small the pattern
LONG = 10  # generations for each live cell, from which a run starts as a tree
SHARE = 1 / 8  # of the work so far, that a trial may take
BET = 1 / 32  # of the work to come, that a tree may add to that
FORESEEN = 10**18  # generations; more would change no choice, and might overflow a float


def stays_blank(alphabet: Alphabet) -> bool:
    """Whether the background is dead, and stays as it is among nothing but itself."""
    cell = alphabet.cells[BACKGROUND]
    return not alphabet.alive[BACKGROUND] and successor(cell, arranged(0)) == cell


class Race(Choice):
    """Chooses the boards of one run on the open plane."""

    _next_trial = 0.0

    def start(self, alphabet: Alphabet, region: Region, edges: Edges) -> Board:
        if not stays_blank(alphabet):
            name = type(alphabet.cells[BACKGROUND]).__name__
            raise ValueError(
                f"open edges need a background that stays dead by itself, and that of "
                f"{name} does not (a B0 rule): use dead or wrapped edges"
            )
        return super().start(alphabet, region, edges)

    def expect(self, board: Board, steps: int, frames: int = 0) -> Kernels | None:
        # Expect a few more strides, since a tree doubles its stride. The plane seldom repeats, so
        # expect more frames of it than of a bounded board.
        stepping = board.pace * min(steps, USUAL_RUN + 8 * board.stride)
        return self._kernels("open", stepping + A_FRAME * min(frames, 5 * USUAL_RUN))

    def _first_board(self, region: Region, edges: Edges) -> Board:
        """It takes its shape only when it is stepped."""
        self._kernels(edges, ahead=0)  # `native` must fail now if it is going to
        board = TreeBoard(self._automaton, region)
        board.pace = pace_of_bits(min(region.bounds.area, TILE.area * region.filled()))
        return board

    def _step(self, board: Board, most: int, kernels: Kernels | None) -> tuple[Board, int]:
        """If one shape runs out of memory, the other may still fit."""
        with suppress(MemoryError):
            board = self._best_shape(board, most, kernels)
        try:
            return self._batch(board, most)
        except (OutgrownError, MemoryError):
            if board.is_tree and board.size(MOST_TILES) >= MOST_TILES:
                raise
        return self._batch(self._shaped(board, not board.is_tree, kernels), most)

    def _best_shape(self, board: Board, steps: int, kernels: Kernels | None) -> Board:
        if not self._work:
            is_long = steps > LONG * board.population()
            return self._shaped(board, is_long or not board.region().is_compact, kernels)
        if kernels is not board.kernels:
            self._work = self._next_trial = 0  # what Python took says nothing of a race in C
            return self._shaped(board, board.is_tree, kernels)
        if self._work > self._next_trial:
            with suppress(OutgrownError, MemoryError):
                board = self._winner(board, steps)
            self._next_trial = 2 * self._work
        return board

    def _winner(self, leader: Board, steps: int) -> Board:
        """Give the other shape its trial."""
        bet = BET * leader.pace * min(steps, FORESEEN)
        if leader.is_tree:
            allowance = SHARE * (self._work - min(bet, COMPILING))
            price, goal = CONVERTING, leader.pace / 2
        else:
            # A lost bet at most doubles the work so far, or costs a part of one compiling.
            allowance = SHARE * self._work + min(bet, self._work + COMPILING / 4)
            price, goal = CONVERTING if leader.kernels else CONVERTING + LEARNING, leader.pace
        end = self._work + allowance - price * leader.size(allowance / price)
        if self._work < end:
            rival = start = self._shaped(leader, not leader.is_tree, leader.kernels)
            while self._work < end:
                rival, _ = self._batch(rival, steps)
                if rival.pace < goal:
                    return start
        return leader

    def _shaped(self, board: Board, as_tree: bool, kernels: Kernels | None) -> Board:
        """The same cells on the plane, in one shape and engine."""
        region = board.region()
        as_tree = as_tree or not REACH.holds(region.bounds)
        if not kernels:
            return (TreeBoard if as_tree else BitsLeaves)(self._automaton, region)
        from .native.arena import NativeTree
        from .native.leaves import NativeLeaves

        return (NativeTree if as_tree else NativeLeaves)(kernels, self._automaton, region)
