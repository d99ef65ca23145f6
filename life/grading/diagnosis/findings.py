"""What a diagnosis finds. These are values, and `report` puts them into words."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from life.course.case import Case

CELLS, POPULATIONS = "wrong cells", "wrong populations"
LAYOUT, SPACE = "wrong layout", "white space"


class Slip(NamedTuple):
    """A fault of `LAYOUT` or `SPACE`."""

    category: str
    line: int
    message: str
    texts: tuple[str, str] | None = None  # expected and found
    repeats: int = 0  # on later lines

    def gist(self) -> str:
        """What it shares with the same slip in other places."""
        return self.category + re.sub("[0-9]+", "", self.message)


class WrongCell(NamedTuple):
    """The first square of a case that is wrong."""

    line: int
    case: Case
    generation: int
    row: int
    column: int
    found: Sequence[str]  # the rows
    last_right: int | None  # the generation printed before it


class Miscount(NamedTuple):
    """A wrong population above a right grid."""

    line: int
    generation: int
    expected: int | None
    found: int | None


class WrongCase(NamedTuple):
    """A case with a wrong cell or population, and the first generation that has one."""

    number: int
    generation: int
    cell: WrongCell | None
    miscount: Miscount | None


class Diagnosis(NamedTuple):
    """All that is wrong with one output."""

    slips: Sequence[Slip] = ()  # the first with each gist, in the order of their lines
    wrong: Sequence[WrongCase] = ()
    mistakes: Mapping[str, Sequence[int]] = {}  # with the cases that each reproduces

    def categories(self) -> list[str]:
        """What is wrong, the gravest first; nothing if the output is right."""
        found = {slip.category for slip in self.slips}
        found |= {CELLS for case in self.wrong if case.cell}
        found |= {POPULATIONS for case in self.wrong if case.miscount}
        return [category for category in (CELLS, POPULATIONS, LAYOUT, SPACE) if category in found]

    def symptom(self) -> str:
        """The gravest fault, without its place."""
        gravest = next(iter(self.categories()), "")
        return next((slip.gist() for slip in self.slips if slip.category == gravest), gravest)

    def certain(self) -> list[str]:
        """The mistakes that reproduce every wrong case."""
        return [name for name, cases in self.mistakes.items() if len(cases) == len(self.wrong)]
