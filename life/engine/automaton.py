"""The finite table of a kind's states, found by asking the cells themselves."""

from collections.abc import Collection, Sequence

from life.cells.neighbors import EXAMPLES
from life.kinds.alphabet import Alphabet, in_full
from life.kinds.table import is_fixed, table_of
from life.plumbing import cached
from life.space.region import byte_table

MAX_STATES = 128  # of the dead, and of the live, so that a code fits in a byte


class Automaton:
    """Each state has a *code*, whose bit 0 says "alive", and a row of successors.

    The rows have an entry for each of the `EXAMPLES` if all cells only count their neighbors, and
    otherwise for each of the `ARRANGEMENTS`.
    """

    def __init__(self, alphabet: Alphabet, rows: Sequence[Sequence[int]]) -> None:
        self.alphabet = alphabet
        self.sees_directions = any(len(row) > len(EXAMPLES) for row in rows)
        if self.sees_directions:
            rows = list(map(in_full, rows))
        dead, live = iter(range(0, 256, 2)), iter(range(1, 256, 2))
        codes = bytes(next(live if alive else dead) for alive in alphabet.alive)
        self.bitplanes = max(codes).bit_length() or 1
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
    """The automaton for a board that uses these states.

    There is none if the cells are in doubt, or lead to too many states. Most boards use only what
    the first two cells lead to, and that is a smaller automaton.
    """
    find = _cached_automaton if is_fixed(alphabet) else _automaton_of_first
    small, covered = find(2, alphabet)
    if not small or covered.issuperset(used):
        return small
    return find(len(alphabet.cells), alphabet)[0]


@cached
def renumbering(alphabet: Alphabet, automaton: Automaton) -> list[int]:
    """The automaton's state for each of the alphabet's."""
    return alphabet.states_in(automaton.alphabet)


def _automaton_of_first(count: int, alphabet: Alphabet) -> tuple[Automaton | None, set[int]]:
    """The automaton that the first `count` cells lead to, and the states that it covers."""
    cells, rows, _ = table_of(Alphabet(alphabet.kind, alphabet.cells[:count]))
    if len(rows) < len(cells):
        return None, set()
    reached = Alphabet(alphabet.kind, cells)
    if max(reached.alive.count(True), reached.alive.count(False)) > MAX_STATES:
        return None, set()
    covered = {state for state, cell in enumerate(alphabet.cells) if cell in reached.states}
    return _automaton_with(reached, rows), covered


_cached_automaton = cached(_automaton_of_first)
_automaton_with = cached(Automaton)  # so equal tables share their circuit and their kernels
