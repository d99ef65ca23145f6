"""Patterns from the Python values that callers of `Life` pass."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import chain
from operator import index

from life.cells.handle import AnyCell
from life.kinds.alphabet import NEWBORN, Alphabet, alphabet_of, background_of
from life.patterns.pattern import Pattern
from life.plumbing.arguments import at_least, one_of
from life.space.box import Box, Edges, Square, check_place, check_size
from life.space.dense import Dense
from life.space.region import Region


def from_squares(
    kind: object, rows: int | None, columns: int | None, live: Iterable[Square], edges: Edges
) -> Pattern:
    """The default live cell on these squares, and background on the rest."""
    alphabet = alphabet_of(kind)
    one_of(Edges, edges, "edges")
    if edges == "open" and rows is None and columns is None:
        return Pattern(alphabet, _anywhere(_squares(live)))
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


def _anywhere(squares: Iterable[Square]) -> Region:
    from life.space.scatter import Scatter

    return Scatter({check_place(*square): NEWBORN for square in squares})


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
    return Pattern(alphabet, region_of(box, alphabet.read(symbols)), edges)


def from_cells(rows: Iterable[Iterable[AnyCell]], edges: Edges) -> Pattern:
    """These very cells. The kind is the first one's."""
    lists = [list(row) for row in rows]
    cells = list(chain.from_iterable(lists))
    for cell in cells:
        if not isinstance(cell, AnyCell):
            raise TypeError(f"rows must hold cells, such as ConwayCell(True), not {cell!r}")
    box = box_of(lists)
    background = [background_of(cells[0])] if edges == "open" else []
    alphabet = Alphabet(type(cells[0]), dict.fromkeys(background + cells))
    return Pattern(alphabet, region_of(box, [alphabet.states[cell] for cell in cells]), edges)


def region_of(box: Box, states: Sequence[int]) -> Region:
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
