"""Why one cell is wrong: its surroundings before and after, and the rule that applies."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product, zip_longest

from life.cells.abstract import NEIGHBORHOODS, Neighbors
from life.cells.conway import ConwayCell
from life.cells.fredkin import OLDEST, FredkinCell, ModifiedFredkinCell
from life.cells.handle import AnyCell, Cell
from life.engine.board import Board
from life.grading.diagnosis.findings import WrongCell
from life.grading.diagnosis.replay import shown, start_of
from life.grid import timeline_of
from life.plumbing.text import counted
from life.space.box import Box, Square
from life.space.neighbors import neighbors_of

REACH = 2  # squares shown on each side of the wrong one


def explained(number: int, wrong: WrongCell) -> list[str]:
    """Lines about the first wrong cell of case `number`."""
    line, case, generation, row, column, found, last_right = wrong
    timeline = timeline_of(start_of(case))
    grids: dict[str, Sequence[str]] = {}
    notes = ["Generation 0 is the board of the input."]
    if generation:
        timeline.advance(generation - 1)
        grids[f"generation {generation - 1}"] = shown(timeline).rows
        notes = [f"Rule: {_rule(timeline.board, (row, column))}."]
        timeline.advance(1)
    if last_right is not None and last_right < generation - 1:
        notes.append(f"The fault may be older: the last frame printed is generation {last_right}.")
    grids |= {"expected": shown(timeline).rows, "found": found}
    place = f"Line {line}, case {number}, generation {generation}, row {row}, column {column}"
    symbols = f"expected {grids['expected'][row][column]!r}, found {found[row][column]!r}"
    return [f"{place}: {symbols}.", *_side_by_side(grids, row, column), *notes]


@cache
def _course_names() -> dict[AnyCell, str]:
    """Cells have no getters, so the course's are constructed here, and found by equality."""
    names: dict[AnyCell, str] = {}
    for alive, age in product((False, True), range(OLDEST + 1)):
        conway, fredkin = ConwayCell(alive), FredkinCell(alive, age)
        names[conway] = names[Cell(conway)] = "Conway cell"
        for cell in (fredkin, Cell(fredkin), ModifiedFredkinCell(alive, age)):
            names[cell] = f"Fredkin cell of age {age if age < OLDEST else '10 or more'}"
    return names


def _rule(board: Board, square: Square) -> str:
    alphabet, region = board.alphabet, board.region()

    def living(squares: Iterable[Square]) -> int:
        return sum(region.window(Box(*each, 1, 1), table=alphabet.alive)[0] for each in squares)

    cell = alphabet.cells[region.window(Box(*square, 1, 1))[0]]
    around = neighbors_of(square, living)
    name = _course_names().get(cell, f"{alphabet.kind.__name__.removesuffix('Cell')} cell")
    who = f"a {'live' if living([square]) else 'dead'} {name}"
    if any(cell.evolve(n) != cell.evolve(Neighbors(n.orthogonal, 0)) for n in NEIGHBORHOODS):
        neighbors = f"{counted(around.total, 'live neighbor')} (of 8)"
    else:
        neighbors = f"{counted(around.orthogonal, 'live neighbor')} (of 4)"
    after = str(cell.evolve(around))
    return f"{who} with {neighbors} {'stays' if after == str(cell) else 'becomes'} '{after}'"


def _one_column(symbol: str) -> str:
    """A control character or a stray byte would push the picture out of line."""
    return symbol if symbol.isprintable() else "?"


def _side_by_side(grids: dict[str, Sequence[str]], row: int, column: int) -> list[str]:
    rows = range(max(0, row - REACH), row + REACH + 1)
    columns = range(max(0, column - REACH), column + REACH + 1)

    def line(text: str, y: int) -> str:
        cells = "".join(f" {_one_column(text[x])}" for x in columns if x < len(text)) + " "
        at = 2 * (column - columns.start)
        return f"{cells[:at]}[{_one_column(text[column])}]{cells[at + 3 :]}" if y == row else cells

    panels = [
        [f" {title}", *(line(grid[y], y) for y in rows if y < len(grid))]
        for title, grid in grids.items()
    ]
    lines = zip_longest(*panels, fillvalue="")
    return [" " + "".join(part.ljust(20) for part in parts).rstrip() for parts in lines]
