"""A program as a value, and the edits that make a right one wrong.

The right rules come from the cell classes. Cells have no getters, so a dict pairs each one
with a `CellModel`, whose fields an edit can read and change.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from life.cells import AbstractCell, AnyCell, Cell, ConwayCell, Kind
from life.cells.fredkin import OLDEST, FredkinCell
from life.cells.neighbors import AROUND, ARRANGEMENTS, CORNERS, EXAMPLES, Neighbors, Offset
from life.course import Case
from life.kinds.alphabet import alphabet_of, in_full
from life.kinds.table import successors
from life.plumbing import cached
from life.space import Square

from ... import COURSE_KINDS
from ..findings import Cause, Claim, Evidence, Rows

COUNTS = 9  # of live neighbors, from 0 to 8
MOST_MODELS = 27  # so that a byte holds a model and a count, with room left for a border
AGES = alphabet_of(FredkinCell).symbols[1:]

Place = Callable[[int, int, int, int], bool]  # of a square's distances from the four edges

_TOP, _LEFT, _BOTTOM, _RIGHT = range(4)  # the order of those distances


def everywhere(*_distances: int) -> bool:
    """The place that is the whole board."""
    return True


def _along(*edges: int) -> Place:
    return lambda *distances: any(distances[edge] == 0 for edge in edges)


# Where a program's checks of bounds tend to go wrong.
PLACES: dict[str, Place] = {
    "row 0, column 0": lambda top, left, bottom, right: top == left == 0,
    "the bottom right corner": lambda top, left, bottom, right: bottom == right == 0,
    "the four corners": lambda top, left, bottom, right: top * bottom == left * right == 0,
    "the first row": _along(_TOP),
    "the last row": _along(_BOTTOM),
    "the first column": _along(_LEFT),
    "the last column": _along(_RIGHT),
    "the first row and column": _along(_TOP, _LEFT),
    "the last row and column": _along(_BOTTOM, _RIGHT),
    "the first and last rows": _along(_TOP, _BOTTOM),
    "the first and last columns": _along(_LEFT, _RIGHT),
    "the outermost rows and columns": _along(_TOP, _LEFT, _BOTTOM, _RIGHT),
    # A program that mixes up the two sizes stops at one of these.
    "the columns past the number of rows": lambda top, left, bottom, right: left > top + bottom,
    "the rows past the number of columns": lambda top, left, bottom, right: top > left + right,
}


class CellModel(NamedTuple):
    """A cell as plain fields, which an edit can read and change, unlike a real cell's.

    `conway` says that it counts all eight neighbors, and not only four.
    """

    conway: bool
    alive: bool
    age: int = 0
    symbol: str = ""  # if it isn't that of the course's cell with the three values above

    def __str__(self) -> str:
        return self.symbol or str(COURSE_CELLS[self])


COURSE_CELLS: dict[CellModel, AbstractCell] = {
    CellModel(True, each): ConwayCell(each) for each in (False, True)
}
COURSE_CELLS |= {
    CellModel(False, alive, age): FredkinCell(alive, age)
    for age, alive in product(range(OLDEST + 1), (False, True))
}

Row = list[CellModel]  # a cell's successor for each count
Situation = tuple[CellModel, int]  # a cell and its count


class Program(NamedTuple):
    """All that a solver does, in the order in which it does it. The defaults are right."""

    # Reading a case.
    obeys_banner: bool = False  # it runs the kind that its banner names, whatever the case's is
    reads: tuple[Callable[[Case, Rows], Rows], ...] = ()  # from the right board to the one read
    stores: Callable[[CellModel], CellModel] = lambda cell: cell  # what is kept of generation 0
    # Counting neighbors.
    looks_at: Callable[[Square], Iterable[Square]] = lambda offset: [offset]  # for each neighbor
    # Whether a cell, Conway or not, counts a live one at its corner or side.
    sees: Callable[[bool, bool, CellModel], bool] = lambda conway, corner, other: (
        conway or not corner
    )
    uncounted: Place | None = None  # where every cell is taken for dead
    surrounds: Callable[[bytearray, int], None] | None = None  # fills a padded mask's border
    # The rule is that of the cell's class, changed by these. Two arguments are old and new cell.
    ages: tuple[Callable[[CellModel, CellModel], int], ...] = ()  # a Fredkin cell's next age
    mutates: Callable[[CellModel, CellModel], bool] | None = None  # None leaves that to the kind
    mutant: CellModel = CellModel(True, True)
    amends: tuple[Callable[[CellModel, Row], Row], ...] = ()  # applied last, to a cell's successors
    # Updating the board.
    in_place: bool = False
    frozen: Place | None = None  # never updated
    # Printing.
    prints: tuple[tuple[str, str], ...] = ()  # a symbol, and the one printed for it
    spells_ages: bool = False  # an age of 10 or more is a number, or a character after '9'
    populations: Callable[[Evidence], Iterable[int]] = lambda case: case.live


@dataclass(frozen=True, eq=False)
class Edit:
    """What to tell the student, and the fields of a `Program` that does it."""

    causes: list[Cause]
    fields: dict[str, Any]
    kinds: Collection[Kind] = ()  # that it applies to; empty means all

    def applies(self, kind: Kind) -> bool:
        """Whether it can get cases of a kind wrong."""
        return not self.kinds or kind in self.kinds


Hypothesis = tuple[Edit, ...]  # all that is wrong with one program


def known(text: str, kinds: Collection[Kind] = (), **fields: Any) -> Edit:
    """A mistake that students are known to make."""
    return Edit([Cause(Claim.KNOWN, text)], fields, kinds)


def guess(text: str, kinds: Collection[Kind] = (), **fields: Any) -> Edit:
    """An edit for a rare mistake, which is reported as an inferred rule."""
    return Edit([Cause(Claim.RULE, text)], fields, kinds)


@lru_cache(maxsize=4096)
def program_of(hypothesis: Hypothesis, kind: Kind) -> Program:
    """A right program after some edits. They add to a field that is a series, and set any other."""
    series: dict[str, Any] = {"reads": (), "ages": (), "amends": (), "prints": ()}
    fields = dict(series)
    for edit in hypothesis:
        for name, value in edit.fields.items() if edit.applies(kind) else ():
            fields[name] = (*fields[name], value) if name in series else value
    return Program(**fields)


@lru_cache(maxsize=512)
def successor_table(rule: Program, kind: Kind) -> dict[CellModel, Row]:
    """Each model's successors under a program's rule."""
    right = right_rows(kind)  # type: ignore[arg-type]

    def changed(before: CellModel, after: CellModel) -> CellModel:
        for age in rule.ages:
            after = after._replace(age=min(age(before, after), OLDEST))
        if rule.mutates:
            return rule.mutant if rule.mutates(before, after) else after
        return rule.mutant if kind is Cell and rightly_mutates(before, after) else after

    table, models = {}, list(right)
    for model in models:  # the list grows if an edit brings a model of its own
        row = right.get(model) or right[model._replace(symbol="")]
        if not model.conway:
            row = [changed(model, after) for after in row]
        for amend in rule.amends:
            row = amend(model, row)
        table[model] = row
        models += set(row).difference(models)
    return table


@cache
def right_rows(kind: Kind) -> dict[CellModel, Row]:
    """What each model rightly becomes, mutation aside. Nothing, if a kind has no such table."""
    cells: Mapping[CellModel, AnyCell] = COURSE_CELLS
    if kind not in COURSE_KINDS:  # it has no ages, so the symbol identifies each model
        own = alphabet_of(kind)
        triples = zip(own.cells, own.alive, own.symbols, strict=True)
        cells = {CellModel(_sees_corners(c), alive, 0, symbol): c for c, alive, symbol in triples}
        rows = map(successors, own.cells)
        is_plain = all(len(row) == len(EXAMPLES) and set(row) <= set(own.cells) for row in rows)
        if len(cells) > MOST_MODELS or not is_plain or not own.symbols.isascii():
            return {}
    models = {cell: model for model, cell in cells.items()}
    # No right program gives a Fredkin cell more than four neighbors. A wrong one finds it dead.
    counts = [Neighbors(min(count, 4), max(count - 4, 0)) for count in range(COUNTS)]
    return {model: [models[cell.evolve(each)] for each in counts] for model, cell in cells.items()}


@cache
def rightly_mutates(before: CellModel, after: CellModel) -> bool:
    """Whether a Fredkin cell in a `Life<Cell>` mutates instead of taking this step."""
    successor = COURSE_CELLS[after]
    return after.alive and FredkinCell(before.alive, before.age).mutate(successor) != successor


@cached
def neighbors_that_count(cell: AnyCell) -> tuple[Offset, ...]:
    """The offsets of the neighbors that ever make a difference to what a cell becomes."""
    if not (row := successors(cell)):  # it looks at the cells themselves
        return AROUND
    row = in_full(row)
    return tuple(
        offset
        for bit, offset in enumerate(AROUND)
        if any(row[each] != row[each ^ 1 << bit] for each in ARRANGEMENTS)
    )


def _sees_corners(cell: AnyCell) -> bool:
    return not set(CORNERS).isdisjoint(neighbors_that_count(cell))
