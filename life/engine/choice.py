"""Which engine runs a board. No other module decides that."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, NamedTuple

from life.cells.handle import Kind
from life.engine.automaton import MAX_STATES, Automaton, automaton_for
from life.engine.bits import BitsBoard
from life.engine.board import Board
from life.engine.packed import PackedBoard
from life.kinds.alphabet import Alphabet, alphabet_of
from life.space.box import Box, Edges
from life.space.region import Region

Engine = Literal["auto", "objects", "bits", "native"]

LOADING = 0.15  # seconds to load the compiler and compile one kind
HORIZON = 2000  # generations to expect of a run that may soon repeat


class Job(NamedTuple):
    """Work that is about to be done on a bounded board."""

    kind: Kind
    squares: int
    steps: int
    frames: int


class Choice:
    """The boards of one run. `auto` starts on one that needs no loading, and may move on."""

    def __init__(self, alphabet: Alphabet, region: Region, engine: Engine) -> None:
        self._engine = engine
        self._automaton = None if engine == "objects" else automaton_for(alphabet, region.counts())
        if engine in ("bits", "native") and not self._automaton:
            raise ValueError(
                f"these cells have over {MAX_STATES} live or dead states, "
                f"too many for the {engine} engine: use auto or objects"
            )

    def first_board(self, alphabet: Alphabet, region: Region, edges: Edges) -> Board:
        """The board for generation 0."""
        if edges == "open":
            alphabet.check_background()
        if not self._automaton:
            from life.engine.objects import ObjectsBoard

            return ObjectsBoard.of(alphabet, region, edges)
        region = region.renumbered(alphabet.states_in(self._automaton.alphabet))
        return _board(self._automaton, region, edges, self._engine == "native")

    def best_board(self, board: Board, number: int, steps: int, frames: int) -> Board:
        """The same cells on the native engine, if that is allowed and the coming work repays it."""
        if self._engine != "auto" or not self._automaton or board.stride != BitsBoard.stride:
            return board
        if _repays_loading(
            _seconds_on_bits(board.bounds().area, min(steps, HORIZON + number), frames)
        ):
            return _board(self._automaton, board.region(), board.edges, native=True)
        return board


def engine_for_batch(jobs: Iterable[Job], engine: Engine) -> Engine:
    """Many small jobs may repay loading the native engine, though none does alone."""
    if engine != "auto":
        return engine
    seconds, kinds = 0.0, set()
    for kind, squares, steps, frames in jobs:
        seconds += _seconds_on_bits(squares, min(steps, HORIZON), min(frames, HORIZON))
        kinds.add(kind)
    if not _repays_loading(seconds):
        return "auto"
    alphabets = [alphabet_of(kind) for kind in kinds]
    return "native" if all(automaton_for(a, range(len(a.cells))) for a in alphabets) else "auto"


def _board(automaton: Automaton, region: Region, edges: Edges, native: bool) -> Board:
    packed = _native_class(region.bounds) if native else BitsBoard
    if edges == "open":
        from life.engine.growing import GrowingBoard

        return GrowingBoard.of(automaton, region, packed)
    return packed.of(automaton, region, region.bounds, edges)


def _native_class(box: Box) -> type[PackedBoard[Any]]:
    if not native_installed():
        raise ImportError(
            "the native engine needs llvmlite 0.45 or later: "
            "run pip install '.[fast]' in Life's folder"
        )
    from life.engine.native.board import NativeBoard

    return NativeBoard if NativeBoard.suits(box) else BitsBoard


def _seconds_on_bits(squares: int, steps: int, frames: int) -> float:
    return steps * (2e-6 + squares * 3e-10) + frames * squares * 3e-9


def _repays_loading(seconds: float) -> bool:
    return seconds > LOADING and native_installed()


@cache
def native_installed() -> bool:
    """Whether llvmlite is there, and new enough: Numba may have brought an old one."""
    try:
        import llvmlite
    except ImportError:
        return False
    return [int(part) for part in llvmlite.__version__.split(".")[:2]] >= [0, 45]
