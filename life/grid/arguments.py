"""Checking what callers pass, and making a layout of it."""

from collections.abc import Iterable
from functools import lru_cache
from operator import index
from typing import Any, get_args

from life.cells import AnyCell, Kind
from life.cells.handle import background_of
from life.engine.automaton import checked
from life.engine.board import Layout
from life.sheet import Sheet, check_size


def at_least(least: int, value: int, name: str) -> int:
    """A whole number that is large enough."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return index(value)


def one_of(literal: Any, value: str, name: str) -> None:
    """Refuse a word that the `Literal` type doesn't list."""
    if value not in get_args(literal):
        raise ValueError(f"{name} must be one of {', '.join(get_args(literal))}, not {value!r}")


def legend_of(kind: object) -> dict[str, AnyCell]:
    """A kind's alphabet, by symbol."""
    if not isinstance(kind, type) or not issubclass(kind, AnyCell):
        raise TypeError(f"kind must be a class of cell, such as ConwayCell, not {kind!r}")
    return dict(_legend(kind))  # type: ignore[arg-type]  # mypy doubts that the class is hashable


def blank_of(kind: Kind) -> str:
    """The symbol of a kind's background."""
    return next(iter(legend_of(kind)))


@lru_cache(maxsize=256)  # the very same cells also make looking up their automaton quick
def _legend(kind: Kind) -> dict[str, AnyCell]:
    if missing := getattr(kind, "__abstractmethods__", None):
        raise TypeError(f"{kind.__name__} is abstract: it lacks {', '.join(sorted(missing))}")
    try:
        alphabet: tuple[AnyCell, ...] = kind.alphabet()
    except TypeError as error:
        raise TypeError(f"{kind.__name__} needs an alphabet() of its own: {error}") from error
    legend = {str(checked(cell)): cell for cell in alphabet}
    if not 2 <= len(legend) == len(alphabet):
        raise ValueError(
            f"{kind.__name__}.alphabet needs two or more cells, each with its own symbol"
        )
    return legend


def from_squares(kind: Any, rows: int, columns: int, live: Iterable[tuple[int, int]]) -> Layout:
    """The default live cell on these squares, and background on the rest."""
    legend = dict(zip("\0\1", legend_of(kind).values(), strict=False))
    rows, columns = at_least(1, rows, "rows"), at_least(1, columns, "columns")
    check_size(rows, columns)
    squares = bytearray(rows * columns)
    for square in live:
        try:
            row, column = square
            row, column = index(row), index(column)
        except (TypeError, ValueError):
            raise TypeError(f"live must hold (row, column) integers, not {square!r}") from None
        if not (0 <= row < rows and 0 <= column < columns):
            raise ValueError(f"live cell {square} is outside a board of {rows}x{columns}")
        squares[row * columns + column] = 1
    return Layout(Sheet(rows, columns, squares.decode()), legend)


def from_text(kind: Any, text: str) -> Layout:
    """The cells that these symbols name. Indentation and blank lines don't count."""
    legend = legend_of(kind)
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    padding = "" if " " in legend else None
    sheet = _sheet(list(filter(None, (line.strip(padding) for line in text.splitlines()))))
    if stray := sheet.squares.translate(dict.fromkeys(map(ord, legend))):
        row = sheet.squares.index(stray[0]) // sheet.columns
        raise ValueError(
            f"row {row} has {stray[0]!r}, but {kind.__name__} has only {''.join(legend)}"
        )
    return Layout(sheet, legend)


def from_cells(rows: Iterable[Iterable[AnyCell]], needs_background: bool) -> tuple[Kind, Layout]:
    """The first cell's kind, and these very cells."""
    keys: dict[AnyCell, str] = {}

    def key(cell: AnyCell) -> str:
        if not isinstance(cell, AnyCell):
            raise TypeError(f"rows must hold cells, such as ConwayCell(True), not {cell!r}")
        return keys.setdefault(cell, chr(len(keys)))

    sheet = _sheet(["".join(map(key, row)) for row in rows])
    kind = type(next(iter(keys)))
    background = [background_of(next(iter(keys)))] if needs_background and legend_of(kind) else []
    return kind, Layout(sheet, {key(cell): checked(cell) for cell in (*background, *keys)})


def _sheet(lines: list[str]) -> Sheet:
    if not lines or not lines[0]:
        raise ValueError("a board needs at least one row and one column")
    for row, line in enumerate(lines):
        if len(line) != len(lines[0]):
            raise ValueError(f"row {row} has {len(line)} cells, but row 0 has {len(lines[0])}")
    check_size(len(lines), len(lines[0]))
    return Sheet(len(lines), len(lines[0]), "".join(lines))
