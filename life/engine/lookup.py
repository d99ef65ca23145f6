"""A table that is filled as a run meets neighborhoods, for a kind that can have no circuit.

A cell that looks at `neighbors.cells` cannot be asked about everything in advance: 8 states have
8^9 neighborhoods. But a real pattern meets few. So each square is a byte, and `evolve` is called
the first time that a neighborhood comes up. It is never asked about one that doesn't occur.

A *neighborhood* is nine states: the cell's own, and then its neighbors', row by row.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from threading import Lock, local
from typing import Any

from life.cells import AnyCell
from life.cells.neighbors import AROUND, Neighbors, Offset
from life.kinds.alphabet import Alphabet
from life.kinds.inspection import DoubtError, Inspection
from life.kinds.table import MOST_CELLS, is_fixed, users_parts
from life.space.raster import rows_of

from .board import NoTableError

MOST_KNOWN = 1_000_000  # neighborhoods, which take 150 MB; then they are all forgotten
_NUMBERING = Lock()  # threads share a lookup, and must agree on the number of a new state


class Lookup:
    """The next state for each neighborhood. Its alphabet grows as hidden states turn up."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet, self._is_fixed = alphabet, is_fixed(alphabet)
        self.doubt = ""  # why the cells may depend on more than their neighbors, once that shows
        self.has_overflowed = False  # whether a state has turned up that no byte was left for
        self.of_this_thread = local()  # in C, each thread fills a table of its own
        self._known = _Known(self.ask)
        # Most answers are one of these very objects, and are so found without comparing cells.
        self._states_by_id = {id(cell): state for state, cell in enumerate(alphabet.cells)}
        self._inspection, self._is_restored = Inspection(users_parts(alphabet)), False

    def step_inside(self, squares: bytes, columns: int) -> bytes:
        """The next generation of a box, without its outermost squares."""
        rows, result = rows_of(squares, columns), bytearray()
        for above, level, below in zip(rows, rows[1:], rows[2:], strict=False):
            around = above, above[1:], above[2:], level, level[2:], below, below[1:], below[2:]
            result.extend(map(self._known.__getitem__, zip(level[1:], *around, strict=False)))
        return bytes(result)

    def ask(self, neighborhood: Sequence[int]) -> tuple[int, int]:
        """Evolve a cell. Gives its next state, and a bit for each place that it has read."""
        cell = self.alphabet.cells[neighborhood[0]]
        neighbors = _WatchedNeighbors(self.alphabet, neighborhood)
        try:
            result = self._inspection.watched_successor(cell, neighbors)
        except DoubtError as doubt:
            self.doubt = str(doubt)
            raise NoTableError(self.doubt) from None
        return self._state_of(result), neighbors.places_read

    def is_outdated(self) -> bool:
        """Whether the user may have changed the rule since the first answer."""
        return self._is_restored or (not self._is_fixed and self._inspection.is_outdated())

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy keeps only the states. It counts as outdated, so its run starts afresh."""
        return Lookup, (self.alphabet,), {"_is_restored": True}

    def _state_of(self, cell: AnyCell) -> int:
        if id(cell) in self._states_by_id:
            return self._states_by_id[id(cell)]
        if (state := self.alphabet.states.get(cell)) is not None:
            return state
        with _NUMBERING:
            alphabet = Alphabet(self.alphabet.kind, [*self.alphabet.cells, cell])
            if len(alphabet.cells) > MOST_CELLS:
                self.has_overflowed = True
                raise NoTableError(f"has over {MOST_CELLS} states")
            self.alphabet = alphabet
        return alphabet.states[cell]


def lookup_for(alphabet: Alphabet) -> Lookup:
    """Runs that start with the same alphabet share what they have learned."""
    lookup = _shared_lookup(alphabet)
    if lookup.has_overflowed or lookup.is_outdated():
        _shared_lookup.cache_clear()  # which cannot forget just one
    return _shared_lookup(alphabet)


_shared_lookup = lru_cache(maxsize=8)(Lookup)


class _Known(dict[Sequence[int], int]):
    """A cache of next states by neighborhood. As a dict, it answers a hit without Python code."""

    def __init__(self, ask: Callable[[Sequence[int]], tuple[int, object]]) -> None:
        self._ask = ask

    def __missing__(self, neighborhood: Sequence[int]) -> int:
        if len(self) > MOST_KNOWN:
            self.clear()
        state, _ = self._ask(neighborhood)
        self[neighborhood] = state
        return state


class _WatchedNeighbors(Neighbors):
    """Notes which neighbors are read, since the same answer holds whatever the others are."""

    def __init__(self, alphabet: Alphabet, neighborhood: Sequence[int]) -> None:
        self._alphabet, self._neighborhood = alphabet, neighborhood
        self.places_read = 0

    def _cells_at(self, offsets: tuple[Offset, ...]) -> list[Any]:
        cells = self._alphabet.cells
        return [cells[state]._unwrapped() for state in self._states_at(offsets)]

    def __getattr__(self, name: str) -> Any:
        """The counts and directions are worked out when the first of them is asked for."""
        if name in ("orthogonal", "diagonal", "_arrangement"):
            states, alive = self._states_at(AROUND), self._alphabet.alive
            self._arrange(sum(alive[state] << bit for bit, state in enumerate(states)))
        return super().__getattribute__(name)

    def _states_at(self, offsets: tuple[Offset, ...]) -> list[int]:
        places, bits = _places_of(offsets)
        self.places_read |= bits
        return [self._neighborhood[place] for place in places]


@cache
def _places_of(offsets: tuple[Offset, ...]) -> tuple[list[int], int]:
    """Where these neighbors are in a neighborhood, as a list and as bits."""
    places = [1 + sorted(AROUND).index(offset) for offset in offsets]
    return places, sum(1 << place for place in places)
