"""The flags that choose a board, which `pattern`, `run` and `watch` share."""

from argparse import Namespace
from collections.abc import Iterable
from typing import get_args

from life.cells.conway import ConwayCell
from life.cli.options import Parser
from life.cli.streams import say
from life.cli.values import add_seed, real, whole
from life.course.scanner import MAX_NUMBER
from life.patterns.library import find_pattern
from life.patterns.pattern import Pattern
from life.patterns.placing import CLASSROOM, on_board
from life.patterns.soup import DENSITY, soup
from life.space.box import Edges

SOURCE = "NAME|FILE|random"


def add_board(parser: Parser, fills_window: bool = False) -> None:
    """Add the flags."""
    parser.add_cell()
    size = whole(-MAX_NUMBER if fills_window else 1)
    extra = "; 0 or less fills the terminal" if fills_window else ""
    parser.add_argument("--height", type=size, metavar="ROWS", help=f"the board's rows{extra}")
    parser.add_argument("--width", type=size, metavar="COLUMNS", help=f"its columns{extra}")
    parser.add_argument(
        "--edges", choices=get_args(Edges), help="nothing lives beyond them, a torus, or no edges"
    )
    parser.add_argument(
        "--density",
        type=real(0, 1),
        default=DENSITY,
        metavar="D",
        help="the share of a random board that lives (default: %(default)s)",
    )
    add_seed(parser)


def add_output(parser: Parser, extensions: Iterable[str]) -> None:
    """Add `-o`, which gives None for stdout."""
    parser.add_argument(
        "-o",
        "--output",
        type=lambda path: None if path == "-" else path,
        metavar="FILE",
        help=", ".join(extensions),
    )


def chosen_pattern(arguments: Namespace) -> Pattern:
    """The pattern that the flags name."""
    if arguments.source != "random":
        return find_pattern(arguments.source, arguments.cell)
    rows, columns = arguments.height or CLASSROOM.rows, arguments.width or CLASSROOM.columns
    return soup(arguments.cell or ConwayCell, rows, columns, arguments.density, arguments.seed)


def on_chosen_board(arguments: Namespace, pattern: Pattern) -> Pattern:
    """The pattern on the board that the flags describe."""
    try:
        pattern = on_board(pattern, arguments.height, arguments.width, arguments.edges)
    except ValueError as error:
        name = "<stdin>" if arguments.source == "-" else arguments.source
        raise ValueError(f"{name}: {error}") from None
    for note in pattern.notes:
        say(note)
    return pattern


def announce(arguments: Namespace, pattern: Pattern) -> None:
    """Say which rule, size and edges were chosen, and how to get a random board again."""
    say(f"{pattern}, --seed {arguments.seed}" if arguments.source == "random" else str(pattern))
