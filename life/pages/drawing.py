"""Cells as the JSON that `templates/board.js` draws.

A *drawing* has a `legend`, which says how each sort of square looks, and `strips`, which say where
they are. The strip `[2, 5, "101"]` starts 2 rows below and 5 columns right of the strip before it,
which compresses far better than a position would. It has a character for each square: "0" stands
for the legend's first entry, "1" for its second, and so on through Unicode. Squares in no strip
have the first entry. So the size follows the cells, however far apart they are.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from life.kinds import Alphabet
from life.pictures.colors import colors_of, inks_of
from life.plumbing import visible
from life.space import Box

_FIRST_CHARACTER = ord("0")

Drawing = dict[str, object]
Strip = tuple[int, int, Sequence[int]]  # a row, a column, and the legend's entries from there on


class Look(NamedTuple):
    """An entry of a legend."""

    color: str
    words: str  # what the reader is told about such a square
    symbol: str = ""  # to write on the square, if there is room


def colors_by_state(alphabet: Alphabet, zoom: int = 0) -> list[str]:
    """The colors that pictures have, as CSS spells them."""
    colors = colors_of(alphabet)
    return [f"#{bytes(colors[ink]).hex()}" for ink in inks_of(alphabet, zoom)]


def drawing(
    box: Box, strips: Iterable[Strip], legend: Sequence[Look], bounded: bool, zoom: int = 0
) -> Drawing:
    """A drawing. With a zoom, the box and the strips count dots of 2^zoom squares across."""
    characters = "".join(chr(_FIRST_CHARACTER + entry) for entry in range(len(legend)))
    spelled, (last_row, last_column) = [], box.top_left
    for row, column, entries in strips:
        text = "".join([characters[entry] for entry in entries])
        spelled.append((row - last_row, column - last_column, text))
        last_row, last_column = row, column
    top, left, rows, columns = box.zoomed_in(zoom)
    return {
        # As strings, since JavaScript's numbers are exact only up to 2^53.
        "top": str(top),
        "left": str(left),
        "rows": rows,
        "columns": columns,
        "dot": 1 << zoom,
        "bounded": bounded,
        "legend": [(color, visible(words), visible(symbol)) for color, words, symbol in legend],
        "strips": spelled,
    }
