"""The finite table of a kind's states, found by asking the cells themselves."""

from collections.abc import Collection

from life.cells import AnyCell, Kind
from life.cells.neighbors import EXAMPLES
from life.kinds.alphabet import Alphabet, explore, in_full, successors
from life.plumbing import remembered
from life.space.region import byte_table

MAX_STATES = 128  # of the dead, and of the live, so that a code fits in a byte
QUESTIONS = 2000  # that a user's cells are asked again, to see whether they answer by chance


class RandomCellError(ValueError):
    """A cell answers by chance, so no table can stand for it."""


class Automaton:
    """Each state has a *code*, whose bit 0 says "alive", and a row of successors.

    The rows have an entry for each of the `EXAMPLES` if all cells only count their neighbors, and
    otherwise for each of the `ARRANGEMENTS`.
    """

    def __init__(self, alphabet: Alphabet, rows: list[list[int]]) -> None:
        self.alphabet = alphabet
        self.sees_directions = any(len(row) > len(EXAMPLES) for row in rows)
        if self.sees_directions:
            rows = list(map(in_full, rows))
        dead, live = iter(range(0, 256, 2)), iter(range(1, 256, 2))
        codes = bytes(next(live if alive else dead) for alive in alphabet.alive)
        self.planes = max(codes).bit_length() or 1
        self.table = {
            code: [codes[state] for state in row] for code, row in zip(codes, rows, strict=True)
        }
        # Whether a square with code 0 stays as it is among nothing but its like.
        self.has_still_background = 0 in self.table and self.table[0][0] == 0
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


@remembered
def renumbering(alphabet: Alphabet, automaton: Automaton) -> list[int]:
    """The automaton's state for each of the alphabet's."""
    return alphabet.states_in(automaton.alphabet)


@remembered
def _automaton_of_first(count: int, alphabet: Alphabet) -> tuple[Automaton | None, set[int]]:
    """The automaton that the first so many cells lead to, and the alphabet's states that it has."""
    automaton = _tabulate(alphabet.cells[:count], alphabet.kind)
    reached = automaton.alphabet.states if automaton else {}
    return automaton, {state for state, cell in enumerate(alphabet.cells) if cell in reached}


@remembered  # boards made from cell values have new alphabets, but the same cells
def _tabulate(seeds: tuple[AnyCell, ...], kind: Kind) -> Automaton | None:
    """Evolve some cells among all neighbors, and so on for each new result."""
    cells, rows = explore(seeds, 2 * MAX_STATES)
    if len(rows) < len(cells):
        return None
    reached = Alphabet(kind, cells)
    if max(reached.alive.count(True), reached.alive.count(False)) > MAX_STATES:
        return None
    is_ours = kind.__module__.startswith("life.") and set(seeds) <= set(kind.alphabet())
    if not is_ours:  # our own cells are never random
        _ask_again(reached, rows)
    return Automaton(reached, rows)


def _ask_again(alphabet: Alphabet, rows: list[list[int]]) -> None:
    for _ in range(1 + QUESTIONS // sum(map(len, rows))):
        for cell, row in zip(alphabet.cells, rows, strict=True):
            if [alphabet.states.get(result) for result in successors(cell)] != row:
                raise RandomCellError(
                    f"{cell!r} gave two different successors for the same neighbors; evolve must "
                    f"depend on the cell and its neighbors alone, so it cannot be random"
                )
