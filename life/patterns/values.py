"""Patterns from the Python values that callers of `Life` pass."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from operator import index

from life.kinds import NEWBORN, alphabet_of
from life.plumbing.text import at_least, one_of
from life.space import Box, Dense, Edges, Region, Square, check_size

from .pattern import Pattern


def from_squares(
    kind: object, rows: int | None, columns: int | None, live: Iterable[Square], edges: Edges
) -> Pattern:
    """The default live cell on these squares, and background on the rest."""
    alphabet = alphabet_of(kind)
    one_of(Edges, edges, "edges")
    if edges == "open" and rows is None and columns is None:
        from .placing import scattered

        return Pattern(alphabet, scattered(_squares(live)))
    if rows is None or columns is None:
        raise TypeError('Life needs rows and columns, or else edges="open" and neither of them')
    rows, columns = at_least(1, rows, "rows"), at_least(1, columns, "columns")
    check_size(rows, columns)
    states = bytearray(rows * columns)
    for row, column in _squares(live):
        if not (0 <= row < rows and 0 <= column < columns):
            raise ValueError(f"live cell {row, column} is outside a board of {rows}x{columns}")
        states[row * columns + column] = NEWBORN
    return Pattern(alphabet, Dense(Box(0, 0, rows, columns), bytes(states)), edges)


def _squares(live: Iterable[Square]) -> Iterator[Square]:
    for square in live:
        try:
            row, column = square
            yield index(row), index(column)
        except (TypeError, ValueError):
            raise TypeError(f"live must hold (row, column) integers, not {square!r}") from None


def from_text(kind: object, text: str, edges: Edges) -> Pattern:
    """The cells that these symbols name. Indentation and blank lines don't count."""
    alphabet = alphabet_of(kind)
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    lines = text.splitlines()
    if " " not in alphabet.symbols:
        lines = [line.strip() for line in lines]
    rows = [line for line in lines if line]
    box, symbols = box_of(rows), "".join(rows)
    if strangers := symbols.translate(dict.fromkeys(map(ord, alphabet.symbols))):
        row = symbols.index(strangers[0]) // box.columns
        name = alphabet.kind.__name__
        raise ValueError(f"row {row} has {strangers[0]!r}, but {name} has only {alphabet.symbols}")
    return Pattern(alphabet, region_from(box, alphabet.read(symbols)), edges)


def region_from(box: Box, states: Sequence[int]) -> Region:
    """A region with a state for each square of a box, row after row."""
    if isinstance(states, bytes) or max(states) < 256:
        return Dense(box, bytes(states))
    from life.space.scatter import Scatter, squares_of

    return Scatter(dict(zip(squares_of(box), states, strict=True)))


def box_of(rows: Sequence[Sized]) -> Box:
    """The board that these rows fill. They must be equally long."""
    if not rows or not rows[0]:
        raise ValueError("a board needs at least one row and one column")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}")
    check_size(len(rows), len(rows[0]))
    return Box(0, 0, len(rows), len(rows[0]))
