"""Stepping a board square by square, as a wrong program does.

The engines are far quicker, but count only rightly, and take a while to learn a new kind of cell.
Here a cell is asked for a successor when that is first needed, so hundreds of guesses are cheap.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import product
from threading import Lock

from life.cells.conway import ConwayCell
from life.cells.handle import AnyCell, Kind
from life.grading.diagnosis.mistakes.counting import CORNER, LIVE, Counting, neighbors_in
from life.kinds.alphabet import Alphabet
from life.space.neighbors import CORNERS, SIDES


class Fates(dict[tuple[int, int], int]):
    """From a state and a count to the next state. `symbols` is a table for `bytes.translate`."""

    def __init__(self, kind: Kind, cells: Iterable[AnyCell]) -> None:
        self.alphabet = Alphabet(kind, dict.fromkeys(cells))
        self.symbols = bytearray(self.alphabet.symbols.encode().ljust(256))
        self._cells, self._states = list(self.alphabet.cells), dict(self.alphabet.states)
        self._lock = Lock()  # several students are graded at once

    def __missing__(self, key: tuple[int, int]) -> int:
        state, count = key
        cell = self._cells[state].evolve(neighbors_in(count))
        with self._lock:
            following = self._states.setdefault(cell, len(self._cells))
            if following == len(self._cells):
                self._cells.append(cell)
                self.symbols[following] = ord(Alphabet(self.alphabet.kind, [cell]).symbols)
        self[key] = following
        return following

    @cached_property
    def of_two_states(self) -> bytes:
        """For a cell that is only dead or alive, a table from twice the count plus the state."""
        table = bytearray(256)
        for state, sides, corners in product(range(2), range(6), range(6)):
            count = sides + CORNER * corners
            table[2 * count + state] = self[state, count]
        return bytes(table)


Step = Callable[[bytes], bytes]  # from the states of one generation to those of the next
Stepping = Callable[[Fates, Counting, int], Step]  # for a board with so many columns


def all_at_once(fates: Fates, counting: Counting, columns: int) -> Step:
    """The right way."""

    def step(states: bytes) -> bytes:
        counts = counting.counts(states.translate(fates.symbols), columns)
        if (
            fates.alphabet.kind is ConwayCell
        ):  # several times quicker, for the longest runs there are
            keys = 2 * int.from_bytes(counts) + int.from_bytes(states)
            return keys.to_bytes(len(states)).translate(fates.of_two_states)
        return bytes(map(fates.__getitem__, zip(states, counts, strict=True)))

    return step


def without_clearing(fates: Fates, counting: Counting, columns: int) -> Step:
    """Each generation's counts are added to those before."""
    sums: dict[int, int] = {}

    def step(states: bytes) -> bytes:
        for at, count in enumerate(counting.counts(states.translate(fates.symbols), columns)):
            old, new = neighbors_in(sums.get(at, 0)), neighbors_in(count)
            sides, corners = old.orthogonal + new.orthogonal, old.diagonal + new.diagonal
            sums[at] = min(sides, 9) + CORNER * min(corners, 9)  # no rule tells 9 from more
        return bytes(map(fates.__getitem__, zip(states, sums.values(), strict=True)))

    return step


def in_place(fates: Fates, counting: Counting, columns: int) -> Step:
    """A cell sees the new state of those before it."""
    later = [(down, right, 1) for down, right in SIDES if (down, right) > (0, 0)]
    later += [(down, right, CORNER) for down, right in CORNERS if down > 0]

    def step(states: bytes) -> bytes:
        symbols = states.translate(fates.symbols)
        # The spare row takes what the last row would tell the one below it.
        counts = [*counting.counts(symbols, columns), *bytes(columns)]
        following = bytearray(states)
        for at, state in enumerate(states):
            following[at] = new = fates[state, counts[at] % 256]
            if new != state:
                change = (chr(fates.symbols[new]) in LIVE) - (chr(symbols[at]) in LIVE)
                for down, right, weight in later:
                    if 0 <= at % columns + right < columns:
                        counts[at + down * columns + right] += change * weight
        return bytes(following)

    return step
