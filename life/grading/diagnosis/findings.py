"""What a diagnosis finds. These are values, and `report` puts them into words."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from life.cells.handle import Kind
from life.course.case import Case
from life.grading.diagnosis.evidence import Evidence

CELLS, POPULATIONS = "wrong cells", "wrong populations"
LAYOUT, SPACE = "wrong layout", "white space"


class Slip(NamedTuple):
    """A fault of `LAYOUT` or `SPACE`."""

    category: str
    line: int
    message: str
    texts: tuple[str, str] | None = None  # expected and found
    repeats: int = 0  # on later lines
    sort: str = ""  # a name for all such slips, if the message has particulars

    def gist(self) -> str:
        """What it shares with the same slip in other places."""
        return f"{self.category}: {self.sort or self.message}"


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
    """A population that is neither the right one nor that of the grid below it."""

    line: int
    generation: int
    expected: int | None
    found: int | None
    of_wrong_grid: bool  # then `expected` counts the cells that were printed


class WrongCase(NamedTuple):
    """A case with a wrong cell or population, and the first generation that has one."""

    number: int
    generation: int
    cell: WrongCell | None
    miscount: Miscount | None


class Claim(Enum):
    """How much a cause claims."""

    KNOWN = "Known mistake"  # running it gives every frame
    PARTLY = "exactly"  # a known mistake gives every frame of some cases
    RULE = "Inferred rule"
    WHERE = "Where"
    THERE = "There"  # what cells do in the place just named
    OFTEN = "Most often"  # no cause at all, only counts
    DOUBT = "But"  # what the causes before it leave open


class Cause(NamedTuple):
    """One sentence on why cells or populations are wrong."""

    claim: Claim
    text: str
    support: str = ""  # the counts behind it
    kind: Kind | None = None  # if it is said of one kind among several
    cases: Sequence[int] = ()  # if it is said of these only

    def explains(self) -> bool:
        """Whether it claims to be a cause of all that it speaks of."""
        return self.claim in (Claim.KNOWN, Claim.RULE, Claim.WHERE)


class Diagnosis(NamedTuple):
    """All that is wrong with one output."""

    slips: Sequence[Slip] = ()  # the first with each gist, in the order of their lines
    wrong: Sequence[WrongCase] = ()
    evidence: Sequence[Evidence] = ()  # right cases too, since a cause must fit them as well
    causes: Sequence[Cause] = ()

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

    def ignoring_space(self) -> "Diagnosis":
        """Without the slips of white space."""
        return self._replace(slips=[slip for slip in self.slips if slip.category != SPACE])
