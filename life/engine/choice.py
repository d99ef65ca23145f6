"""Which engine runs a board. No other module decides that.

`auto` starts on `bits`, which needs no compiling. Once the work for a rule adds up to more than
compiling costs, it starts the compiler, goes on stepping, and moves over when the code is ready.
So a compiler that is missing, fails or hangs costs nothing but the speed.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from life.engine.automaton import MAX_STATES, Automaton, automaton_for, renumbering
from life.engine.bits import BitsBoard
from life.engine.board import Board
from life.kinds.alphabet import Alphabet
from life.plumbing.copies import twin_of
from life.space.box import Edges
from life.space.region import Region

if TYPE_CHECKING:
    from life.engine.native.kernels import Kernels
    from life.engine.shapes import Shapes

Engine = Literal["auto", "objects", "bits", "native"]

COMPILING = 0.12  # seconds on `bits` that repay starting the compiler
PATIENCE = 1.0  # seconds of the compiler's run that a slow tree may wait through
USUAL_RUN = 2000  # generations to expect of a run that may soon repeat


class Workload:
    """The seconds that the native engine would have saved, or will, in all the runs of one rule."""

    seconds = 0.0


@lru_cache(maxsize=256)
def _workload_of(_automaton: Automaton | None) -> Workload:
    return Workload()


class Choice:
    """Chooses the boards of one run."""

    def __init__(self, alphabet: Alphabet, region: Region, engine: Engine) -> None:
        self._engine = engine
        self._automaton = None if engine == "objects" else automaton_for(alphabet, region.counts())
        self._workload = _workload_of(self._automaton)
        self._shapes: Shapes | None = None  # only the open plane has several
        if engine in ("bits", "native") and not self._automaton:
            raise ValueError(
                f"these cells have over {MAX_STATES} live or dead states, "
                f"too many for the {engine} engine: use auto or objects"
            )

    def first_board(self, alphabet: Alphabet, region: Region, edges: Edges) -> Board:
        """The board for generation 0."""
        automaton = self._automaton
        if edges == "open":
            alphabet.check_background()
        if not automaton:
            from life.engine.objects import ObjectsBoard

            return ObjectsBoard.of(alphabet, region, edges)
        region = region.renumbered(renumbering(alphabet, automaton))
        if edges == "open":
            from life.engine.shapes import Shapes

            # Nothing needs the kernels yet, but `native` must fail now if it is going to.
            self._ask_for_kernels(automaton, edges, ahead=0)
            self._shapes = Shapes(automaton)
            return self._shapes.first(region)
        ahead = seconds_saved(region.bounds.area, steps=1)
        return _bounded(automaton, region, edges, self._ask_for_kernels(automaton, edges, ahead))

    def expect(self, board: Board, steps: int, frames: int) -> None:
        """Start the compiler now if a run that will be taken a frame at a time repays it."""
        if self._automaton and not self._shapes and not board.native:
            ahead = seconds_saved(board.bounds().area, steps, frames)
            self._ask_for_kernels(self._automaton, board.edges, ahead)

    def best_board(self, board: Board, number: int, steps: int) -> Board:
        """The same cells, on the board that suits the coming steps best."""
        automaton = self._automaton
        if automaton and self._shapes:
            ahead = self._shapes.seconds_ahead(board, steps)
            # A tree's batches double in length, and what it learns in Python is lost in the move.
            patience = PATIENCE if self._shapes.is_slow(board, steps) else 0
            kernels = self._ask_for_kernels(automaton, "open", ahead, patience)
            spent = self._shapes.spent
            board = self._shapes.best(board, number, steps, kernels)
            self._workload.seconds += self._shapes.spent - spent
        elif automaton and not board.native:
            box = board.bounds()
            ahead = seconds_saved(box.area, steps)
            kernels = self._ask_for_kernels(automaton, board.edges, ahead)
            if kernels and kernels.suit(box):
                return _bounded(automaton, board.region(), board.edges, kernels)
            if ahead:
                self._workload.seconds += seconds_saved(box.area, min(steps, board.stride))
        return board

    def copy(self) -> Choice:
        """For a copy of the run, which goes its own way."""
        return twin_of(self, _shapes=self._shapes and twin_of(self._shapes))

    def _ask_for_kernels(
        self, automaton: Automaton, edges: Edges, ahead: float, patience: float = 0
    ) -> Kernels | None:
        """Starts the compiler if that repays, given coming work that it shortens by `ahead`.

        Gives the kernels once they are ready.
        """
        # Work that gains nothing stays on `bits`, however much other runs of the rule have done.
        seconds = (self._workload.seconds + ahead) if ahead else 0
        if not _repays(self._engine, seconds):
            return None
        self._workload.seconds += ahead  # so that the kernels are looked for from now on
        from life.engine.native.library import kernels_if_ready, required_kernels

        if self._engine == "native":
            return required_kernels(automaton, edges)
        return kernels_if_ready(automaton, edges, patience)


class Batch:
    """Many bounded boards that are about to run. Together they may repay what none does alone."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._seconds = engine, 0.0
        self._starts: dict[tuple[Alphabet, tuple[int, ...]], bool] = {}  # whether it is prepared
        self.compiles = False

    def add(self, alphabet: Alphabet, used: tuple[int, ...], seconds: float) -> None:
        """Count in a board that starts with these states, and its `seconds_saved`."""
        self._seconds += seconds
        self._starts.setdefault((alphabet, used), False)

    def prepare(self) -> None:
        """Start one run of the compiler for all the boards so far, if they repay it."""
        if _repays(self._engine, self._seconds) and not all(self._starts.values()):
            automata = [each for start in self._starts if (each := automaton_for(*start))]
            self._starts = dict.fromkeys(self._starts, True)
            for automaton in automata:
                _workload_of(automaton).seconds += self._seconds
            from life.engine.native.library import request

            self.compiles = bool(automata) and request(automata, "dead")


def seconds_saved(squares: int, steps: int, frames: int = 0) -> float:
    """Roughly how much longer a run takes on `bits` than on `native`."""
    if squares < 1000 and steps < BitsBoard.stride:
        return 0  # calling machine code would cost more than it saves
    stepping = min(steps, USUAL_RUN) * (1e-6 + squares * 3e-10)
    printing = min(frames, USUAL_RUN) * squares * 3e-9
    return stepping + printing


def _repays(engine: Engine, seconds: float) -> bool:
    return engine == "native" or (engine == "auto" and seconds > COMPILING)


def _bounded(automaton: Automaton, region: Region, edges: Edges, kernels: Kernels | None) -> Board:
    if kernels and kernels.suit(region.bounds):
        from life.engine.native.board import NativeBoard

        return NativeBoard(kernels, automaton, region, region.bounds, edges)
    return BitsBoard(automaton, region, region.bounds, edges)
