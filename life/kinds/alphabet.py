"""Asking cells about themselves, so that engines, files and pictures can use numbers."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from life.cells import AbstractCell, AnyCell, Kind
from life.cells.neighbors import ARRANGEMENTS, EXAMPLES, SIDE_BITS, Neighbors, arranged
from life.plumbing import remembered

from .dependencies import Dependencies, dependencies_of, is_built_in, users_parts

BACKGROUND, NEWBORN = 0, 1  # the first two states of a kind's alphabet
T = TypeVar("T")


class Alphabet:
    """Some different cells of one kind. A cell's *state* is its number in `cells`.

    `symbols` and `alive` are indexed by state. Several states may share a symbol: every dead
    Fredkin cell prints `-`, whatever its age.
    """

    def __init__(self, kind: Kind, cells: Iterable[AnyCell]) -> None:
        self.kind = kind
        self.cells = tuple(dict.fromkeys(cells))
        self.states = {cell: state for state, cell in enumerate(self.cells)}
        self.alive = tuple(map(_lives, self.cells))
        self.symbols = "".join(map(_symbol, self.cells))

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

    def dependencies(self) -> Dependencies:
        """What these cells' answers depend on now. A user may change that at any time."""
        return dependencies_of(self.users_parts)

    @cached_property
    def users_parts(self) -> tuple[object, ...]:
        """The classes and objects in these cells that are not built in."""
        return tuple(dict.fromkeys(users_parts(self.cells)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alphabet) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash((self.kind, self.symbols))

    def _content(self) -> tuple[object, ...]:
        return self.kind, self.symbols, self.alive, self.cells

    @cached_property
    def _first_states(self) -> dict[int, int]:
        return {ord(symbol): self.symbols.index(symbol) for symbol in self.symbols}


def alphabet_of(kind: object) -> Alphabet:
    """The cells of a kind that text can name, each with its own symbol."""
    if not isinstance(kind, type) or not issubclass(kind, AnyCell):
        raise TypeError(f"kind must be a class of cell, such as ConwayCell, not {kind!r}")
    return _built_in_alphabet(kind) if is_built_in(kind) else _named_cells(kind)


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
    return _evolved(cell, ARRANGEMENTS)[0] if asked else row


def explore(seeds: Iterable[AnyCell], most: int) -> tuple[list[AnyCell], list[list[int]]]:
    """Some cells, then all that they lead to, and for each cell the numbers of its `successors`.

    The search stops once it has over `most` cells, and then some have no row of numbers.
    """
    cells = list(seeds)
    states = {cell: state for state, cell in enumerate(cells)}
    rows: list[list[int]] = []
    while len(rows) < len(cells) <= most:
        row = []
        for result in successors(cells[len(rows)]):
            row.append(states.setdefault(result, len(cells)))
            if len(states) > len(cells):
                cells.append(result)
        rows.append(row)
    return cells, rows


def in_full(row: list[T]) -> list[T]:
    """A row like that of `successors`, with an entry for each arrangement."""
    if len(row) == len(ARRANGEMENTS):
        return row
    # `EXAMPLES` goes by the live sides, and then by the 5 counts of corners.
    return [row[5 * (n & SIDE_BITS).bit_count() + (n >> 4).bit_count()] for n in ARRANGEMENTS]


def _evolved(cell: AnyCell, arrangements: Iterable[int]) -> tuple[list[AnyCell], bool]:
    """The successors, and whether the cell asked for a direction."""
    told = list(map(arranged, arrangements))
    row = [successor(cell, neighbors) for neighbors in told]
    return row, any(neighbors._told_a_direction for neighbors in told)


@remembered
def _built_in_alphabet(kind: Kind) -> Alphabet:
    return _named_cells(kind)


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


def _lives(cell: AnyCell) -> bool:
    if type(cell).tally is AbstractCell.tally and not hasattr(cell, "_alive"):
        raise TypeError(f"{type(cell).__name__}.__init__ must call super().__init__(alive)")
    count = cell.tally(0)
    if count not in (0, 1):
        raise ValueError(f"{cell!r} must add 0 or 1 to a tally")
    return bool(count)
