"""Inputs that are likely to expose a mistake: random ones, and the judge's fixed probes."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from life.cells import Cell, ConwayCell, FredkinCell, Kind
from life.course import Case
from life.kinds import alphabet_of
from life.space import Square

from . import limits

USUAL = 10  # cases, one from each recipe

_AGES = "123456789+"
_SHAPES = (9, 12), (12, 7), (8, 8)
_SEED = 101  # its boards reach even the rarest situations, as a test shows


class Plan(NamedTuple):
    """A case before it has a kind and a format."""

    rows: int
    columns: int
    live: list[Square]
    generations: int
    frequency: int = 1


def generate(
    kinds: Sequence[Kind], count: int, seed: int, grid: bool, size: str = "mixed"
) -> list[Case]:
    """Cases that take the kinds in turn. `size` is `mixed`, `tiny` or `max`."""
    draw = Random(seed)
    recipes = _RECIPES if size == "mixed" else [_tiny if size == "tiny" else _largest]
    plans = [recipes[number % len(recipes)](draw) for number in range(count)]
    return [case_of(plan, kinds[n % len(kinds)], grid, draw) for n, plan in enumerate(plans)]


def case_of(plan: Plan, kind: Kind, grid: bool, draw: Random) -> Case:
    """The case for a plan. In a grid, half the cells get a random age or other state."""
    rows, columns, live, generations, frequency = plan
    if not grid:
        pairs = [n for pair in live for n in pair]
        return Case(kind, rows, columns, generations, frequency, pairs=pairs)
    blank, newborn, *others = list(alphabet_of(kind).symbols)
    board = [[blank] * columns for _ in range(rows)]
    for row, column in live:
        board[row][column] = draw.choice(others) if others and draw.random() < 0.5 else newborn
    return Case(kind, rows, columns, generations, frequency, "\n".join(map("".join, board)))


def scatter(draw: Random, rows: int, columns: int, share: float) -> list[Square]:
    """Some random squares of a board."""
    count = min(limits.PAIRS, max(1, round(rows * columns * share)))
    return [divmod(square, columns) for square in draw.sample(range(rows * columns), count)]


def _crowd(draw: Random) -> Plan:
    """Many births, deaths and rebirths, and in `Life<Cell>` many mutations."""
    rows, columns = draw.randint(7, 9), draw.randint(10, 13)
    return Plan(rows, columns, scatter(draw, rows, columns, 0.4), draw.randint(8, 12))


def _corners(draw: Random) -> Plan:
    rows, columns = draw.randint(5, 8), draw.randint(5, 8)
    near = [(y, x) for y in (0, 1, rows - 2, rows - 1) for x in (0, 1, columns - 2, columns - 1)]
    live = [(y, x) for y, x in near if y in (0, rows - 1) or x in (0, columns - 1)]
    return Plan(rows, columns, live[: draw.randint(10, 12)], draw.randint(3, 6))


def _repeats(draw: Random) -> Plan:
    live = scatter(draw, 5, 6, 0.3)
    return Plan(5, 6, live + draw.choices(live, k=3), draw.randint(2, 5))


def _old_age(draw: Random) -> Plan:
    """Two Fredkin cells side by side keep each other alive, and pass every age in turn."""
    rows, columns = draw.choice([(1, 2), (2, 1)])
    return Plan(rows, columns, [(0, 0), (rows - 1, columns - 1)], draw.randint(12, 14))


def _row(draw: Random) -> Plan:
    length = draw.randint(6, 30)
    return Plan(1, length, scatter(draw, 1, length, 0.6), draw.randint(4, 10))


def _column(draw: Random) -> Plan:
    _, length, live, generations, _ = _row(draw)
    return Plan(length, 1, [(x, y) for y, x in live], generations, 2)


def _uneven_frequency(draw: Random) -> Plan:
    frequency = draw.randint(3, 9)
    generations = frequency * draw.randint(4, 8) + draw.randint(1, frequency - 1)
    return Plan(9, 7, scatter(draw, 9, 7, 0.35), generations, frequency)


def _lonely(draw: Random) -> Plan:
    """One square, and no generation but the first to print."""
    return Plan(1, 1, [(0, 0)], draw.randint(1, 3), draw.randint(4, limits.FREQUENCY))


def _sparse(draw: Random) -> Plan:
    side = draw.randint(9, 13)
    return Plan(side, side, scatter(draw, side, side, 0.06), draw.randint(6, 9))


def _roomy(draw: Random) -> Plan:
    rows, columns = draw.randint(20, 40), draw.randint(41, 70)
    return Plan(rows, columns, scatter(draw, rows, columns, 0.25), draw.randint(30, 45), 10)


def _tiny(draw: Random) -> Plan:
    rows, columns = draw.randint(1, 5), draw.randint(1, 5)
    live = [(draw.randrange(rows), draw.randrange(columns)) for _ in range(draw.randint(1, 6))]
    return Plan(rows, columns, live, draw.randint(4, 24))


def _largest(draw: Random) -> Plan:
    """The cells share a patch, since scattered over the whole board they would die at once."""
    side, patch = limits.SIDE, 44
    live = [
        (y + (side - patch) // 2, x + (side - patch) // 2)
        for y, x in scatter(draw, patch, patch, 1)
    ]
    return Plan(side, side, live, limits.GENERATIONS, limits.FREQUENCY)


_RECIPES: list[Callable[[Random], Plan]] = [
    *(_crowd, _corners, _repeats, _old_age, _row),
    *(_column, _uneven_frequency, _lonely, _sparse, _roomy),
]


def probes(kind: Kind, grid: bool) -> list[Case]:
    """Cases that ask a program what it does: every state with every count, printed at every step.

    They are always the same. Grids have starting ages and, in `Life<Cell>`, Conway cells.
    """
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
    """The cases with every Fredkin cell starting at age 0."""
    return _rewritten(cases, dict.fromkeys(_AGES, "0"))


def no_harder_than(examples: list[Case], cases: list[Case]) -> list[Case]:
    """The cases without starting ages or mixed-in Conway cells, unless the examples have them.

    A program that is never given those needn't read them.
    """
    if not any(set(case.grid) & set(".*") for case in examples if case.kind is Cell):
        cases = _rewritten(cases, {".": "-", "*": "0"})
    return cases if has_ages(examples) else without_ages(cases)


def _rewritten(cases: list[Case], symbols: dict[str, str]) -> list[Case]:
    table = str.maketrans(symbols)
    return [
        case._replace(grid=case.grid.translate(table)) if case.kind in (FredkinCell, Cell) else case
        for case in cases
    ]
