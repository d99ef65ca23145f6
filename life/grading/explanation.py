"""Why one cell is wrong: its surroundings before and after, and the rule that applies."""

from collections.abc import Sequence
from itertools import zip_longest

from life.cells import NEIGHBORHOODS, AnyCell, Neighbors
from life.formats.cases import Case
from life.formats.scanner import visible
from life.grid.views import cells_of
from life.runner import start

REACH = 2  # squares shown on each side of the wrong one


def explained(case: Case, number: int, found: Sequence[str], row: int, column: int) -> list[str]:
    """Lines about the cell at a row and column of a generation."""
    life = start(case)
    life.advance(max(0, number - 1))
    before = life.snapshot()
    life.advance(min(1, number))
    grids = {"expected": life.snapshot().rows, "found": found}
    if not number:
        return [*_side_by_side(grids, row, column), "Generation 0 is the board of the input."]
    cell_at = cells_of(before)

    def living(*offsets: tuple[int, int]) -> int:
        places = [(row + down, column + right) for down, right in offsets]
        inside = [(y, x) for y, x in places if 0 <= y < case.rows and 0 <= x < case.columns]
        return sum(cell_at(y, x).tally(0) for y, x in inside)

    around = Neighbors(
        living((-1, 0), (1, 0), (0, -1), (0, 1)), living((-1, -1), (-1, 1), (1, -1), (1, 1))
    )
    panels = _side_by_side({f"generation {number - 1}": before.rows, **grids}, row, column)
    return [*panels, f"Rule: {_rule(cell_at(row, column), around, case.kind.__name__)}."]


def _rule(cell: AnyCell, around: Neighbors, kind: str) -> str:
    """Cells have no getters, so all of this is learned by letting the cell evolve."""
    symbol = str(cell)
    state = "live" if cell.tally(0) else "dead"
    species = kind.removesuffix("Cell")
    if kind in ("Cell", "FredkinCell", "ModifiedFredkinCell"):
        species = "Conway" if symbol in ".*" else "Fredkin"
    who = f"a {state} {species} cell"
    if species == "Fredkin":
        age = symbol if cell.tally(0) else str(cell.evolve(Neighbors(1, 0)))
        who += f" of age {'10 or more' if age == '+' else age}"
    diagonals = any(
        cell.evolve(n) != cell.evolve(Neighbors(n.orthogonal, 0)) for n in NEIGHBORHOODS
    )
    count = around.total if diagonals else around.orthogonal
    neighbors = f"{count} live neighbor{'s' * (count != 1)} (of {8 if diagonals else 4})"
    successor = str(cell.evolve(around))
    return f"{who} with {neighbors} {'stays' if successor == symbol else 'becomes'} '{successor}'"


def _side_by_side(grids: dict[str, Sequence[str]], row: int, column: int) -> list[str]:
    rows = range(max(0, row - REACH), row + REACH + 1)
    columns = range(max(0, column - REACH), column + REACH + 1)

    def line(text: str, y: int) -> str:
        cells = "".join(f" {visible(text[x])}" for x in columns if x < len(text)) + " "
        at = 2 * (column - columns.start)
        return f"{cells[:at]}[{visible(text[column])}]{cells[at + 3 :]}" if y == row else cells

    panels = [
        [f" {title}", *(line(grid[y], y) for y in rows if y < len(grid))]
        for title, grid in grids.items()
    ]
    lines = zip_longest(*panels, fillvalue="")
    return [" " + "".join(part.ljust(20) for part in parts).rstrip() for parts in lines]
