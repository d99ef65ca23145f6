"""The classroom game: choose a cell and a pattern from menus, and watch them evolve.

examples:
  life play
  life play > game.txt      prints up to 100 generations of each game
"""

from argparse import Namespace
from contextlib import suppress

from life.terminal import menu, plain, screen
from life.terminal.simulation import Settings
from life.terminal.viewer import Viewer

from .options import Parser
from .streams import say

# With no keyboard to leave it, a game has to end by itself.
UNATTENDED = Settings(refresh=0, generations=100, until_stable=True)


def configure(parser: Parser) -> None:
    """The menus ask for everything."""


def run(arguments: Namespace) -> int:
    print(menu.INTRODUCTION)
    with suppress(EOFError):
        while (status := _game()) is None and menu.wants_another():
            print()
        if status is not None:
            return status
    print("\nGoodbye!")
    return 0


def _game() -> int | None:
    """Play once. Gives an exit status if a signal ended the game."""
    pattern, seed = menu.choose_pattern(menu.choose_kind())
    say(*pattern.notes)
    if screen.available() and screen.has_keyboard():
        viewer = Viewer(pattern, Settings(), screen.window_size(), seed)
        if ending := screen.show(viewer):
            return screen.status_after(ending)
    else:
        print()
        viewer = Viewer(pattern, UNATTENDED, plain.WINDOW, seed)
        plain.show(viewer)
    print(f"\nEnded at {viewer.simulation.summary()}")
    return None
