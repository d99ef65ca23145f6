"""A cell with three states."""

from .abstract import AbstractCell
from .neighbors import Neighbors


class BriansBrainCell(AbstractCell):
    """Fires when exactly 2 of its 8 neighbors do, then is dying, then is off."""

    def __init__(self, alive: bool = False, dying: bool = False) -> None:
        super().__init__(alive)
        if alive and dying:
            raise ValueError("a cell cannot be both alive and dying")
        self._dying = bool(dying)

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return cls(False), cls(True), cls(dying=True)

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        off = not (self._alive or self._dying)
        return self._with(alive=off and neighbors.total == 2, dying=self._alive)

    def __str__(self) -> str:
        if self._dying:
            return "o"
        return "*" if self._alive else "."
