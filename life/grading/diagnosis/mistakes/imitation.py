"""A wrong program, described by how it differs from a right one, and run."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from life.cells.abstract import AbstractCell
from life.cells.conway import ConwayCell
from life.cells.fredkin import FredkinCell
from life.cells.handle import AnyCell, Cell, Kind
from life.course.case import Case
from life.grading import COURSE_KINDS
from life.grading.diagnosis.evidence import Evidence, Rows
from life.grading.diagnosis.mistakes.counting import RIGHT, WRAPPED, Counting
from life.grading.diagnosis.mistakes.places import Place, blend, mask_of
from life.grading.diagnosis.mistakes.stepping import Fates, Stepping, all_at_once
from life.grading.diagnosis.replay import replayed, rows_in, start_of
from life.patterns.pattern import Pattern

BY_HAND = 3_000_000  # the most cell updates for a case that no engine can run, about a second
BY_ENGINE = 10**10
WORTH_AN_ENGINE = 100_000


class Imitation(NamedTuple):
    """The defaults are a right program."""

    fredkin: tuple[type[FredkinCell], ...] = ()  # its Fredkin cell inherits from all of these
    conway: type[ConwayCell] = ConwayCell  # for the Conway cells of the input
    conway_from: str = ""  # more symbols that it reads as live Conway cells
    counting: Counting = RIGHT
    stepping: Stepping = all_at_once
    frozen: Place | None = None  # never updated
    reads: Callable[[Evidence], Case] | None = None  # the case that it takes this one for
    prints: Callable[[Rows, Rows], Rows] | None = None  # given a grid, and what was printed
    kinds: tuple[Kind, ...] = ()  # the only ones that it gets wrong

    def applies(self, kind: Kind) -> bool:
        """Whether it may get cases of a kind wrong."""
        if self.kinds:
            return kind in self.kinds
        return kind in COURSE_KINDS or (self._suits_engine() and not self._has_own_cells())

    def along_with(self, other: "Imitation") -> "Imitation":
        """The program that has both faults. Where they clash, it has this one's."""
        changes: dict[str, Any] = {
            name: theirs
            for name, mine, theirs, right in zip(self._fields, self, other, NONE, strict=True)
            if mine == right
        }
        more = [new for new in other.fredkin if not _is_related(new, self.fredkin)]
        return self._replace(**changes)._replace(fredkin=(*self.fredkin, *more))

    def cost(self, evidence: Evidence) -> int:
        """About the work of running a case, as so many cell updates by hand."""
        updates = evidence.updates()
        if self._suits_engine() and updates > WORTH_AN_ENGINE:
            return WORTH_AN_ENGINE + updates // 100
        return updates // self._pace(evidence) + 300 * max(evidence.generations, default=0)

    def run(self, evidence: Evidence) -> Iterator[Rows]:
        """The grids that it prints for a case, as far as they are in reach."""
        case = self.reads(evidence) if self.reads else evidence.case
        start = start_of(case)
        if case.kind in COURSE_KINDS:
            kind: Any = case.kind  # mypy doubts that a class is hashable
            fates, states = _cells(kind, self.fredkin, self.conway, self.conway_from)
            start = Pattern(fates.alphabet, start.region.renumbered(states), "dead")
        is_short = evidence.updates() <= WORTH_AN_ENGINE
        if case.kind in COURSE_KINDS and (is_short or not self._suits_engine()):
            grids = self._by_hand(fates, start, _within(evidence, BY_HAND * self._pace(evidence)))
        else:
            start = start._replace(edges="wrap" if self.counting == WRAPPED else "dead")
            grids = (shown.rows for shown in replayed(start, _within(evidence, BY_ENGINE)))
        for rows, printed in zip(grids, evidence.frames, strict=False):
            yield self.prints(rows, printed.rows) if self.prints else rows

    def _by_hand(self, fates: Fates, start: Pattern, numbers: list[int]) -> Iterator[Rows]:
        box = start.region.bounds
        step = self.stepping(fates, self.counting, box.columns)
        first = states = start.region.window(box)
        now = 0
        for number in numbers:
            for _ in range(number - now):
                states = step(states)
                if self.frozen:
                    states = blend(mask_of(self.frozen, box.rows, box.columns), first, states)
            now = number
            yield rows_in(states.translate(fates.symbols), box.columns)

    def _pace(self, evidence: Evidence) -> int:
        return 8 if evidence.case.kind is ConwayCell and self.stepping is all_at_once else 1

    def _suits_engine(self) -> bool:
        plain = self.stepping is all_at_once and not self.frozen
        return plain and self.counting in (RIGHT, WRAPPED)

    def _has_own_cells(self) -> bool:
        return bool(self.fredkin or self.conway_from) or self.conway is not ConwayCell


NONE = Imitation()


def wrong_fredkin(*classes: type[FredkinCell]) -> list[Imitation]:
    """A program for each of these cells."""
    return [Imitation((each,), kinds=(FredkinCell, Cell)) for each in classes]


def _is_related(one: type, others: tuple[type, ...]) -> bool:
    return any(issubclass(one, other) or issubclass(other, one) for other in others)


def _within(evidence: Evidence, updates: int) -> list[int]:
    squares = max(300, evidence.case.rows * evidence.case.columns)  # less is no quicker
    return [number for number in evidence.generations if number * squares <= updates]


@lru_cache(maxsize=1024)
def _cells(
    kind: Any, parents: tuple[type[FredkinCell], ...], conway: type[ConwayCell], conway_from: str
) -> tuple[Fates, list[int]]:
    """The wrong cells of a kind, and which of them each of the right ones is read as."""
    fredkin: type[FredkinCell] = type("WrongFredkinCell", parents, {}) if parents else FredkinCell
    wrong: dict[str, AbstractCell] = {str(cell): cell for cell in conway.alphabet()}
    wrong |= zip(map(str, FredkinCell.alphabet()), fredkin.alphabet(), strict=False)
    wrong |= dict.fromkeys(conway_from, conway(True))
    inner = [wrong[str(cell)] for cell in kind.alphabet()]
    cells: list[AnyCell] = [Cell(cell) if kind is Cell else cell for cell in inner]
    fates = Fates(kind, cells)
    return fates, [fates.alphabet.states[cell] for cell in cells]
