"""Cases that ask a program what it does: every state with every count, printed at every step."""

from random import Random

from life.cells.conway import ConwayCell
from life.cells.fredkin import FredkinCell
from life.cells.handle import Cell, Kind
from life.course.case import Case
from life.grading.inputs import limits
from life.grading.inputs.recipes import Plan, case_of, scatter

_AGES = "123456789+"
_SHAPES = (9, 12), (12, 7), (8, 8)
_SEED = 101  # its boards reach even the rarest situations, as a test shows


def probes(kind: Kind, grid: bool) -> list[Case]:
    """Always the same. Grids have starting ages and, in `Life<Cell>`, Conway cells."""
    draw = Random(_SEED)
    plans = [
        Plan(rows, columns, scatter(draw, rows, columns, share), 2 if kind is ConwayCell else 4)
        for rows, columns in _SHAPES
        for share in (0.2, 0.5, 0.8)
    ]
    # Each edge and corner alive, on the smallest boards and the longest.
    for rows, columns in (1, 1), (1, 4), (4, 1), (2, 2), (3, 3), (4, 5):
        plans.append(Plan(rows, columns, scatter(draw, rows, columns, 1), 3))
    for rows, columns in (2, limits.SIDE), (limits.SIDE, 2):
        plans.append(Plan(rows, columns, scatter(draw, rows, columns, 0.5), 2))
    # Long runs, for old cells. Without starting ages, only these reach them.
    generations = 60 if kind is FredkinCell else 12
    plans += [Plan(10, 12, scatter(draw, 10, 12, 0.5), generations) for _ in range(2)]
    return [case_of(plan, kind, grid, draw) for plan in plans]


def simplest(kind: Kind, grid: bool) -> list[Case]:
    """One case that any program should get right, if it can read it."""
    plan = Plan(3, 4, [(1, 0), (1, 1), (1, 2)], generations=1)
    return no_harder_than([], [case_of(plan, kind, grid, Random(_SEED))])


def has_ages(cases: list[Case]) -> bool:
    """Whether a cell starts at an age above 0."""
    return any(set(case.grid) & set(_AGES) for case in cases if case.kind in (FredkinCell, Cell))


def without_ages(cases: list[Case]) -> list[Case]:
    """With every Fredkin cell starting at age 0."""
    return _rewritten(cases, dict.fromkeys(_AGES, "0"))


def no_harder_than(models: list[Case], cases: list[Case]) -> list[Case]:
    """Without starting ages, and without Conway cells among Fredkin's, unless the models have them.

    A program that is never given those needn't read them.
    """
    if not any(set(case.grid) & set(".*") for case in models if case.kind is Cell):
        cases = _rewritten(cases, {".": "-", "*": "0"})
    return cases if has_ages(models) else without_ages(cases)


def _rewritten(cases: list[Case], symbols: dict[str, str]) -> list[Case]:
    table = str.maketrans(symbols)
    return [
        case._replace(grid=case.grid.translate(table)) if case.kind in (FredkinCell, Cell) else case
        for case in cases
    ]
