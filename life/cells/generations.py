"""The cell behind Generations rules such as 345/2/4."""

from typing import ClassVar

from life.cells.abstract import AbstractCell
from life.cells.lifelike import RuleCell
from life.cells.neighbors import Neighbors

# A symbol for each step of dying. The first is Brian's Brain's; accented letters follow the digits.
DYING = "opqrstuvwxyzabcdefghijklmnOPQRSTUVWXYZABCDEFGHIJKLMN0123456789"
DYING += "".join(map(chr, range(0x100, 0x1C0)))


class GenerationsCell(RuleCell):
    """Takes some generations to die, and is neither counted nor reborn meanwhile."""

    _states: ClassVar[int]  # dead, alive, and one for each step of dying

    def __init__(self, alive: bool = False, dying: int = 0) -> None:
        super().__init__(alive)
        if alive and dying:
            raise ValueError("a cell cannot be both alive and dying")
        if dying not in range(self._states - 1):
            raise ValueError(f"dying must be from 0 to {self._states - 2}, not {dying!r}")
        self._dying = int(dying)

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return cls(False), cls(True), *(cls(dying=step) for step in range(1, cls._states - 1))

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        if not self._dying and self._will_live(neighbors):
            return self._with(alive=True)
        if self._alive or self._dying:
            is_last_step = self._dying == self._states - 2
            return self._with(alive=False, dying=0 if is_last_step else self._dying + 1)
        return self

    def __str__(self) -> str:
        return DYING[self._dying - 1] if self._dying else super().__str__()
