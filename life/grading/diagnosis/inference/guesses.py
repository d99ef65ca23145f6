"""Small changes to the rules, to run where no table can be read from the frames.

That is so when the frames are generations apart, or when a cell remembers more than its age.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from life.cells.abstract import AbstractCell, Neighbors
from life.cells.conway import ConwayCell
from life.cells.fredkin import OLDEST, FredkinCell
from life.cells.handle import Cell, Kind
from life.grading import COURSE_KINDS
from life.grading.diagnosis.findings import Claim
from life.grading.diagnosis.inference.steps import Situation, due
from life.grading.diagnosis.mistakes.cells import MutatesFromTwo, NeverMutates, mutating_into
from life.grading.diagnosis.mistakes.counting import LIVE
from life.grading.diagnosis.mistakes.imitation import Imitation
from life.grading.diagnosis.mistakes.places import BANDS, SQUARES
from life.grading.diagnosis.mistakes.stepping import without_clearing
from life.plumbing.text import counted

_FATAL, _FAVORABLE = Neighbors(0, 0), Neighbors(3, 0)  # to Conway and Fredkin cells alike


class Guess(NamedTuple):
    """A wrong program, and how to say what it does."""

    claim: Claim
    text: str
    imitation: Imitation


class AgesAlways(FredkinCell):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return super().evolve(neighbors)._with(age=min(self._age + 1, OLDEST))


class AgesWhileDead(AgesAlways):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        successor = FredkinCell.evolve(self, neighbors)
        return super().evolve(neighbors) if successor == self else successor


class AgesAtDeath(AgesAlways):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return super().evolve(neighbors) if self._alive else FredkinCell.evolve(self, neighbors)


class NeverAges(FredkinCell):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return super().evolve(neighbors)._with(age=self._age)


class MutatesAtOne(MutatesFromTwo):
    _mutating = "1"


class MutatesAfterShowingOne(NeverMutates):
    def mutate(self, successor: AbstractCell) -> AbstractCell:
        return ConwayCell(True) if str(self) == "1" else successor


class EvolvesOnMutating(NeverMutates):
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        successor = super().evolve(neighbors)
        mutates = FredkinCell.mutate(self, successor) != successor
        return ConwayCell(True).evolve(neighbors) if mutates else successor


_AGING: dict[str, type[FredkinCell]] = {
    "a Fredkin cell gets older in every generation, alive or not": AgesAlways,
    "a Fredkin cell also gets older while it stays dead": AgesWhileDead,
    "a Fredkin cell also gets older when it dies": AgesAtDeath,
    "a Fredkin cell never gets older": NeverAges,
}
_MUTATING: dict[str, type[FredkinCell]] = {
    "a cell that mutates becomes a dead Conway cell; it should be a live one": mutating_into(
        ConwayCell, alive=False
    ),
    "a Fredkin cell mutates at age 1; it should at age 2": MutatesAtOne,
    "a live Fredkin cell of age 1 mutates even when it should die": MutatesAfterShowingOne,
    "a cell that mutates is at once evolved again, as a Conway cell": EvolvesOnMutating,
}


def _guesses(kind: Kind) -> list[Guess]:
    rules: dict[str, Imitation] = {}
    if kind is Cell:
        rules |= {text: Imitation((cell,)) for text, cell in _MUTATING.items()}
    if kind is not ConwayCell:
        rules |= {text: Imitation((cell,)) for text, cell in _AGING.items()}
        for text, cell in _flipped(FredkinCell, "Fredkin", "-0", 4):
            rules[text] = Imitation((cell,))
    if kind is not FredkinCell:
        for text, cell in _flipped(ConwayCell, "Conway", ".*", 8):
            rules[text] = Imitation((mutating_into(cell),), cell)
    rules["the counts of neighbors are never cleared, so they add up over the generations"] = (
        Imitation(stepping=without_clearing)
    )
    found = [Guess(Claim.RULE, text, imitation) for text, imitation in rules.items()]
    for place in BANDS + SQUARES:
        text = f"in {place.name}, as if nothing there were ever updated"
        found.append(Guess(Claim.WHERE, text, Imitation(frozen=place)))
    return found


def _flipped(base: Any, name: str, symbols: str, most: int) -> Iterator[tuple[str, Any]]:
    """Cells that do the opposite of the rule in just one situation."""
    for alive, count in product((True, False), range(most + 1)):
        lives = due(base, Situation(symbols[alive], count)) in LIVE
        if alive:
            deed = "dies; it should survive" if lives else "survives; it should die"
        else:
            deed = "stays dead; it should be born" if lives else "is born; it should stay dead"
        who = f"a {'live' if alive else 'dead'} {name} cell"
        cell = _seeing(base, alive, count, _FATAL if lives else _FAVORABLE)
        yield f"{who} with {counted(count, 'live neighbor')} {deed}", cell


def _seeing(base: Any, alive: bool, count: int, instead: Neighbors) -> Any:
    def evolve(self: Any, neighbors: Neighbors) -> Any:
        seen = neighbors.total if base is ConwayCell else neighbors.orthogonal
        is_hit = (self._alive, seen) == (alive, count)
        return base.evolve(self, instead if is_hit else neighbors)

    return type("FlippedCell", (base,), {"evolve": evolve})


# Those that make sense for each kind of cell, the likelier first.
GUESSES = {kind: _guesses(kind) for kind in COURSE_KINDS}
