"""The colors of cells, which pictures and the terminal share. An *ink* is a color's number.

Every kind has the `COLORS`, and after them any that its cells give themselves.
"""

import re
from functools import partial
from math import dist

from life.cells import AnyCell, SeedsCell
from life.kinds import Alphabet
from life.kinds.rules import rule_of
from life.plumbing import cached

Colors = tuple[tuple[int, ...], ...]
COLORS: list[tuple[int, ...]] = []


def _inks(colors: str) -> range:
    """Add colors, given in hexadecimal, and return their inks."""
    first = len(COLORS)
    COLORS.extend(tuple(bytes.fromhex(color)) for color in colors.split())
    return range(first, len(COLORS))


(BACKGROUND,) = _inks("10141c")
(FAINT,) = _inks("1b2a26")  # dead, and of another kind than the background
(LINE,) = _inks("1c2230")  # between cells
(OUTSIDE,) = _inks("05070a")  # beyond the board's edges
(GLOW,) = _inks("1f4a3a")  # around the dots of a sparse picture
(DEAD,) = _inks("5a6478")  # dead, with a symbol of its own
FADING = _inks(  # dying, from the last gasp up to the first
    "241f3a 2a2144 30234e 372558 3e2862 452a6d 4b2d78 513183 "
    "55368f 583c9b 5943a8 584bb5 5554c2 505ecf 4869dc 3d74e8"
)
(ALIVE,) = _inks("5fe08b")
(SPARK,) = _inks("ffa245")  # alive, under a rule in which nothing survives
(FIRING,) = _inks("eaf7ff")  # alive, among dying cells
_AGES = _inks("fff3a3 ffd84d ffb02e ff8534 ff5c4d f0437c d23fb0 a94fe0 7f6bf5 5c8dff 4fb7ff")
AGES = dict(zip("0123456789+", _AGES, strict=True))  # by the symbol that prints the age
_SPARE = _inks("ff7eb6 4dd0e1 ffd166 b39dff 9ccc65 ff9e64")  # alive, with any other symbol
(CURSOR,) = _inks("ff4d6d")
TRANSPARENT = len(COLORS)
OWN_DEAD, OWN_LIVE = range(TRANSPARENT + 1, 150), range(150, 256)


class Palette:
    """The colors of one kind. A hidden state's may turn up late, so each gets its ink then."""

    def __init__(self, _named: Alphabet, background: bytes | None) -> None:
        self.colors = (tuple(background or COLORS[BACKGROUND]), *COLORS[1:])
        self._own: dict[bool, dict[bytes, int]] = {False: {}, True: {}}  # of the dead and the live

    def ink(self, color: bytes, alive: bool) -> int:
        """The ink for a color. Once all inks are taken, a new color gets that of the closest."""
        taken, inks = self._own[alive], OWN_LIVE if alive else OWN_DEAD
        if color not in taken and len(taken) < len(inks):
            colors = [*self.colors, *[COLORS[BACKGROUND]] * (256 - len(self.colors))]
            taken[color] = ink = inks[len(taken)]
            colors[ink] = tuple(color)
            self.colors = tuple(colors)
        if color not in taken:
            color = min(taken, key=partial(dist, color))
        return taken[color]


def colors_of(alphabet: Alphabet) -> Colors:
    """The color of each ink that this alphabet has, or an earlier one of its kind."""
    inks_of(alphabet)  # adds any new colors to the palette
    named = alphabet.named
    return _palette(named, _own_colors(named)[0]).colors


_palette = cached(Palette)


def inks_of(alphabet: Alphabet, zoom: int = 0) -> list[int]:
    """The ink of each state. Where several squares share a dot, a faint one must hide no other."""
    named = alphabet.named
    background, inks = _own_colors(named)[0], []
    for symbol, alive, color in zip(
        alphabet.symbols, alphabet.alive, _own_colors(alphabet), strict=True
    ):
        ink = _live_ink(symbol, named) if alive else _dead_ink(symbol, named, zoom)
        if color and (alive or color != background):
            ink = _palette(named, background).ink(color, alive)
        elif color:
            ink = BACKGROUND
        inks.append(ink)
    return inks


def _dead_ink(symbol: str, named: Alphabet, zoom: int) -> int:
    if symbol == named.symbols[0]:
        return BACKGROUND
    if symbol in (dying := _dying_symbols(named)):
        return FADING[-1 - dying.index(symbol) * len(FADING) // len(dying)]
    if symbol in ".-":
        return BACKGROUND if zoom else FAINT
    return DEAD


def _dying_symbols(named: Alphabet) -> str:
    """In a kind with one way to live, any further states are the stages of dying, in order."""
    return "" if any(named.alive[2:]) else named.symbols[2:]


def _live_ink(symbol: str, named: Alphabet) -> int:
    if symbol != "*":
        return AGES.get(symbol, _SPARE[ord(symbol) % len(_SPARE)])
    if _dying_symbols(named):
        return FIRING
    return SPARK if rule_of(named.kind) == rule_of(SeedsCell) else ALIVE


def _own_colors(alphabet: Alphabet) -> list[bytes | None]:
    """By state: the red, green and blue that the cell gives itself, if any."""
    return list(map(_own_color, alphabet.cells))


def _own_color(cell: AnyCell) -> bytes | None:
    color = cell.display_color()
    if color is None:
        return None
    if not (isinstance(color, str) and re.fullmatch("#[0-9A-Fa-f]{6}", color)):
        raise ValueError(f"{cell!r} must give a color such as '#ff8800', not {color!r}")
    return bytes.fromhex(color[1:])
