"""The numbers that flags take, each refused in words when it is wrong."""

from argparse import ArgumentTypeError
from collections.abc import Callable

from life.cli.options import Parser
from life.course.scanner import MAX_NUMBER
from life.plumbing.seeds import fresh_seed


def whole(least: int, most: int = MAX_NUMBER) -> Callable[[str], int]:
    """The type of a flag that takes a whole number."""
    return lambda text: int(_within(int, "a whole number", least, most, text))


def real(least: float, most: float) -> Callable[[str], float]:
    """The type of a flag that takes any number."""
    return lambda text: _within(float, "a number", least, most, text)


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


def _within(read: Callable[[str], float], name: str, least: float, most: float, text: str) -> float:
    try:
        if least <= (value := read(text)) <= most:
            return value
    except ValueError:
        pass
    span = f"{least} to {most}".replace(str(MAX_NUMBER), "10^18")
    raise ArgumentTypeError(f"expected {name} from {span}, but found {text[:40]!r}")
