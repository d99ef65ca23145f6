"""The colors of cells, which pictures and the terminal share. An ink is an index into `COLORS`."""

from typing import NamedTuple

from life.framing import placed
from life.sheet import Sheet

_AGES = "0123456789+"
_AGE_COLORS = "fff3a3 ffd84d ffb02e ff8534 ff5c4d f0437c d23fb0 a94fe0 7f6bf5 5c8dff 4fb7ff"
_SPARE_COLORS = "ff7eb6 4dd0e1 ffd166 b39dff 9ccc65 ff9e64"
_NAMED = {
    "background": "10141c",
    "faint": "1b2a26",  # dead, and of another kind than the background
    "line": "1c2230",
    "outside": "05070a",  # beyond the board's edges
    "dead": "5a6478",
    "*": "5fe08b",
    "SeedsCell*": "ffa245",
    "BriansBrainCell*": "eaf7ff",
    "o": "3d74e8",
    **dict(zip(_AGES, _AGE_COLORS.split(), strict=True)),
}
COLORS = [tuple(bytes.fromhex(color)) for color in (*_NAMED.values(), *_SPARE_COLORS.split())]
BACKGROUND, FAINT, LINE, OUTSIDE, DEAD = range(5)
INKS = {name: ink for ink, name in enumerate(_NAMED)}
_HOLES = b"\xff" + bytes(255)
_UNFAINT = bytes(BACKGROUND if ink == FAINT else ink for ink in range(256))


class Picture(NamedTuple):
    """A sheet whose characters are inks, and where on the plane it lies."""

    sheet: Sheet
    top: int = 0
    left: int = 0


def ink(kind: str, symbol: str, alive: bool) -> int:
    """The ink of a cell that doesn't look like the background."""
    if not alive:
        return FAINT if symbol in ".-" else INKS["o"] if symbol == "o" else DEAD
    spare = len(_NAMED) + ord(symbol) % (len(COLORS) - len(_NAMED))
    return INKS.get(kind + symbol) or INKS.get(symbol, spare)


def shrunk(inks: Sheet, factor: int) -> Sheet:
    """One square for each `factor` by `factor`, in which any cell wins over the background."""
    rows, columns = -(-inks.rows // factor), -(-inks.columns // factor)
    down, across = min(factor, inks.rows), min(factor, inks.columns)
    whole = placed(inks, 0, 0, rows * down, columns * across, "\0")
    data = whole.squares.encode().translate(_UNFAINT)
    narrow = overlay([data[start::across] for start in range(across)])
    lines = [narrow[row * columns : (row + 1) * columns] for row in range(whole.rows)]
    small = overlay([b"".join(lines[start::down]) for start in range(down)])
    return Sheet(rows, columns, small.decode())


def overlay(layers: list[bytes]) -> bytes:
    """At each place, the first ink that isn't the background."""
    top = layers[0] if layers else b""
    for layer in layers[1:]:
        showing = int.from_bytes(layer) & int.from_bytes(top.translate(_HOLES))
        top = (int.from_bytes(top) | showing).to_bytes(len(top))
    return top
