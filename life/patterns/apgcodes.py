"""The codes by which Catagolue and lifelib know the objects of two-state rules."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from life.space import Square
from life.space.scatter import box_around

STRIP = 5  # the rows that one digit stands for
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_CODE = re.compile(r"x([spq])([0-9]{1,18})_((?:y[0-9a-z]|[0-9a-xz])++)")

NAMES = {
    "xs4_33": "block",
    "xs4_252": "tub",
    "xs5_253": "boat",
    "xs6_696": "beehive",
    "xs6_356": "ship",
    "xs6_25a4": "barge",
    "xs6_39c": "aircraft carrier",
    "xs6_bd": "snake",
    "xs7_2596": "loaf",
    "xs7_25ac": "long boat",
    "xs7_178c": "eater",
    "xs8_6996": "pond",
    "xs8_69ic": "mango",
    "xs8_25ak8": "long barge",
    "xs8_35ac": "long ship",
    "xs12_g8o653z11": "ship-tie",
    "xs14_g88m952z121": "half-bakery",
    "xs14_g88b96z123": "big S",
    "xs14_69bqic": "paperclip",
    "xp2_7": "blinker",
    "xp2_7e": "toad",
    "xp2_318c": "beacon",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
    "xp15_4r4z4r4": "pentadecathlon",
    "xq4_153": "glider",
    "xq4_6frc": "lightweight spaceship",
    "xq4_27dee6": "middleweight spaceship",
    "xq4_27deee6": "heavyweight spaceship",
}


def apgcode(phases: Sequence[Collection[Square]], moves: bool) -> str:
    """The code of an object, from its live squares in each generation of its true period."""
    if moves:
        prefix = f"xq{len(phases)}"
    elif len(phases) > 1:
        prefix = f"xp{len(phases)}"
    else:
        prefix = f"xs{len(phases[0])}"
    pictures = (_picture(view) for squares in phases for view in _orientations(squares))
    return f"{prefix}_{min(pictures, key=lambda picture: (len(picture), picture))}"


def squares_in(code: str) -> list[Square] | None:
    """The live squares of a code's picture, or None if the text is no code."""
    if not (match := _CODE.fullmatch(code)):
        return None
    letter, number, picture = match.groups()
    squares = []
    for strip, digits in enumerate(re.sub("w|x|y.", _as_zeros, picture).split("z")):
        for column, value in enumerate(map(DIGITS.index, digits)):
            squares += [(STRIP * strip + bit, column) for bit in range(STRIP) if value >> bit & 1]
    if letter == "s" and len(squares) != int(number):
        raise ValueError(f"{code[:60]}: it promises {number} cells, but spells {len(squares)}")
    return squares


def _orientations(squares: Collection[Square]) -> Iterator[list[Square]]:
    for down, right in product((1, -1), repeat=2):
        yield [(row * down, column * right) for row, column in squares]
        yield [(column * right, row * down) for row, column in squares]


def _picture(squares: Collection[Square]) -> str:
    """Strips joined by `z`. A strip has a digit for each column, whose bit 0 is the top cell."""
    box = box_around(squares)
    strips: dict[int, list[int]] = defaultdict(lambda: [0] * box.columns)
    for row, column in squares:
        strip, bit = divmod(row - box.top, STRIP)
        strips[strip][column - box.left] |= 1 << bit
    texts = ["".join(DIGITS[value] for value in strips[n]) for n in range(max(strips) + 1)]
    return re.sub("0{2,39}", _zeros, "z".join(text.rstrip("0") for text in texts))


def _zeros(run: re.Match[str]) -> str:
    """`w` is two zeros, `x` three, and `y0` to `yz` are 4 to 39."""
    length = len(run[0])
    return {2: "w", 3: "x"}.get(length) or f"y{DIGITS[length - 4]}"


def _as_zeros(run: re.Match[str]) -> str:
    return "0" * ({"w": 2, "x": 3}.get(run[0]) or 4 + DIGITS.index(run[0][1]))
