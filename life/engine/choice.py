"""Which engine runs a board.

All engines give the same cells, so the choice is about speed alone. It is made by counting *work*,
never by timing. The unit is one generation of one square on `bits`. Each board knows its *cost*:
the work that a generation has lately taken it.

`auto` starts on `bits`, which needs no preparation. It adds up the work for each rule, done and
about to come. Once that is more than loading takes, it looks for machine code in the cache. Once it
is more than compiling takes, it waits for the compiler. If that fails, the run stays on `bits`.

A kind that can have no circuit gets one of the `lookup_boards`. If a lookup won't do either, which
may show only in mid-run, the run goes on from its latest board on `objects`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from life.kinds import Alphabet
from life.kinds.table import is_fixed
from life.plumbing import cached
from life.space import Edges, Region

from .automaton import Automaton, automaton_for, renumbering
from .bits import BitsBoard
from .board import Board, NoTableError, cost_on_bits

if TYPE_CHECKING:
    from .kernels import Kernels
    from .lookup import Lookup

Engine = Literal["auto", "objects", "bits", "native"]

LOADING = 4e7  # the work that repays loading machine code from the cache
COMPILING = 4e8  # the work that repays compiling it
USUAL_RUN = 2000  # generations to expect of a run that may soon repeat or calm down
TALL = 750_000  # rows; a taller board is narrow, and padding its rows to vectors wastes memory


class Workload:
    """The work that all the runs of one rule have done, and are expected to do."""

    done = 0.0
    expected = 0.0  # the most that the total has been expected to reach


@cached
def _workload_of(_automaton: Automaton) -> Workload:
    return Workload()


def kernels_for(automaton: Automaton, edges: Edges, engine: Engine, ahead: float) -> Kernels | None:
    """Machine code for a rule, if the engine demands it or the work repays it."""
    workload = _workload_of(automaton)
    workload.expected = max(workload.expected, workload.done + ahead)
    # A job that would gain nothing stays on `bits`, however much other runs of the rule have done.
    is_repaid = ahead > 0 and workload.expected > LOADING
    if not (engine == "native" or (engine == "auto" and is_repaid)):
        return None
    from .native.library import LIBRARY
    from .native.unit import unit_for

    unit = unit_for(automaton, edges)
    if engine == "native":
        return LIBRARY.required(unit)
    if workload.expected > COMPILING:
        return LIBRARY.optional(unit)
    return LIBRARY.precompiled(unit)


def work_ahead(squares: int, steps: int, frames: int = 0) -> float:
    """The work that machine code would save in stepping a bounded board and printing its frames."""
    if squares < 1000 and steps < BitsBoard.stride:
        return 0  # calling machine code would cost more than it saves
    # Printing a square in Python is about ten times the work of stepping it.
    return cost_on_bits(squares) * min(steps, USUAL_RUN) + 10 * squares * min(frames, USUAL_RUN)


class Choice:
    """Chooses the boards of one run that has edges."""

    _automaton: Automaton  # unless the engine is `objects`, or there is a lookup
    _lookup: Lookup | None = None

    def __init__(self, engine: Engine, is_proof: bool) -> None:
        self._engine, self._is_proof = engine, is_proof

    def start(self, alphabet: Alphabet, region: Region, edges: Edges) -> Board:
        """The board for generation 0."""
        if self._engine == "objects":
            return self._objects_board(alphabet, region, edges)
        if automaton := automaton_for(alphabet, region.counts()):
            self._automaton, self._is_fixed = automaton, is_fixed(alphabet)
            self._first_alphabet, self._first_states = alphabet, set(region.counts())
            return self._first_board(region.renumbered(renumbering(alphabet, automaton)), edges)
        from .lookup import lookup_for
        from .lookup_boards import lookup_board, why_no_lookup

        if cause := why_no_lookup(alphabet):
            return self._objects_board(alphabet, region, edges, cause)
        self._lookup = lookup_for(alphabet)
        return lookup_board(self._lookup, region, edges, self._engine)

    def late_doubt(self) -> str:
        """The doubt about the cells that has come up during the run, if any."""
        return self._lookup.doubt if self._lookup else ""

    def is_outdated(self) -> bool:
        """Whether the user has changed the rule since the table was made."""
        if self._engine == "objects":
            return False
        if self._lookup:
            return self._lookup.is_outdated()
        if self._is_fixed:
            return False
        return automaton_for(self._first_alphabet, self._first_states) is not self._automaton

    def expect(self, board: Board, steps: int, frames: int = 0) -> Kernels | None:
        """Take note of the work to come. Gives machine code if that work repays it."""
        if self._engine == "objects" or self._lookup:
            return None
        ahead = self._work_ahead(board, steps, frames)
        return kernels_for(self._automaton, board.edges, self._engine, ahead)

    def step(self, board: Board, most: int) -> tuple[Board, int]:
        """Take a batch of generations on the board that suits them. Gives it, and their number."""
        if self._engine == "objects":
            return board.after(1), 1
        if self._lookup:
            return self._lookup_step(board, most, self._lookup)
        if kernels := board.kernels or self.expect(board, most):
            return self._native_step(board, most, kernels)
        steps = min(most, board.stride)
        board = board.after(steps)
        _workload_of(self._automaton).done += board.cost * steps
        return board, steps

    def _objects_board(
        self, alphabet: Alphabet, region: Region, edges: Edges, cause: str = ""
    ) -> Board:
        from .objects import ObjectsBoard

        if self._engine in ("bits", "native"):
            raise ValueError(
                f"{alphabet.kind.__name__} {cause}, so the {self._engine} engine cannot make a "
                f"table of it: use auto or objects"
            )
        board = ObjectsBoard.of(alphabet, region, edges)
        self._engine = "objects"
        return board

    def _lookup_step(self, board: Board, most: int, lookup: Lookup) -> tuple[Board, int]:
        if not (cause := lookup.doubt):  # which another run of these cells may have found
            steps = min(most, board.stride)
            try:
                return board.after(steps), steps
            except NoTableError as error:
                cause = str(error)
        if lookup.doubt and self._is_proof:
            raise NoTableError(cause)
        return self.step(self._objects_board(board.alphabet, board.region(), board.edges, cause), 1)

    def _work_ahead(self, board: Board, steps: int, frames: int) -> float:
        return work_ahead(board.bounds().area, steps, frames)

    def _first_board(self, region: Region, edges: Edges) -> Board:
        if region.bounds.rows >= TALL:
            self._engine = "bits"
        ahead = work_ahead(region.bounds.area, steps=1)
        if kernels := kernels_for(self._automaton, edges, self._engine, ahead):
            return self._native_board(kernels, region, edges)
        return BitsBoard(self._automaton, region, edges)

    def _native_step(self, board: Board, most: int, kernels: Kernels) -> tuple[Board, int]:
        if not board.kernels:
            board = self._native_board(kernels, board.region(), board.edges)
        steps = min(most, board.stride)
        return board.after(steps), steps

    def _native_board(self, kernels: Kernels, region: Region, edges: Edges) -> Board:
        from .native.board import NativeBoard

        return NativeBoard(kernels, self._automaton, region, edges)
