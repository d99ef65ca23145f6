"""Which engine runs a board. No other module decides that.

All choices give the same cells. They are made by counting *work*, and only the compiler is timed.
The unit is one generation of one square on `bits`. Each board knows its *pace*: the work that a
generation has lately taken it.

`auto` starts on `bits`, which needs no compiling. Once the work for a rule, done and about to come,
is more than compiling takes, it starts the compiler, goes on stepping, and moves over when the code
is ready. So a compiler that is missing, fails or hangs costs only the speed.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from life.kinds import Alphabet
from life.plumbing import remembered
from life.space import Edges, Region

from .automaton import MAX_STATES, Automaton, automaton_for, renumbering
from .bits import BitsBoard
from .board import Board, pace_of_bits

if TYPE_CHECKING:
    from .kernels import Kernels

Engine = Literal["auto", "objects", "bits", "native"]

COMPILING = 4e8  # the work that repays starting the compiler
USUAL_RUN = 2000  # generations to expect of a run that may soon repeat or calm down
TALL = 750_000  # rows, from which padding each to a vector would take too much memory
PATIENCE = 1.0  # seconds of the compiler's run that a large job on the plane may wait through


class Compiling:
    """What all the runs of one rule share."""

    def __init__(self, _automaton: Automaton) -> None:
        self.work, self.is_repaid = 0.0, False


_compiling_of = remembered(Compiling)


class Choice:
    """Chooses the boards of one run that has edges."""

    _automaton: Automaton  # unless the engine is `objects`
    _work = 0.0

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def start(self, alphabet: Alphabet, region: Region, edges: Edges) -> Board:
        """The board for generation 0."""
        if self._engine != "objects" and (automaton := automaton_for(alphabet, region.counts())):
            self._automaton, self._compiling = automaton, _compiling_of(automaton)
            return self._first_board(region.renumbered(renumbering(alphabet, automaton)), edges)
        if self._engine in ("bits", "native"):
            raise ValueError(
                f"these cells have over {MAX_STATES} live or dead states, "
                f"too many for the {self._engine} engine: use auto or objects"
            )
        from .objects import ObjectsBoard

        self._engine = "objects"
        return ObjectsBoard.of(alphabet, region, edges)

    def expect(self, board: Board, steps: int, frames: int = 0) -> Kernels | None:
        """Start the compiler if what is to come repays it. Gives its code once that is ready."""
        return self._kernels(board.edges, work_ahead(board.bounds().area, steps, frames))

    def step(self, board: Board, most: int) -> tuple[Board, int]:
        """Take a batch of generations on the board that suits them. Gives it, and their number."""
        if self._engine == "objects":
            return board.after(1), 1
        return self._step(board, most, board.kernels or self.expect(board, most))

    def _first_board(self, region: Region, edges: Edges) -> Board:
        kernels = self._kernels(edges, work_ahead(region.bounds.area, steps=1))
        return self._bounded(region, edges, kernels)

    def _step(self, board: Board, most: int, kernels: Kernels | None) -> tuple[Board, int]:
        if kernels:
            with suppress(MemoryError):
                if not board.kernels:
                    board = self._bounded(board.region(), board.edges, kernels)
                return self._batch(board, most)
            self._engine = "bits"  # memory has run out, and `bits` needs no padding or workspace
            board = self._bounded(board.region(), board.edges, None) if board.kernels else board
        return self._batch(board, most)

    def _bounded(self, region: Region, edges: Edges, kernels: Kernels | None) -> Board:
        if kernels:
            from .native.board import NativeBoard

            if region.bounds.rows < TALL:
                with suppress(MemoryError):
                    return NativeBoard(kernels, self._automaton, region, edges)
            self._engine = "bits"
        return BitsBoard(self._automaton, region, edges)

    def _batch(self, board: Board, most: int) -> tuple[Board, int]:
        steps = min(most, board.stride)
        board = board.after(steps)
        self._work += board.pace * steps
        self._compiling.work += board.pace * steps
        return board, steps

    def _kernels(self, edges: Edges, ahead: float) -> Kernels | None:
        if self._engine in ("objects", "bits"):
            return None
        self._compiling.is_repaid |= self._compiling.work + ahead > COMPILING
        # Work that gains nothing stays on `bits`, however much other runs of the rule have done.
        if self._engine == "auto" and not (ahead and self._compiling.is_repaid):
            return None
        from .native.library import LIBRARY

        if self._engine == "native":
            return LIBRARY.required(self._automaton, edges)
        # A job of several times the compiling is large, and not worth taking to Python and back.
        waits = edges == "open" and ahead > 3 * COMPILING
        return LIBRARY.if_ready(self._automaton, edges, PATIENCE if waits else 0)


def work_ahead(squares: int, steps: int, frames: int = 0) -> float:
    """Of a bounded board, as far as machine code would shorten it."""
    if squares < 1000 and steps < BitsBoard.stride:
        return 0  # calling machine code would cost more than it saves
    # Printing a square in Python is about ten times the work of stepping it.
    return pace_of_bits(squares) * min(steps, USUAL_RUN) + 10 * squares * min(frames, USUAL_RUN)


def compile_for(
    starts: Iterable[tuple[Alphabet, tuple[int, ...]]], work: float, engine: Engine
) -> bool:
    """Start one run of the compiler for many bounded boards, if together they repay it.

    Each is given by its alphabet and the states that it uses. Tells whether the compiler runs.
    """
    if not (engine == "native" or (engine == "auto" and work > COMPILING)):
        return False
    from .native.library import LIBRARY

    automata = [automaton for start in starts if (automaton := automaton_for(*start))]
    for automaton in automata:
        _compiling_of(automaton).is_repaid = True
    return bool(automata) and LIBRARY.request(automata, "dead")
