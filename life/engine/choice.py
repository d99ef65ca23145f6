"""Which engine runs a board. No other module decides that.

`auto` starts on `bits`, which needs no compiling. Once the work for a rule adds up to more than
compiling costs, it starts the compiler, goes on stepping, and moves over when the code is ready.
It never waits, so a compiler that is missing, fails or hangs costs nothing but the speed.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal
from weakref import WeakKeyDictionary

from life.engine.automaton import MAX_STATES, Automaton, automaton_for
from life.engine.bits import BitsBoard
from life.engine.board import Board
from life.kinds.alphabet import Alphabet
from life.space.box import Edges
from life.space.region import Region

if TYPE_CHECKING:
    from life.engine.native.kernels import Kernels
    from life.engine.shapes import Shapes

Engine = Literal["auto", "objects", "bits", "native"]

COMPILING = 0.12  # seconds on `bits` that repay starting the compiler
HORIZON = 2000  # generations to expect of a run that may soon repeat

_spent: WeakKeyDictionary[Automaton, float] = WeakKeyDictionary()  # seconds, over all its runs


class Choice:
    """Chooses the boards of one run."""

    def __init__(self, alphabet: Alphabet, region: Region, engine: Engine) -> None:
        self._engine = engine
        self._automaton = None if engine == "objects" else automaton_for(alphabet, region.counts())
        self._shapes: Shapes | None = None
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
        region = region.renumbered(alphabet.states_in(automaton.alphabet))
        kernels = self._kernels(automaton, edges, 0)
        if edges == "open":
            from life.engine.shapes import Shapes

            self._shapes = Shapes(automaton)
            return self._shapes.first(region)
        return _bounded(automaton, region, edges, kernels)

    def best_board(self, board: Board, number: int, steps: int, frames: int) -> Board:
        """The same cells on the board that suits the coming steps and frames best."""
        automaton = self._automaton
        if not automaton:
            return board
        soon = min(steps, HORIZON + number)
        if self._shapes:
            kernels = self._kernels(automaton, "open", self._shapes.seconds_ahead(board, soon))
            board, self._shapes = self._shapes.best(board, number, steps, kernels)
        elif not board.native:
            ahead = seconds_saved(board.bounds().area, soon, frames)
            kernels = self._kernels(automaton, board.edges, ahead)
            if kernels and kernels.suit(board.bounds()):
                return _bounded(automaton, board.region(), board.edges, kernels)
        return board

    def note(self, seconds: float) -> None:
        """Take in how long some steps took."""
        if self._automaton:
            _spent[self._automaton] = _spent.get(self._automaton, 0) + seconds

    def _kernels(self, automaton: Automaton, edges: Edges, ahead: float) -> Kernels | None:
        repays = self._engine == "auto" and _spent.get(automaton, 0) + ahead > COMPILING
        if not repays and self._engine != "native":
            return None
        from life.engine.native.library import kernels_for

        return kernels_for(automaton, edges, wait=self._engine == "native")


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
        repays = self._engine == "native" or (self._engine == "auto" and self._seconds > COMPILING)
        if not repays or all(self._starts.values()):
            return
        from life.engine.native.library import request

        automata = [each for start in self._starts if (each := automaton_for(*start))]
        self._starts = dict.fromkeys(self._starts, True)
        _spent.update(dict.fromkeys(automata, self._seconds))
        self.compiles = bool(automata) and request(automata, "dead")


def why_slow() -> str | None:
    """Why the native engine could not be had, if it was wanted, and what to do about that."""
    from life.engine.native.library import advice

    return advice()


def seconds_saved(squares: int, steps: int, frames: int = 0) -> float:
    """Roughly how much longer a run takes on `bits` than on `native`."""
    return steps * (1e-6 + squares * 3e-10) + frames * squares * 3e-9


def _bounded(automaton: Automaton, region: Region, edges: Edges, kernels: Kernels | None) -> Board:
    if kernels and kernels.suit(region.bounds):
        from life.engine.native.board import NativeBoard

        return NativeBoard(kernels, automaton, region, region.bounds, edges)
    return BitsBoard(automaton, region, region.bounds, edges)
