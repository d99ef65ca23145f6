"""Cells that are wrong in the ways that students' cells are."""

from life.cells.abstract import AbstractCell, Neighbors
from life.cells.conway import ConwayCell
from life.cells.fredkin import FredkinCell


class ForgetsAge(FredkinCell):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        successor = super().evolve(neighbors)
        return successor if self._alive else successor._with(age=0)


class AgesAtBirth(FredkinCell):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        if self._alive:
            return super().evolve(neighbors)
        return self._with(alive=True).evolve(neighbors)


class AgesAtBirthWithoutMutating(AgesAtBirth):
    def mutate(self, successor: AbstractCell) -> AbstractCell:
        return super().mutate(successor) if self._alive else successor


class Immortal(ConwayCell):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return self if self._alive else super().evolve(neighbors)


def mutating_into(conway: type[ConwayCell], alive: bool = True) -> type[FredkinCell]:
    """A cell that mutates when it should, but into another cell."""

    class Mutating(FredkinCell):
        def mutate(self, successor: AbstractCell) -> AbstractCell:
            mutant = super().mutate(successor)
            return conway(alive) if mutant == ConwayCell(True) else mutant

    return Mutating


class MutatesFromTwo(FredkinCell):
    """Subclasses list the symbols that mutate instead of being printed."""

    _mutating = "23456789+"

    def mutate(self, successor: AbstractCell) -> AbstractCell:
        return ConwayCell(True) if str(successor) in self._mutating else successor


class MutatesAtTwo(MutatesFromTwo):
    _mutating = "2"


class SurvivorMutatesFromTwo(MutatesFromTwo):
    def mutate(self, successor: AbstractCell) -> AbstractCell:
        return super().mutate(successor) if self._alive else successor


class NeverMutates(MutatesFromTwo):
    _mutating = ""


class MutatesAtThree(SurvivorMutatesFromTwo):
    _mutating = "3"


class MutatesFromThree(SurvivorMutatesFromTwo):
    _mutating = "3456789+"


class MutatesAfterShowingTwo(NeverMutates):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return ConwayCell(True) if str(self) == "2" else super().evolve(neighbors)


class EvolvesAsConwayAfterShowingTwo(NeverMutates):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return ConwayCell(True).evolve(neighbors) if str(self) == "2" else super().evolve(neighbors)


class PlusAtNine(FredkinCell):
    def __str__(self) -> str:
        return super().__str__().replace("9", "+")


class NineAtTen(FredkinCell):
    def __str__(self) -> str:
        return super().__str__().replace("+", "9")


class PlusOnSurvivingToNine(FredkinCell):
    """A cell that is reborn at 9 prints 9 again."""

    def __init__(self, alive: bool = False, age: int = 0) -> None:
        super().__init__(alive, age)
        self._survivor = False

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return super().evolve(neighbors)._with(survivor=self._alive and self._age == 8)

    def __str__(self) -> str:
        return "+" if self._survivor and self._alive else super().__str__()


class CountsDiagonals(FredkinCell):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return super().evolve(Neighbors(neighbors.total, 0))


class CountsDiagonalsByParity(FredkinCell):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return super().evolve(Neighbors(neighbors.total % 2, 0))
