"""The finite table of a kind's states, found by asking the cells themselves."""

from collections.abc import Collection
from functools import lru_cache

from life.cells.abstract import NEIGHBORHOODS
from life.kinds.alphabet import Alphabet, successor
from life.space.dense import byte_table

MAX_STATES = 128  # of the dead, and of the live, so that a code fits in a byte


class Automaton:
    """Each state has a *code*, whose bit 0 says "alive", and a successor for each neighborhood."""

    def __init__(self, alphabet: Alphabet, successors: list[list[int]]) -> None:
        self.alphabet = alphabet
        dead, live = iter(range(0, 256, 2)), iter(range(1, 256, 2))
        self.codes = [next(live if alive else dead) for alive in alphabet.alive]
        self.planes = max(self.codes).bit_length() or 1
        # A code's successors, in the order of NEIGHBORHOODS.
        self.table = {
            code: [self.codes[state] for state in row]
            for code, row in zip(self.codes, successors, strict=True)
        }
        # Two tables for `bytes.translate`: from a code to its state, and to its symbol.
        self.states = bytes.maketrans(bytes(self.codes), bytes(range(len(self.codes))))
        self.symbols = None
        if alphabet.symbols.isascii():
            self.symbols = self.states.translate(byte_table(alphabet.symbols.encode()))


def automaton_for(alphabet: Alphabet, used: Collection[int]) -> Automaton | None:
    """The automaton for a board that uses these states, or None if it would have too many.

    Most boards use only what the first two cells lead to, and that is a smaller automaton.
    """
    small = _tabulate(alphabet, 2)
    if small and any(alphabet.cells[state] not in small.alphabet.states for state in used):
        return _tabulate(alphabet, len(alphabet.cells))
    return small


@lru_cache(maxsize=256)
def _tabulate(alphabet: Alphabet, count: int) -> Automaton | None:
    """Evolve the first `count` cells in every neighborhood, and so on for each new result."""
    cells = list(alphabet.cells[:count])
    states = {cell: state for state, cell in enumerate(cells)}
    successors = []
    for cell in cells:  # the list grows as successors turn up
        if len(cells) > 2 * MAX_STATES:
            return None
        row = []
        for neighbors in NEIGHBORHOODS:
            result = successor(cell, neighbors)
            row.append(states.setdefault(result, len(cells)))
            if len(states) > len(cells):
                cells.append(result)
        successors.append(row)
    reached = Alphabet(alphabet.kind, cells)
    if max(reached.alive.count(True), reached.alive.count(False)) > MAX_STATES:
        return None
    return Automaton(reached, successors)
