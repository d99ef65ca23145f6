"""Which engine runs a board, and which shape the open plane has. No other module decides that.

All choices give the same cells. They are made by counting *work*, and only the compiler is timed.
The unit is one generation of one square on `bits`. Each board knows its *pace*: the work that a
generation has lately taken it.

**The engine.** `auto` starts on `bits`, which needs no compiling. Once the work for a rule, done
and about to come, is more than compiling takes, it starts the compiler, goes on stepping, and moves
over when the code is ready. So a compiler that is missing, fails or hangs costs only the speed.

**The shape.** Leaves suit chaos, where a tree is many times slower. A tree is faster without limit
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

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from life.engine.automaton import MAX_STATES, Automaton, automaton_for, renumbering
from life.engine.bits import BitsBoard
from life.engine.board import Board, OutgrownError, pace_of_bits
from life.kinds.alphabet import Alphabet
from life.space.box import Edges
from life.space.dense import Dense
from life.space.region import Region

if TYPE_CHECKING:
    from life.engine.kernels import Kernels

Engine = Literal["auto", "objects", "bits", "native"]

COMPILING = 4e8  # the work that repays starting the compiler
CONVERTING = 30_000  # the work of taking a tile of 16x16 squares to another shape
LEARNING = 120_000  # the work of a new tree's first jump in Python, for each tile
A_FRAME = 100_000  # the work of a short step on the plane, however small the pattern
USUAL_RUN = 2000  # generations to expect of a run that may soon repeat or calm down
LONG = 10  # generations for each live cell, from which a run starts as a tree
SHARE = 1 / 8  # of the work so far, that a trial may take
BET = 1 / 32  # of the work to come, that a tree may add to that
TALL = 750_000  # rows, from which padding each to a vector would take too much memory
PATIENCE = 1.0  # seconds of the compiler's run that a large job on the plane may wait through


class Compiling:
    """What all the runs of one rule share."""

    def __init__(self) -> None:
        self.work, self.started = 0.0, False

    def is_repaid(self, ahead: float) -> bool:
        """Once it is, it stays so."""
        self.started |= self.work + ahead > COMPILING
        return self.started


@lru_cache(maxsize=256)
def _compiling_of(_automaton: Automaton | None) -> Compiling:
    return Compiling()


class Choice:
    """Chooses the boards of one run."""

    def __init__(self, alphabet: Alphabet, region: Region, engine: Engine) -> None:
        self._engine, self._counts = engine, region.counts()
        self._automaton = None if engine == "objects" else automaton_for(alphabet, self._counts)
        self._compiling = _compiling_of(self._automaton)
        self._work = self._next_trial = 0.0
        if engine in ("bits", "native") and not self._automaton:
            raise ValueError(
                f"these cells have over {MAX_STATES} live or dead states, "
                f"too many for the {engine} engine: use auto or objects"
            )

    def first_board(self, alphabet: Alphabet, region: Region, edges: Edges) -> Board:
        """The board for generation 0. On the plane it takes its shape only when it is stepped."""
        automaton = self._automaton
        if edges == "open":
            alphabet.check_background()
        if not automaton:
            from life.engine.objects import ObjectsBoard

            return ObjectsBoard.of(alphabet, region, edges)
        region = region.renumbered(renumbering(alphabet, automaton))
        if edges != "open":
            kernels = self._kernels(edges, work_ahead(region.bounds.area, steps=1))
            with suppress(MemoryError):
                return _bounded(automaton, region, edges, kernels)
            return BitsBoard(automaton, region, edges)
        from life.engine.plane.tree import TreeBoard

        self._kernels(edges, ahead=0)  # `native` must fail now if it is going to
        board = TreeBoard(automaton, region)
        cells = sum(count for state, count in self._counts.items() if state)
        board.pace = pace_of_bits(min(region.bounds.area, 256 * cells))
        return board

    def expect(self, board: Board, steps: int, frames: int = 0) -> Kernels | None:
        """Start the compiler if what is to come repays it. Gives its code once that is ready."""
        if board.edges == "open":
            stepping = board.pace * min(steps, USUAL_RUN + 8 * board.stride)
            return self._kernels("open", stepping + A_FRAME * min(frames, 5 * USUAL_RUN))
        return self._kernels(board.edges, work_ahead(board.bounds().area, steps, frames))

    def step(self, board: Board, most: int) -> tuple[Board, int]:
        """Take a batch of generations on the board that suits them. Gives it, and their number."""
        kernels = board.kernels or self.expect(board, most)
        if not self._automaton:
            return self._batch(board, most)
        if board.edges == "open":
            return self._step_plane(board, most, kernels)
        if kernels and board.bounds().rows < TALL:
            with suppress(MemoryError):
                return self._batch(self._moved(board, kernels), most)
            self._engine = "bits"  # memory has run out, and `bits` needs no padding or workspace
        return self._batch(self._moved(board, None), most)

    def _moved(self, board: Board, kernels: Kernels | None) -> Board:
        """A bounded board on the engine that has these kernels."""
        assert self._automaton
        if board.kernels is kernels:
            return board
        return _bounded(self._automaton, board.region(), board.edges, kernels)

    def _step_plane(self, board: Board, most: int, kernels: Kernels | None) -> tuple[Board, int]:
        """If one shape runs out of memory, the other may still fit."""
        from life.engine.plane.board import MOST_TILES

        with suppress(MemoryError):
            board = self._best_shape(board, most, kernels)
        try:
            return self._batch(board, most)
        except (OutgrownError, MemoryError):
            if board.is_tree and board.size(MOST_TILES) >= MOST_TILES:
                raise
        return self._batch(self._shaped(board, not board.is_tree, kernels), most)

    def _batch(self, board: Board, most: int) -> tuple[Board, int]:
        steps = min(most, board.stride)
        board = board.after(steps)
        self._work += board.pace * steps
        self._compiling.work += board.pace * steps
        return board, steps

    def _best_shape(self, board: Board, steps: int, kernels: Kernels | None) -> Board:
        if not self._work:
            is_compact = isinstance(board.region(), Dense)
            return self._shaped(board, not is_compact or steps > LONG * board.population(), kernels)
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
        bet = BET * leader.pace * min(steps, 10**18)
        if leader.is_tree:
            allowance = SHARE * (self._work - min(bet, COMPILING))
            price, goal = CONVERTING, leader.pace / 2
        else:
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
        from life.engine.plane.leaves import REACH, BitsLeaves
        from life.engine.plane.tree import TreeBoard

        assert self._automaton
        region = board.region()
        as_tree = as_tree or region.bounds | REACH != REACH
        if not kernels:
            return (TreeBoard if as_tree else BitsLeaves)(self._automaton, region)
        from life.engine.native.arena import NativeTree
        from life.engine.native.leaves import NativeLeaves

        return (NativeTree if as_tree else NativeLeaves)(kernels, self._automaton, region)

    def _kernels(self, edges: Edges, ahead: float) -> Kernels | None:
        if not self._automaton or self._engine == "bits":
            return None
        # Work that gains nothing stays on `bits`, however much other runs of the rule have done.
        if self._engine == "auto" and not (ahead and self._compiling.is_repaid(ahead)):
            return None
        from life.engine.native.library import LIBRARY

        if self._engine == "native":
            return LIBRARY.required(self._automaton, edges)
        # A large pattern is not worth taking to Python and back for the little time that it has.
        waits = edges == "open" and ahead > 3 * COMPILING
        return LIBRARY.if_ready(self._automaton, edges, PATIENCE if waits else 0)


def work_ahead(squares: int, steps: int, frames: int = 0) -> float:
    """Of a bounded board, as far as machine code would shorten it."""
    if squares < 1000 and steps < BitsBoard.stride:
        return 0  # calling machine code would cost more than it saves
    return pace_of_bits(squares) * min(steps, USUAL_RUN) + 10 * squares * min(frames, USUAL_RUN)


def compile_for(
    starts: Iterable[tuple[Alphabet, tuple[int, ...]]], work: float, engine: Engine
) -> bool:
    """Start one run of the compiler for many bounded boards, if together they repay it.

    Each is given by its alphabet and the states that it uses. Tells whether the compiler runs.
    """
    if not (engine == "native" or (engine == "auto" and work > COMPILING)):
        return False
    from life.engine.native.library import LIBRARY

    automata = [automaton for start in starts if (automaton := automaton_for(*start))]
    for automaton in automata:
        _compiling_of(automaton).started = True
    return bool(automata) and LIBRARY.request(automata, "dead")


def _bounded(automaton: Automaton, region: Region, edges: Edges, kernels: Kernels | None) -> Board:
    if kernels and region.bounds.rows < TALL:
        from life.engine.native.board import NativeBoard

        return NativeBoard(kernels, automaton, region, edges)
    return BitsBoard(automaton, region, edges)
