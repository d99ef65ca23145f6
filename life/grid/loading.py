"""From a pattern to a board: which cells, how large, and with which edges."""

import os
import warnings
from random import Random
from typing import NamedTuple

from life.cells import KINDS, AnyCell, ConwayCell, Kind, kind_named
from life.engine.board import Layout
from life.engine.choice import Edges, Engine
from life.formats.library import find_pattern
from life.formats.patterns import ALIVE, DEAD, Pattern
from life.framing import centered, check_extent, cropped
from life.grid.arguments import at_least, blank_of, legend_of
from life.grid.life import Life, started
from life.sheet import Sheet

CLASSROOM = 45, 78  # the size of a board that needs one and was given none
DENSITY = 0.3


class Start(NamedTuple):
    """A board about to begin, and what its user should be told of how it was made."""

    kind: Kind
    layout: Layout
    edges: Edges
    notes: tuple[str, ...] = ()

    def life(self, engine: Engine = "auto") -> Life[AnyCell]:
        """Generation 0."""
        return started(self.kind, self.layout, self.edges, engine)

    def __str__(self) -> str:
        rows, columns, _ = self.layout.sheet
        board = {
            "dead": "with dead edges",
            "wrap": "with wrapped edges",
            "open": "on the open plane",
        }
        return f"{self.kind.__name__}, {rows}x{columns} {board[self.edges]}"


def load(
    source: str | os.PathLike[str],
    kind: Kind | None,
    rows: int | None,
    columns: int | None,
    edges: Edges | None,
    engine: Engine,
) -> Life[AnyCell]:
    """The work of `Life.load`."""
    start = arrange(find_pattern(os.fspath(source)), kind, rows, columns, edges)
    for note in start.notes:
        warnings.warn(note, stacklevel=3)
    return start.life(engine)


def arrange(
    pattern: Pattern,
    kind: Kind | None = None,
    rows: int | None = None,
    columns: int | None = None,
    edges: Edges | None = None,
) -> Start:
    """Put a pattern on a board. Whatever isn't given comes from the pattern."""
    kind = kind or kind_of(pattern)
    legend = legend_of(kind)
    sheet, notes = _respelled(pattern, kind)
    blank = blank_of(kind)
    sized = rows is not None or columns is not None
    edges = edges or pattern.edges or ("dead" if sized else "open")
    if sized or edges != "open":
        default = (sheet.rows, sheet.columns) if pattern.edges else CLASSROOM
        rows = at_least(1, default[0] if rows is None else rows, "rows")
        columns = at_least(1, default[1] if columns is None else columns, "columns")
        check_extent(rows, columns)
        sheet = centered(sheet, rows, columns, blank)
    elif not pattern.edges:
        sheet = cropped(sheet, blank)[2]
    return Start(kind, Layout(sheet, legend), edges, pattern.doubts + notes)


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return Random().randrange(1_000_000)


def soup(rows: int, columns: int, density: float, seed: int) -> Pattern:
    """A torus of random cells, the same for the same seed."""
    check_extent(rows, columns)
    chance, cells = Random(seed).random, bytes((DEAD + ALIVE) * 128, "ascii")
    squares = bytes(chance() < density for _ in range(rows * columns)).translate(cells)
    return Pattern(Sheet(rows, columns, squares.decode()), edges="wrap", name=f"seed {seed}")


def kind_of(pattern: Pattern) -> Kind:
    """The kind that a pattern names, or else the first that has all its symbols."""
    if pattern.rule:
        return kind_named(pattern.rule)
    return _first_with(symbols_in(pattern.sheet)) or ConwayCell


def symbols_in(sheet: Sheet) -> set[str]:
    """The characters that occur. Deleting each in turn is far quicker than making a set."""
    found, rest = set(), sheet.squares
    while rest:
        found.add(rest[0])
        rest = rest.translate({ord(rest[0]): None})
    return found


def _first_with(symbols: set[str]) -> Kind | None:
    return next((kind for kind in KINDS if symbols <= set(legend_of(kind))), None)


def _respelled(pattern: Pattern, kind: Kind) -> tuple[Sheet, tuple[str, ...]]:
    """The pattern in a kind's own symbols."""
    symbols, own = symbols_in(pattern.sheet), list(legend_of(kind))
    two_state = symbols <= {DEAD, ALIVE}
    if not two_state and symbols <= set(own):
        return pattern.sheet, ()
    if "o" in symbols and symbols <= {DEAD, "o"}:  # a picture in lower case, not dying cells
        sheet = pattern.sheet._replace(squares=pattern.sheet.squares.replace("o", ALIVE))
        return _respelled(pattern._replace(sheet=sheet), kind)
    if not (source := _first_with(symbols)):
        strangers = "".join(sorted(symbols - set(own)))[:20]
        raise ValueError(
            f"the pattern has {strangers!r}, but {kind.__name__} has only {''.join(own)}"
        )
    table = {ord(symbol): own[cell.tally(0)] for symbol, cell in legend_of(source).items()}
    note = f"{kind.__name__} lacks the pattern's symbols, so only which cells live is kept"
    sheet = pattern.sheet._replace(squares=pattern.sheet.squares.translate(table))
    return sheet, () if two_state else (note,)
