"""The cell behind rule strings such as B36/S23."""

from typing import ClassVar

from life.cells.abstract import AbstractCell, Neighbors
from life.cells.conway import ConwayCell


class RuleCell(ConwayCell):
    """A two-state cell whose subclass lists the counts that give birth and survival."""

    _born: ClassVar[frozenset[int]]
    _survives: ClassVar[frozenset[int]]
    _orthogonal: ClassVar[bool]

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return self._with(alive=self._will_live(neighbors))

    def _will_live(self, neighbors: Neighbors) -> bool:
        count = neighbors.orthogonal if self._orthogonal else neighbors.total
        return count in (self._survives if self._alive else self._born)
