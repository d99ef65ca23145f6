"""Which engine runs a board."""

from collections.abc import Callable
from functools import cache, partial
from typing import Literal

from life.engine.automaton import MAX_STATES, Automaton, tabulate
from life.engine.bits import BitsBoard
from life.engine.board import Board, Layout

Engine = Literal["auto", "objects", "bits", "native"]
Edges = Literal["dead", "wrap", "open"]

LOADING = 0.15  # seconds to load the compiler and compile one kind
HORIZON = 2000  # generations to expect of a run that may soon repeat


def automaton_for(layout: Layout) -> Automaton | None:
    """The table for a layout. Most use only what their first two cells lead to: a smaller one."""
    cells = tuple(layout.legend.values())
    small = tabulate(cells[:2])
    if small and any(
        cell not in small.codes and key in layout.sheet.squares
        for key, cell in layout.legend.items()
    ):
        return tabulate(cells)
    return small


def build(layout: Layout, automaton: Automaton | None, edges: Edges, engine: Engine) -> Board:
    """A board on the given engine. `auto` starts on the best one that needs no loading."""
    make: Callable[[Layout], Board]
    if engine == "objects" or (engine == "auto" and not automaton):
        from life.engine.objects import ObjectsBoard

        make = partial(ObjectsBoard, edges == "wrap")
    elif not automaton:
        raise ValueError(
            f"these cells have over {MAX_STATES} live or dead states, "
            f"too many for the {engine} engine: use auto or objects"
        )
    elif engine == "native":
        if not native_installed():
            raise ImportError(
                "the native engine needs llvmlite 0.45 or later: "
                "run pip install '.[fast]' in Life's folder"
            )
        from life.engine.native import native_board

        make = partial(native_board, automaton, edges == "wrap")
    else:
        make = partial(BitsBoard, automaton, edges == "wrap")
    if edges == "open":
        from life.engine.unbounded import OpenBoard

        return OpenBoard(make, layout)
    return make(layout)


def seconds_on_bits(cells: int, steps: int, frames: int = 0) -> float:
    """Roughly how long a run takes without the compiler."""
    return steps * (2e-6 + cells * 3e-10) + frames * cells * 3e-9


def repays_loading(seconds: float) -> bool:
    """Whether to give the compiler a job of this length."""
    return seconds > LOADING and native_installed()


@cache
def native_installed() -> bool:
    """Whether llvmlite is there, and new enough: Numba may have brought an old one."""
    try:
        import llvmlite
    except ImportError:
        return False
    return [int(part) for part in llvmlite.__version__.split(".")[:2]] >= [0, 45]
