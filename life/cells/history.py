"""The cell behind LifeHistory and its like: a two-state rule that leaves marks."""

from typing import ClassVar

from .abstract import AbstractCell
from .families import RuleCell
from .neighbors import Neighbors
from .symbols import SymbolCell

# In the order of Golly's states.
EMPTY, ALIVE, TRAIL, MARKED_ALIVE, MARKED_DEAD, START, BOUNDARY = SYMBOLS = ".*,MmSX"
_AFTER_BIRTH = {EMPTY: ALIVE, TRAIL: ALIVE, MARKED_DEAD: MARKED_ALIVE}
_AFTER_DEATH = {ALIVE: TRAIL, MARKED_ALIVE: MARKED_DEAD, START: MARKED_DEAD}


class HistoryCell(SymbolCell):
    """Lives and dies as the plain rule says, except that a boundary kills its live neighbors."""

    symbols, dead = SYMBOLS, TRAIL + MARKED_DEAD + BOUNDARY
    colors: ClassVar = {
        ALIVE: "#5fe08b",
        TRAIL: "#1f3a78",
        MARKED_ALIVE: "#eaffea",
        MARKED_DEAD: "#d93a3a",
        START: "#ffd84d",
        BOUNDARY: "#6b7280",
    }

    plain_cells: ClassVar[tuple[AbstractCell, ...]]  # the plain rule's dead and live one
    _family: ClassVar[type[RuleCell]]  # of that rule

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        will_live = self.plain_cells[self._alive].evolve(neighbors).tally(0)
        if not self._alive and will_live and self._symbol != BOUNDARY:
            return type(self)(_AFTER_BIRTH[self._symbol])
        if self._alive and (not will_live or self._touches_a_boundary(neighbors)):
            return type(self)(_AFTER_DEATH[self._symbol])
        return self

    def _touches_a_boundary(self, neighbors: Neighbors) -> bool:
        return BOUNDARY in neighbors._cells_at(self._family.neighborhood)
