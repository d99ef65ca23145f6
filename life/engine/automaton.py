"""The finite table of a kind's states, found by asking the cells themselves."""

from collections.abc import Collection
from functools import lru_cache

from life.cells.abstract import NEIGHBORHOODS
from life.cells.handle import AnyCell, Kind
from life.kinds.alphabet import Alphabet, successor
from life.space.dense import byte_table

MAX_STATES = 128  # of the dead, and of the live, so that a code fits in a byte


class Automaton:
    """Each state has a *code*, whose bit 0 says "alive", and a successor for each neighborhood."""

    def __init__(self, alphabet: Alphabet, successors: list[list[int]]) -> None:
        self.alphabet = alphabet
        dead, live = iter(range(0, 256, 2)), iter(range(1, 256, 2))
        codes = bytes(next(live if alive else dead) for alive in alphabet.alive)
        self.planes = max(codes).bit_length() or 1
        # A code's successors, in the order of NEIGHBORHOODS.
        self.table = {
            code: [codes[state] for state in row]
            for code, row in zip(codes, successors, strict=True)
        }
        # Tables for `bytes.translate`: from a state to its code, and from that to state and symbol.
        self.codes = byte_table(codes)
        self.states = bytes.maketrans(codes, bytes(range(len(codes))))
        self.symbols = None
        if alphabet.symbols.isascii():
            self.symbols = self.states.translate(byte_table(alphabet.symbols.encode()))


def automaton_for(alphabet: Alphabet, used: Collection[int]) -> Automaton | None:
    """The automaton for a board that uses these states, or None if it would have too many.

    Most boards use only what the first two cells lead to, and that is a smaller automaton.
    """
    small, covered = _automaton_of_first(2, alphabet)
    if not small or covered.issuperset(used):
        return small
    return _automaton_of_first(len(alphabet.cells), alphabet)[0]


@lru_cache(maxsize=256)
def renumbering(alphabet: Alphabet, automaton: Automaton) -> list[int]:
    """The automaton's state for each of the alphabet's."""
    return alphabet.states_in(automaton.alphabet)


@lru_cache(maxsize=256)
def _automaton_of_first(count: int, alphabet: Alphabet) -> tuple[Automaton | None, set[int]]:
    """The automaton that the first so many cells lead to, and the alphabet's states that it has."""
    automaton = _tabulate(alphabet.cells[:count], alphabet.kind)  # type: ignore[arg-type]
    reached = automaton.alphabet.states if automaton else {}
    return automaton, {state for state, cell in enumerate(alphabet.cells) if cell in reached}


@lru_cache(maxsize=256)  # boards made from cell values have new alphabets, but the same cells
def _tabulate(seeds: tuple[AnyCell, ...], kind: Kind) -> Automaton | None:
    """Evolve some cells in every neighborhood, and so on for each new result."""
    cells = list(seeds)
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
    reached = Alphabet(kind, cells)
    if max(reached.alive.count(True), reached.alive.count(False)) > MAX_STATES:
        return None
    return Automaton(reached, successors)
