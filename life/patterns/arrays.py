"""Between a pattern and a table: of cells, or of numbers in nested lists or a NumPy array."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from life.cells import AnyCell, Cell
from life.kinds import Alphabet, alphabet_of
from life.space import Dense, Edges, check_size

from .pattern import Pattern
from .values import box_of, region_from


def from_array(kind: object, array: Any, edges: Edges) -> Pattern:
    """Each number is a cell's place in the kind's alphabet: 0 is background, and 1 is alive."""
    alphabet = alphabet_of(kind)
    states = range(min(len(alphabet.cells), 256))
    rows = _array_rows(array) if hasattr(array, "__array__") else array
    if not _is_list(rows):
        raise TypeError(f"array must be a 2-D array or a list of lists, not {type(array).__name__}")
    rows = [_row(number, row, states, alphabet) for number, row in enumerate(rows)]
    return Pattern(alphabet, Dense(box_of(rows), b"".join(rows)), edges)


def _array_rows(array: Any) -> Iterable[Any]:
    """Rows of bytes if that changes no number, and otherwise lists, for `_row` to look into."""
    import numpy  # whatever has `__array__` has loaded it already

    array = numpy.asarray(array)
    if array.ndim != 2:
        raise ValueError(f"array must have 2 dimensions, but its shape is {array.shape}")
    check_size(*array.shape)
    if array.dtype.kind in "biuf":
        with numpy.errstate(invalid="ignore"):
            small = array.astype("uint8")
        if (small == array).all():
            return [row.tobytes() for row in small]
    return (row.tolist() for row in array)


def _row(number: int, row: Any, states: range, alphabet: Alphabet) -> bytes:
    if not _is_list(row):
        raise TypeError(f"array must hold rows of numbers, but row {number} is {row!r:.40}")
    values = row if isinstance(row, bytes | list) else list(row)
    with suppress(TypeError, ValueError):  # the quick way, for plain integers
        quick = bytearray(values)
        if not quick.translate(None, bytes(states)):
            return bytes(quick)
    for column, value in enumerate(values):
        if _is_list(value) or value not in states:
            allowed = "0 and 1" if len(states) == 2 else f"0 to {states[-1]}"
            raise ValueError(
                f"row {number}, column {column} is {value!r:.40}, "
                f"but {alphabet.kind.__name__} has only the states {allowed}"
            )
    return bytes(map(int, values))


def _is_list(value: object) -> bool:
    """Whether it holds things in an order. A string does, but that is for `Life.parse`."""
    return isinstance(value, Iterable) and not isinstance(value, str | set | frozenset | dict)


def _array(pattern: Pattern, table: Sequence[int]) -> Any:
    """A new array of bytes, with `table[state]` for each square."""
    import numpy

    box = pattern.region.bounds
    numbers = bytearray(pattern.region.window(box, table=table))
    return numpy.frombuffer(numbers, "uint8").reshape(box.rows, box.columns)


def living(pattern: Pattern, dtype: Any, copy: bool | None) -> Any:
    """A new array that is true where a cell lives."""
    if copy is False:
        raise ValueError("a generation cannot be viewed as an array without a copy")
    return _array(pattern, pattern.alphabet.alive).astype(dtype or "bool")


def numbered(pattern: Pattern) -> Any:
    """The inverse of `from_array`. Each cell counts as the one with its symbol."""
    named, symbols = pattern.alphabet.named, pattern.alphabet.symbols
    numbers = [named.symbols.find(symbol, 0, 256) for symbol in symbols]
    for state in pattern.region.counts():
        if numbers[state] < 0:
            raise ValueError(
                f"{symbols[state]!r} has no number: none of the first 256 cells "
                f"in {named.kind.__name__}.alphabet() prints it"
            )
    return _array(pattern, [max(0, number) for number in numbers])


def from_cells(rows: Iterable[Iterable[AnyCell]], edges: Edges) -> Pattern:
    """These very cells. The kind is the first one's."""
    lists = [list(row) for row in rows]
    cells = list(chain.from_iterable(lists))
    for cell in cells:
        if not isinstance(cell, AnyCell):
            raise TypeError(f"rows must hold cells, such as ConwayCell(True), not {cell!r}")
    box = box_of(lists)
    first = cells[0]
    # The background is that of the first cell's own kind, in a handle if it is in one.
    background = first._cleared() if isinstance(first, Cell) else alphabet_of(type(first)).cells[0]
    alphabet = Alphabet(type(first), [background, *cells])
    return Pattern(alphabet, region_from(box, [alphabet.states[cell] for cell in cells]), edges)
