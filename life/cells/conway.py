"""Two-state cells that count all eight neighbors."""

from .abstract import AbstractCell
from .neighbors import Neighbors


class ConwayCell(AbstractCell):
    """Born with 3 of its 8 neighbors alive; survives with 2 or 3."""

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return cls(False), cls(True)

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        if self._alive:
            return self._with(alive=neighbors.total in (2, 3))
        return self._with(alive=neighbors.total == 3)

    def __str__(self) -> str:
        return "*" if self._alive else "."


class SeedsCell(ConwayCell):
    """Born with exactly 2 of its 8 neighbors alive; never survives."""

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return self._with(alive=not self._alive and neighbors.total == 2)
