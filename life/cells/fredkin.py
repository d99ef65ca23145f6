"""Cells that count four neighbors, and grow older."""

from .abstract import AbstractCell
from .conway import ConwayCell
from .neighbors import Neighbors

OLDEST = 10  # nothing can tell 10 from 11, and stopping here keeps the states finite


class FredkinCell(AbstractCell):
    """Lives when 1 or 3 of its 4 orthogonal neighbors do; ages as it survives."""

    def __init__(self, alive: bool = False, age: int = 0) -> None:
        super().__init__(alive)
        if type(age) is not int:
            raise TypeError(f"age must be an integer, not {age!r}")
        if age < 0:
            raise ValueError(f"age must be at least 0, not {age}")
        self._age = min(age, OLDEST)

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return cls(False), *(cls(True, age) for age in range(OLDEST + 1))

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        alive = neighbors.orthogonal in (1, 3)
        if alive and self._alive:
            return self._with(age=min(self._age + 1, OLDEST))
        return self._with(alive=alive)

    def mutate(self, successor: AbstractCell) -> AbstractCell:
        """Turn into a live Conway cell on going from age 1 to 2, and at no other time."""
        is_two = isinstance(successor, FredkinCell) and successor._age == 2  # noqa: SLF001 (same class)
        return ConwayCell(True) if self._age == 1 and is_two else successor

    def __str__(self) -> str:
        return "0123456789+"[self._age] if self._alive else "-"


class ModifiedFredkinCell(FredkinCell):
    """A Fredkin cell that turns into a live Conway cell instead of turning 2."""

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return *super().alphabet(), *ConwayCell.alphabet()

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return self.mutate(super().evolve(neighbors))
