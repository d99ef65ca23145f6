"""The flags that several commands share: numbers, the choice of a board, and pictures."""

import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import get_args

from life.cells import ConwayCell
from life.conversions import timeline_of
from life.course.scanner import MAX_NUMBER
from life.engine import Timeline
from life.patterns import Credits, Pattern
from life.patterns.library import find_pattern
from life.patterns.placing import CLASSROOM, on_board
from life.patterns.soup import DENSITY, fresh_seed, soup
from life.pictures.framing import Framing
from life.space import Edges

from .options import Parser
from .streams import say

MAX_GENERATIONS = 10**50
_SHORT_NAMES: dict[float, str] = {
    MAX_NUMBER: "10^18",
    -MAX_NUMBER: "-10^18",
    MAX_GENERATIONS: "1e50",  # as it may be typed: cmd.exe would make 1050 of 10^50
}

SOURCE = "NAME|FILE|random"


def whole(least: int, most: int = MAX_NUMBER) -> Callable[[str], float]:
    """The type of a flag that takes a whole number."""
    return partial(_within, int, "a whole number", least, most)


def generations(least: int) -> Callable[[str], float]:
    """The type of a flag that counts generations, which may be a great many."""
    name = 'a whole number, such as 1,000,000, 1e6 or "2^20",'
    return partial(_within, _large_number, name, least, MAX_GENERATIONS)


def real(least: float, most: float) -> Callable[[str], float]:
    """The type of a flag that takes any number."""
    return partial(_within, float, "a number", least, most)


def add_seed(parser: Parser) -> None:
    """Add `--seed`, which is drawn afresh unless it is given."""
    parser.add_argument(
        "--seed",
        type=whole(0),
        default=fresh_seed(),
        metavar="S",
        help="the same seed gives the same random cells",
    )


def add_format(parser: Parser) -> None:
    """Add the `--format` of generated cases."""
    parser.add_argument(
        "--format",
        choices=("coordinates", "grid"),
        default="coordinates",
        help="of generated cases (default: %(default)s)",
    )


def _large_number(text: str) -> int:
    """Parse 1,000, 1e6 or 2^20 exactly, with no float. Exponents are short, so this is quick."""
    text = text.strip().lower()
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
        return int(text.replace(",", ""))
    if power := re.fullmatch(r"(\d{1,51})(?:\^|\*\*)(\d{1,3})", text):
        return int(int(power[1]) ** int(power[2]))
    if scientific := re.fullmatch(r"(\d+)(?:\.(\d+))?e\+?(\d{1,3})", text):
        units, decimals, exponent = scientific.groups("")
        number, rest = divmod(int(units + decimals) * 10 ** int(exponent), 10 ** len(decimals))
        if not rest:
            return int(number)
    return int(text)


def _within(read: Callable[[str], float], name: str, least: float, most: float, text: str) -> float:
    with suppress(ValueError):
        if least <= (value := read(text)) <= most:
            return value
    span = f"{_SHORT_NAMES.get(least, least)} to {_SHORT_NAMES.get(most, most)}"
    raise ArgumentTypeError(f"expected {name} from {span}, but found {text[:40]!r}")


def add_board(parser: Parser, fills_window: bool = False) -> None:
    """Add the flags that choose a board: its cell, size and edges, and how a random one is made."""
    parser.add_cell()
    parser.add_argument("--rules", metavar="FOLDER", help="where else to seek a rule's .rule file")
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
    """Add `-o`, which gives None for stdout, and `--lossy`."""
    parser.add_argument(
        "-o",
        "--output",
        type=lambda path: None if path == "-" else path,
        metavar="FILE",
        help=", ".join(extensions),
    )
    parser.add_argument(
        "--lossy", action="store_true", help="save even if the format cannot hold everything"
    )


def chosen_pattern(arguments: Namespace) -> Pattern:
    """The pattern that the flags name."""
    if arguments.source != "random":
        return find_pattern(arguments.source, arguments.cell, arguments.rules)
    rows, columns = arguments.height or CLASSROOM.rows, arguments.width or CLASSROOM.columns
    return soup(arguments.cell or ConwayCell, rows, columns, arguments.density, arguments.seed)


def on_chosen_board(arguments: Namespace, pattern: Pattern) -> Pattern:
    """The pattern on the board that the flags describe."""
    try:
        pattern = on_board(pattern, arguments.height, arguments.width, arguments.edges)
    except ValueError as error:
        name = "<stdin>" if arguments.source == "-" else arguments.source
        raise ValueError(f"{name}: {error}") from None
    say(*pattern.notes)
    return pattern


def chosen_start(arguments: Namespace) -> tuple[Timeline, Credits]:
    """A run of the pattern on its board, announced, and the pattern's credits."""
    pattern = on_chosen_board(arguments, chosen_pattern(arguments))
    timeline = timeline_of(pattern, arguments.engine)
    announce(arguments, pattern)
    return timeline, pattern.credits


def announce(arguments: Namespace, pattern: Pattern) -> None:
    """Say which rule, size and edges were chosen, and how to get a random board again."""
    say(f"{pattern}, --seed {arguments.seed}" if arguments.source == "random" else str(pattern))


def add_framing(parser: Parser) -> None:
    """Add `--scale` and `--view`."""
    parser.add_argument(
        "--scale", type=whole(1, 1000), metavar="PIXELS", help="across a cell of a picture"
    )
    parser.add_argument(
        "--view",
        metavar="AREA",
        help="crop a picture to ROWSxCOLUMNS around the start, or to ROWSxCOLUMNS@TOP,LEFT; "
        "`all` keeps escaping gliders in a GIF",
    )


def chosen_framing(arguments: Namespace, *extensions: str) -> Framing:
    """What the flags ask for. They are refused unless `-o` has one of these extensions."""
    for flag in ("scale", "view"):
        needs_output(arguments, flag, *extensions)
    return Framing(arguments.scale, arguments.view)


def needs_output(arguments: Namespace, flag: str, *extensions: str) -> None:
    """Refuse a flag that would have no effect, since `-o` names no file of the right kind."""
    path = arguments.output or ""
    if getattr(arguments, flag) is not None and not path.lower().endswith(extensions):
        raise ValueError(f"--{flag} needs -o with a {' or a '.join(extensions)} file")
