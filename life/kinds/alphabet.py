"""Asking cells about themselves, once, so that engines, files and pictures can use numbers."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TypeVar

from life.cells import AnyCell, Cell, Kind
from life.cells.neighbors import ARRANGEMENTS, EXAMPLES, Neighbors, arranged
from life.plumbing.sharing import Lazy, remembered

BACKGROUND, NEWBORN = 0, 1  # the first two states of a kind's alphabet
T = TypeVar("T")
# The cells that have ever asked for a direction. One with a cache would not ask a second time.
_askers: set[AnyCell] = set()


class Alphabet(Lazy):
    """Some different cells of one kind. A cell's *state* is its number in `cells`.

    `symbols` and `alive` are indexed by state. Several states may share a symbol: every dead
    Fredkin cell prints `-`, whatever its age.
    """

    def __init__(self, kind: Kind, cells: Iterable[AnyCell]) -> None:
        self.kind = kind
        self.cells = tuple(dict.fromkeys(cells))
        self.states = {cell: state for state, cell in enumerate(self.cells)}
        self.symbols = "".join(map(_symbol, self.cells))
        self.alive = tuple(map(_lives, self.cells))

    @property
    def named(self) -> "Alphabet":
        """The kind's own alphabet."""
        return alphabet_of(self.kind)

    def read(self, symbols: str) -> list[int] | bytes:
        """The first state that prints each symbol."""
        numbers = symbols.translate(self._first_states)
        return numbers.encode("latin-1") if len(self.cells) <= 256 else list(map(ord, numbers))

    def states_in(self, other: "Alphabet") -> list[int]:
        """Each cell's state in another alphabet, or the background if that lacks the cell."""
        return [other.states.get(cell, BACKGROUND) for cell in self.cells]

    @cached_property
    def colors(self) -> list[bytes | None]:
        """By state: the red, green and blue that the cell gives itself, if any."""
        return list(map(_color, self.cells))

    def check_background(self) -> None:
        """Refuse a background that would not leave the rest of an infinite plane blank."""
        cell = self.cells[BACKGROUND]
        if self.alive[BACKGROUND] or successor(cell, arranged(0)) != cell:
            raise ValueError(
                f"open edges need a background that stays dead by itself, and that of "
                f"{type(cell).__name__} does not (a B0 rule): use dead or wrapped edges"
            )

    @cached_property
    def _first_states(self) -> dict[int, int]:
        return {ord(symbol): self.symbols.index(symbol) for symbol in self.symbols}


def alphabet_of(kind: object) -> Alphabet:
    """The cells of a kind that text can name, each with its own symbol."""
    if not isinstance(kind, type) or not issubclass(kind, AnyCell):
        raise TypeError(f"kind must be a class of cell, such as ConwayCell, not {kind!r}")
    return _named_cells(kind)


def background_of(cell: AnyCell) -> AnyCell:
    """The background of a cell's own kind, in a handle if the cell is in one."""
    if isinstance(cell, Cell):
        return cell._cleared()
    return alphabet_of(type(cell)).cells[BACKGROUND]


def successor(cell: AnyCell, neighbors: Neighbors) -> AnyCell:
    """Evolve a cell that may come from a user's class."""
    result = cell.evolve(neighbors)
    if not hasattr(result, "evolve"):
        raise TypeError(f"{type(cell).__name__}.evolve must return a cell, not {result!r}")
    return result


def successors(cell: AnyCell) -> list[AnyCell]:
    """What a cell becomes in each of the `EXAMPLES`, if it only counts its neighbors.

    If it asks for a direction, then in each of the `ARRANGEMENTS`.
    """
    row, asked = _evolved(cell, EXAMPLES)
    if asked or cell in _askers:
        _askers.add(cell)
        row, asked = _evolved(cell, ARRANGEMENTS)
        if not asked:
            raise ValueError(
                f"{cell!r} must not cache its successors by their neighbors: it asks for "
                f"directions, but Neighbors are equal whenever their counts are"
            )
    return row


def in_full(row: list[T]) -> list[T]:
    """A row like that of `successors`, with an entry for each arrangement."""
    if len(row) == len(ARRANGEMENTS):
        return row
    by_counts = dict(zip(map(arranged, EXAMPLES), row, strict=True))
    return [by_counts[neighbors] for neighbors in _all_neighbors()]


@cache
def _all_neighbors() -> list[Neighbors]:
    return list(map(arranged, ARRANGEMENTS))


def _evolved(cell: AnyCell, arrangements: Iterable[int]) -> tuple[list[AnyCell], bool]:
    """The successors, and whether the cell asked for a direction."""
    told = list(map(arranged, arrangements))
    row = [successor(cell, neighbors) for neighbors in told]
    return row, any(neighbors._told_a_direction for neighbors in told)


@remembered
def _named_cells(kind: Kind) -> Alphabet:
    name = kind.__name__
    if missing := getattr(kind, "__abstractmethods__", None):
        raise TypeError(f"{name} is abstract: it lacks {', '.join(sorted(missing))}")
    try:
        cells: list[AnyCell] = list(kind.alphabet())
    except TypeError as error:
        raise TypeError(f"{name} needs an alphabet() of its own: {error}") from error
    alphabet = Alphabet(kind, cells)
    if not 2 <= len(set(alphabet.symbols)) == len(cells):
        raise ValueError(f"{name}.alphabet needs two or more cells, each with its own symbol")
    return alphabet


def _symbol(cell: AnyCell) -> str:
    symbol = str(cell)
    if len(symbol) != 1 or not symbol.isprintable():
        raise ValueError(f"{cell!r} must print as one character, not {symbol!r}")
    return symbol


def _color(cell: AnyCell) -> bytes | None:
    color = cell.display_color()
    if color is None:
        return None
    if not (isinstance(color, str) and re.fullmatch("#[0-9A-Fa-f]{6}", color)):
        raise ValueError(f"{cell!r} must give a color such as '#ff8800', not {color!r}")
    return bytes.fromhex(color[1:])


def _lives(cell: AnyCell) -> bool:
    count = cell.tally(0)
    if count not in (0, 1):
        raise ValueError(f"{cell!r} must add 0 or 1 to a tally")
    return bool(count)
