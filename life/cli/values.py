"""The numbers that flags take, each refused in words when it is wrong."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable

from life.cli.options import Parser
from life.course.scanner import MAX_NUMBER
from life.plumbing.seeds import fresh_seed

MAX_GENERATIONS = 10**50
_SHORT_NAMES: dict[float, str] = {
    MAX_NUMBER: "10^18",
    -MAX_NUMBER: "-10^18",
    MAX_GENERATIONS: "1e50",  # as it may be typed: cmd.exe would make 1050 of 10^50
}


def whole(least: int, most: int = MAX_NUMBER) -> Callable[[str], int]:
    """The type of a flag that takes a whole number."""
    return lambda text: int(_within(int, "a whole number", least, most, text))


def generations(least: int) -> Callable[[str], int]:
    """The type of a flag that counts generations, which may be a great many."""
    name = 'a whole number, such as 1,000,000, 1e6 or "2^20",'
    return lambda text: int(_within(_large_number, name, least, MAX_GENERATIONS, text))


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


def _large_number(text: str) -> int:
    """Exactly, with no float on the way. Exponents are short, so that nothing takes long."""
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
    try:
        if least <= (value := read(text)) <= most:
            return value
    except ValueError:
        pass
    span = f"{_SHORT_NAMES.get(least, least)} to {_SHORT_NAMES.get(most, most)}"
    raise ArgumentTypeError(f"expected {name} from {span}, but found {text[:40]!r}")
