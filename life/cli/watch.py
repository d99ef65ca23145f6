"""View a board in the terminal. The keys are shown on screen; q or Ctrl-C leaves.

examples:
  life watch                                   a random board that fills the window
  life watch gosper-gun --refresh 30
  life watch --cell brians-brain --height 90 --width 160
  life watch r-pentomino --auto false          a generation for each key press
"""

import os
from argparse import Namespace
from contextlib import suppress

from life.space import Size
from life.terminal import plain, screen
from life.terminal.camera import cells_in
from life.terminal.simulation import Settings
from life.terminal.viewer import Viewer, board_area

from .flags import SOURCE, add_board, announce, chosen_pattern, generations, on_chosen_board, whole
from .options import Parser
from .streams import say


def configure(parser: Parser) -> None:
    parser.add_argument(
        "source", nargs="?", default="random", metavar=SOURCE, help="default: random"
    )
    add_board(parser, fills_window=True)
    parser.add_argument(
        "--refresh",
        type=whole(0, 86_400_000),
        default=Settings().refresh,
        metavar="MS",
        help="the least time between frames, in milliseconds (default: %(default)s)",
    )
    parser.add_argument(
        "--auto",
        type=str.lower,
        choices=("true", "false"),
        default="true",
        help="with false, each key press advances one generation",
    )
    parser.add_argument(
        "--generations", type=generations(0), metavar="N", help="exit after so many generations"
    )
    parser.add_argument(
        "--until-stable", action="store_true", help="exit once the board has died or repeats"
    )
    parser.add_engine()


def run(arguments: Namespace) -> int:
    on_screen = screen.available()
    viewer = _viewer(arguments, screen.window_size() if on_screen else None)
    if on_screen and not os.isatty(0) and (viewer.settings.auto or arguments.source == "-"):
        with suppress(OSError):  # stdin has no keys to give, but the terminal has
            os.dup2(os.open("/dev/tty", os.O_RDONLY), 0)
    ending = None
    with suppress(KeyboardInterrupt):
        if on_screen and (viewer.settings.auto or screen.has_keyboard()):
            ending = screen.show(viewer)
        else:
            announce(arguments, viewer.simulation.pattern)
            plain.show(viewer)
    say(viewer.simulation.summary())
    return screen.status_after(ending)


def _viewer(arguments: Namespace, window: Size | None) -> Viewer:
    random = arguments.source == "random"
    pattern = None if random else chosen_pattern(arguments)
    sized = arguments.height is not None or arguments.width is not None
    bounded = sized or arguments.edges in ("dead", "wrap")
    needs_size = not pattern or (bounded and pattern.edges == "open")
    full = cells_in(board_area(window)) if window else plain.WINDOW
    arguments.height = _side(arguments.height, full.rows, needs_size)
    arguments.width = _side(arguments.width, full.columns, needs_size)
    pattern = on_chosen_board(arguments, pattern or chosen_pattern(arguments))
    settings = Settings(
        arguments.refresh,
        arguments.auto == "true",
        arguments.generations,
        arguments.until_stable,
        arguments.density,
        arguments.engine,
    )
    return Viewer(pattern, settings, window or plain.WINDOW, arguments.seed if random else None)


def _side(given: int | None, full: int, needed: bool) -> int | None:
    """A side that is 0 or less, or needed and not given, fills the window."""
    if given is None:
        return full if needed else None
    return given if given > 0 else full
