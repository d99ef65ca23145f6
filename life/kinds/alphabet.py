"""Asking cells about themselves, so that engines, files and pictures can use numbers."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from life.cells import AbstractCell, AnyCell, Kind
from life.cells.neighbors import ARRANGEMENTS, SIDE_BITS, Neighbors
from life.plumbing import cached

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
        """The alphabet that the kind declares: the cells that text can name, and no hidden ones."""
        return alphabet_of(self.kind)

    def read(self, symbols: str) -> list[int] | bytes:
        """The first state that prints each symbol."""
        numbers = symbols.translate(self._first_states)
        return numbers.encode("latin-1") if len(self.cells) <= 256 else list(map(ord, numbers))

    def states_in(self, other: "Alphabet") -> list[int]:
        """Each cell's state in another alphabet, or the background if that lacks the cell."""
        return [other.states.get(cell, BACKGROUND) for cell in self.cells]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alphabet) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash((self.kind, self.symbols))

    def _content(self) -> tuple[object, ...]:
        return self.kind, self.symbols, self.alive, self.cells

    @cached_property
    def _first_states(self) -> dict[int, int]:
        return {ord(symbol): self.symbols.index(symbol) for symbol in self.symbols}


def is_built_in(cls: type) -> bool:
    """Whether the class is one of this package's."""
    return cls.__module__.startswith("life.")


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
    if type(result) is type(cell) and len(vars(result)) > len(vars(cell)):
        _refuse_stray_attributes(result, known=set(vars(cell)))
    return result


def _refuse_stray_attributes(cell: AnyCell, known: set[str]) -> None:
    """Refuse an attribute that neither the class nor a constructor names: it is likely a typo."""
    for cls in type(cell).__mro__[:-1]:
        known.update(vars(cls))
        if constructor := vars(cls).get("__init__"):
            known.update(constructor.__code__.co_names)
    if stray := vars(cell).keys() - known:
        raise AttributeError(
            f"{type(cell).__name__} has no attribute {min(stray)}: set attributes in __init__, "
            f"and make a successor with self._with(alive=...)"
        )


def in_full(row: Sequence[T]) -> list[T]:
    """A row of a table, with an entry for each arrangement."""
    if len(row) == len(ARRANGEMENTS):
        return list(row)
    # The index into `EXAMPLES` is 5 * the live sides + the live corners.
    return [row[5 * (n & SIDE_BITS).bit_count() + (n >> 4).bit_count()] for n in ARRANGEMENTS]


@cached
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
    if type(cell).tally is AbstractCell.tally:
        name, alive = type(cell).__name__, getattr(cell, "_alive", None)
        if alive is None:
            raise TypeError(f"{name}.__init__ must call super().__init__(alive)")
        for spelling in ("alive", "Alive", "is_alive", "_is_alive", "isAlive"):
            if getattr(cell, spelling, None) is (not alive):
                raise TypeError(
                    f"{name} has {spelling}, but only _alive counts, which super().__init__ sets"
                )
    count = cell.tally(0)
    if count not in (0, 1):
        raise ValueError(f"{cell!r} must add 0 or 1 to a tally")
    return bool(count)
