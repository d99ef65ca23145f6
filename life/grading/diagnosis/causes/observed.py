"""Edits that are read from the frames themselves. Like any other, each must then pass the search.

Two frames that are one generation apart show what each cell became with its count. The ways in
which that differs from the rules are put in as few sentences as stay true.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import compress, groupby, product
from typing import NamedTuple

from life.cells import Cell, Kind
from life.cells.fredkin import OLDEST

from ... import COURSE_KINDS
from ..findings import Cause, Claim, Evidence
from .program import (
    COURSE_CELLS,
    CellModel,
    Edit,
    Place,
    Program,
    Row,
    Situation,
    everywhere,
    guess,
    successor_table,
)
from .simulator import Prediction, mask_of

_MODELS = {str(model): model for model in reversed(COURSE_CELLS)}  # the youngest with each symbol
_NAMES = {"*": "a live Conway cell", ".": "a dead Conway cell", "-": "a dead Fredkin cell"}
_OTHER_FATES = [  # by whether a cell is alive, and whether it is due to be
    ["is born; it should stay dead", "stays dead; it should be born"],
    ["survives; it should die", "dies; it should survive"],
]


class Difference(NamedTuple):
    """Cells of one sort that do one wrong thing."""

    conway: bool
    alive: bool
    deed: str
    becomes: CellModel | None = None  # unless it just takes the other fate
    counts: tuple[int, ...] = ()
    ages: tuple[int, ...] = ()  # empty means any age

    def covers(self, cell: CellModel, count: int) -> bool:
        """Whether it speaks of a cell with this count."""
        is_of_age = not self.ages or cell.age in self.ages
        return cell[:2] == (self.conway, self.alive) and is_of_age and count in self.counts

    def __str__(self) -> str:
        who = f"a {'live' if self.alive else 'dead'} {'Conway' if self.conway else 'Fredkin'} cell"
        if self.ages:
            who += f" of age {_either(self.ages)}{' or more' if OLDEST in self.ages else ''}"
        plural = "" if self.counts == (1,) else "s"
        return f"{who} with {_either(self.counts)} live neighbor{plural} {self.deed}"


class Tally(NamedTuple):
    """How often a difference happened, and how often it could have."""

    difference: Difference
    times: int
    chances: int

    def said(self, claim: Claim) -> Cause:
        """The sentence for it, with its counts."""
        return Cause(claim, str(self.difference), f"{self.times:,} of {self.chances:,} times")


Seen = dict[Situation, Counter[Difference | None]]  # None is for the times that it went as due


def other_kinds(evidence: list[Evidence]) -> Edit:
    """The mistake of running the kinds that the banners name, where those are wrong."""
    causes = []
    for kind in COURSE_KINDS:
        if cases := [each.number for each in evidence if each.other_kind is kind]:
            text = f"the wrong kind of cell: this is the output of Life<{kind.__name__}>"
            is_all = len(cases) == len(evidence)
            causes.append(Cause(Claim.KNOWN, text, cases=[] if is_all else cases))
    return Edit(causes, {"obeys_banner": True})


def other_table(frames: Iterable[Prediction]) -> Edit:
    """An edit that gives cells the wrong fates that they always have in these frames."""
    constant = [each for each in differences(observe(frames)) if each.times == each.chances]
    amend = partial(_amended, [each.difference for each in constant])
    return Edit([each.said(Claim.RULE) for each in constant], {"amends": amend}, COURSE_KINDS)


def flips() -> Iterator[Edit]:
    """Edits that flip life and death for one count of neighbors, for frames too sparse to read."""
    for conway, alive in product((True, False), repeat=2):
        row = successor_table(Program(), Cell)[CellModel(conway, alive)]
        for count, due in enumerate(row if conway else row[:5]):
            flip = Difference(conway, alive, _OTHER_FATES[alive][due.alive], counts=(count,))
            yield guess(str(flip), COURSE_KINDS, amends=partial(_amended, [flip]))


def observe(frames: Iterable[Prediction], place: Place = everywhere) -> Seen:
    """What became of the cells in a place, in the frames that show one step."""
    seen: Seen = defaultdict(Counter)
    for frame in frames:
        kind, mask = frame.evidence.case.kind, mask_of(place, frame.size)
        squares = zip(frame.situations, frame.due, frame.found, strict=False)
        for (byte, due, found), times in Counter(compress(squares, mask)).items():
            situation = frame.situation(byte)
            way = None if due == found else _difference(kind, *situation, chr(found))
            seen[situation][way] += times
    return seen


def differences(seen: Seen) -> list[Tally]:
    """The commonest first."""
    tallies = []
    for sort in dict.fromkeys(way for ways in seen.values() for way in ways if way):
        for difference in _merged(sort, seen):
            covered = [ways for situation, ways in seen.items() if difference.covers(*situation)]
            times, chances = sum(ways[sort] for ways in covered), sum(map(Counter.total, covered))
            tallies.append(Tally(difference, times, chances))
    return sorted(tallies, key=lambda tally: -tally.times)


def _difference(kind: Kind, cell: CellModel, count: int, found: str) -> Difference | None:
    if kind not in COURSE_KINDS or found not in _MODELS:
        return None
    row = successor_table(Program(), kind)[cell._replace(symbol="")]  # type: ignore[arg-type]
    due = row[count]
    if found == str(_other_fate(row, due)):
        return Difference(cell.conway, cell.alive, _OTHER_FATES[cell.alive][due.alive])
    does, should = (_NAMES.get(symbol, repr(symbol)) for symbol in (found, str(due)))
    deed = f"becomes {does}; it should become {should}"
    return Difference(cell.conway, cell.alive, deed, _MODELS[found]) if does != should else None


def _other_fate(row: Row, due: CellModel) -> CellModel:
    return row[0] if due.alive else row[3]  # no cell lives with 0 neighbors, and any does with 3


def _amended(differences: Iterable[Difference], cell: CellModel, row: Row) -> Row:
    amended = list(row)
    for each in differences:
        for count in each.counts:
            if each.covers(cell, count):
                amended[count] = each.becomes or _other_fate(row, row[count])
    return amended


def _merged(sort: Difference, seen: Seen) -> list[Difference]:
    """Merge the ages into one sentence, unless it would cover a situation without this error."""
    wrong = [situation for situation, ways in seen.items() if ways[sort]]

    def at(ages: Collection[int]) -> Difference:
        counts = {count for cell, count in wrong if cell.age in ages}
        return sort._replace(counts=tuple(sorted(counts)), ages=tuple(ages))

    ages = sorted({cell.age for cell, _ in wrong})
    # First any age, then these ages. One Fredkin age is no ground for speaking of any other.
    for merged in [at(ages)._replace(ages=()), at(ages)] if sort.conway or ages[1:] else []:
        if all(situation in wrong for situation in seen if merged.covers(*situation)):
            return [merged]
    return [at([age]) for age in ages]


def _either(numbers: Iterable[int]) -> str:
    """Rising numbers in words, such as "0, 2 or 4 to 8"."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return " or ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
