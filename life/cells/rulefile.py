"""The cell behind one of Golly's rule files. `kinds/rulefiles` makes a subclass for each file."""

from functools import lru_cache
from typing import ClassVar, Protocol

from .abstract import AbstractCell
from .neighbors import Neighbors, Offset
from .symbols import SymbolCell


class Transitions(Protocol):
    """A rule file's table or tree."""

    states: int
    neighborhood: tuple[Offset, ...]

    def next_state(self, state: int, around: tuple[int, ...]) -> int:
        """The next state of a cell that has these states in its neighborhood."""


class RuleFileCell(SymbolCell):
    """Evolves as a table or a tree says. As in Golly, each state but 0 counts as alive."""

    text: ClassVar[str]  # of the file
    is_installed: ClassVar[bool]  # whether Golly has it, so that a pattern need only name it
    _transitions: ClassVar[Transitions]

    @classmethod
    @lru_cache(maxsize=256)  # since `evolve` gives one of these cells
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return super().alphabet()

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        around = neighbors._cells_at(self._transitions.neighborhood)
        states = tuple(map(self.symbols.index, map(str, around)))
        state = self._transitions.next_state(self.symbols.index(self._symbol), states)
        return self.alphabet()[state]
