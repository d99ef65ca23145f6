"""Why one cell is wrong: its surroundings before and after, and the rule that applies."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from life.cells.fredkin import OLDEST, ModifiedFredkinCell
from life.cells.handle import AnyCell, Cell
from life.cells.neighbors import neighbors_of
from life.engine.board import Board
from life.grading.diagnosis.causes.program import COURSE_CELLS, sees_corners
from life.grading.diagnosis.findings import Evidence, WrongCell
from life.grading.diagnosis.replay import shown, timeline_for
from life.plumbing.text import counted
from life.space.box import Box, Square

REACH = 2  # squares shown on each side of the wrong one


def explained(evidence: Evidence, wrong: WrongCell) -> list[str]:
    """Lines about the first wrong cell of a case."""
    line, generation, row, column, found, last_right = wrong
    timeline = timeline_for(evidence.case)
    grids: dict[str, Sequence[str]] = {}
    notes = ["Generation 0 is the board of the input."]
    if generation:
        timeline.advance(generation - 1)
        grids[f"generation {generation - 1}"] = shown(timeline).rows
        notes = [f"Rule: {_rule(timeline.board, (row, column))}."]
        timeline.advance(1)
    if last_right < generation - 1:
        notes.append(f"The fault may be older: the last frame printed is generation {last_right}.")
    grids |= {"expected": shown(timeline).rows, "found": found}
    place = f"case {evidence.number}, generation {generation}, row {row}, column {column}"
    symbols = f"expected {grids['expected'][row][column]!r}, found {found[row][column]!r}"
    return [f"Line {line}, {place}: {symbols}.", *_side_by_side(grids, row, column), *notes]


@cache
def _course_names() -> dict[AnyCell, str]:
    """Cells have no getters, so the course's are found by equality."""
    names: dict[AnyCell, str] = {}
    for (conway, alive, age, _), cell in COURSE_CELLS.items():
        name = f"Fredkin cell of age {age if age < OLDEST else '10 or more'}"
        names[ModifiedFredkinCell(alive, age)] = name
        names[cell] = names[Cell(cell)] = "Conway cell" if conway else name
    return names


def _rule(board: Board, square: Square) -> str:
    alphabet, region = board.alphabet, board.region()

    def lives(square: Square) -> int:
        return region.window(Box(*square, 1, 1), table=alphabet.alive)[0]

    cell = alphabet.cells[region.window(Box(*square, 1, 1))[0]]
    around = neighbors_of(square, lives)
    name = _course_names().get(cell, f"{alphabet.kind.__name__.removesuffix('Cell')} cell")
    who = f"a {'live' if lives(square) else 'dead'} {name}"
    count, of = (around.total, 8) if sees_corners(cell) else (around.orthogonal, 4)
    neighbors = f"{counted(count, 'live neighbor')} (of {of})"
    after = str(cell.evolve(around))
    return f"{who} with {neighbors} {'stays' if after == str(cell) else 'becomes'} '{after}'"


def _side_by_side(grids: dict[str, Sequence[str]], row: int, column: int) -> list[str]:
    rows = range(max(0, row - REACH), row + REACH + 1)
    left = max(0, column - REACH)

    def line(text: str, y: int) -> str:
        # A control character or a stray byte would push the picture out of line.
        symbols = [each if each.isprintable() else "?" for each in text[left : column + REACH + 1]]
        cells, at = f" {' '.join(symbols)} ", 2 * (column - left)
        return f"{cells[:at]}[{cells[at + 1]}]{cells[at + 3 :]}" if y == row else cells

    panels = [
        [f" {title}", *(line(grid[y], y) for y in rows if y < len(grid))]
        for title, grid in grids.items()
    ]
    lines = zip_longest(*panels, fillvalue="")
    return [" " + "".join(part.ljust(20) for part in parts).rstrip() for parts in lines]
