"""A diagnosis as faults, each of which is worded within a screenful."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from life.cells import AnyCell, Cell
from life.cells.fredkin import OLDEST, ModifiedFredkinCell
from life.engine import Board
from life.engine.objects import neighbors_of
from life.plumbing import counted
from life.space import Box, Square

from ..outcome import Fault, Verdict, WrongCell
from ..phrases import contrasted, listed, sentence
from .causes.program import COURSE_CELLS, sees_corners
from .findings import CELLS, POPULATIONS, Cause, Claim, Diagnosis, Slip, shown, timeline_for

MOST_SLIPS = 3  # of a category
MOST_CAUSES = 12
_ONLY_PARTLY = "No known mistake reproduces all the wrong cases, but:"

REACH = 2  # squares shown on each side of the wrong one


def faults_in(diagnosis: Diagnosis) -> list[Fault]:
    """One for each category, the gravest first."""
    return [_fault(diagnosis, category) for category in diagnosis.categories()]


def _fault(diagnosis: Diagnosis, category: str) -> Fault:
    """Where a category is first wrong, and why."""
    wrong, gravest = diagnosis.wrong, diagnosis.categories()[0]
    causes = [cause for cause in diagnosis.causes if (cause.category or gravest) == category]
    slips = [slip for slip in diagnosis.slips if slip.category == category]
    del slips[1 if wrong else MOST_SLIPS :]
    details, place = [], None
    if category == CELLS:
        place = next(each.cell for each in wrong if each.cell)
    if category == POPULATIONS:
        details.append(next(each.miscount for each in wrong if each.miscount))
    if category == gravest and len(wrong) > 1:
        details.append(f"Wrong: {_cases([each.number for each in wrong])}.")
    details += causes_in_words(causes)
    for slip in slips:
        details += _slip(slip)
    texts = [cause.text for cause in causes if cause.explains()] or [slip.gist() for slip in slips]
    return Fault(Verdict.WA, category, list(dict.fromkeys(texts)), details, place)


def causes_in_words(causes: Sequence[Cause]) -> list[str]:
    """Each under the heading that says how much it claims."""
    lines = []
    for cause in causes[:MOST_CAUSES]:
        if cause.claim is Claim.PARTLY:
            if _ONLY_PARTLY not in lines:
                lines.append(_ONLY_PARTLY)
            lines.append(f"  {_cases(cause.cases)} exactly: {cause.text}.")
        else:
            lines.append(sentence(cause.claim.value + _in_full(cause)))
    return [*lines, f"  and {len(causes) - MOST_CAUSES} more."] if causes[MOST_CAUSES:] else lines


def _in_full(cause: Cause) -> str:
    text = cause.text
    where = "in " + " and ".join(f"Life<{kind.__name__}>" for kind in cause.kinds)
    if cause.kinds and cause.claim is not Claim.THERE and where not in text:
        text = f"{where}, {text}"
    if any(cause.cases):
        text += f", in {_cases(cause.cases)}{'' if cause.claim is Claim.DOUBT else ' only'}"
    if cause.support:
        text += f" ({cause.support})"
    return f"{text}. {cause.remark}" if cause.remark else text


def _slip(slip: Slip) -> list[str]:
    where = f"line {slip.line} and {slip.repeats} more" if slip.repeats else f"line {slip.line}"
    texts = contrasted(*slip.texts) if slip.texts else []
    return [f"{slip.category.capitalize()}, {where}: {slip.message}.", *texts]


def _cases(numbers: Sequence[int | None]) -> str:
    return f"case{'s' if numbers[1:] else ''} {listed(sorted(filter(None, numbers)), 12)}"


def pictured(wrong: WrongCell) -> list[str]:
    """Lines that show a wrong cell among its neighbors, and the rule for it."""
    case, number, line, generation, row, column, found, last_right = wrong
    timeline = timeline_for(case)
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
    place = f"case {number}, generation {generation}, row {row}, column {column}"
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

    def cell_at(square: Square) -> AnyCell:
        return alphabet.cells[region.window(Box(*square, 1, 1))[0]]

    cell, around = cell_at(square), neighbors_of(square, lives, cell_at)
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
