"""The boards that a report's page puts side by side: the one before, the right one, and yours."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from life.cells.neighbors import AROUND
from life.engine import Board
from life.pages.drawing import Drawing, Look, colors_by_state, drawing
from life.plumbing import counted
from life.space import Box, Square
from life.space.scatter import squares_of

from .diagnosis.causes.program import neighbors_that_count
from .diagnosis.findings import timeline_for
from .diagnosis.rule import Closeup, course_model
from .limits import SIDE
from .outcome import WrongCell
from .phrases import cropping

_STRANGE = "#5a6478"  # the color of a symbol that no cell has
_SMALL_AGES = "₁₂₃₄₅₆₇₈₉₊"


class Comparison(NamedTuple):
    """The JSON for `report.js`, and a sentence on how much of the board it holds."""

    data: dict[str, object]
    note: str


def compared(place: WrongCell) -> Comparison:
    """The boards for each printed frame near a wrong cell, cropped to the course's largest size."""
    case = place.case
    whole = Box(0, 0, case.rows, case.columns)
    top = max(0, min(place.row - SIDE // 2, case.rows - SIDE))
    left = max(0, min(place.column - SIDE // 2, case.columns - SIDE))
    box = Box(top, left, SIDE, SIDE) & whole
    timeline, frames = timeline_for(case), []
    for generation, rows in place.printed.items():
        before = None
        if generation:
            timeline.advance(generation - 1 - timeline.number)
            before = timeline.board
            timeline.advance(1)
        boards, wrong = _three_boards(before, timeline.board, rows, box)
        captions = [f"generation {generation - 1}" if before else ""]
        captions += [f"generation {generation}"] * 2
        summary = _summary(place, generation, len(wrong), is_cropped=box != whole)
        frames.append({"boards": boards, "wrong": wrong, "captions": captions, "summary": summary})
    data = {
        "frames": frames,
        "first": list(place.printed).index(place.generation),
        "square": (place.row - top, place.column - left),
        "around": AROUND,
    }
    return Comparison(data, cropping(box, whole) or f"The board is {whole}.")


def _summary(place: WrongCell, generation: int, wrong: int, is_cropped: bool) -> str:
    where = " in this part of the board" if is_cropped else ""
    sentences = [f"Generation {generation} has {counted(wrong, 'wrong square')}{where}."]
    if generation == place.generation:
        sentences.append("It is the first wrong one that was printed.")
    elif wrong and generation > place.generation:
        sentences.append(f"They may just be the effects of those in generation {place.generation}.")
    if generation == place.generation != 0 and generation - 1 not in place.printed:
        sentences.append(
            f"Generation {generation - 1} was not printed, so the fault may be older, "
            "and your board before it may not be the one shown."
        )
    return " ".join(sentences)


def _three_boards(
    before: Board | None, right: Board, rows: Sequence[str], box: Box
) -> tuple[list[Drawing | None], list[tuple[int, int, int]]]:
    """The drawings, and each wrong square with the arrangement of the neighbors that count."""
    earlier = Closeup(before, box) if before else None
    expected = _looks(right, box)
    named = right.alphabet.named
    colors = dict(zip(named.symbols, colors_by_state(named), strict=True))
    yours, wrong = {}, []
    for (row, column), due in expected.items():
        found = rows[row][column : column + 1] if row < len(rows) else ""
        color, words = due.color, f"{found!r} is right."
        if found != due.symbol:
            color = colors.get(found, _STRANGE)
            reason, arrangement = f"The input has {due.symbol!r}", 0
            if earlier:
                reason = f"By the rule, {earlier.rule((row, column))}"
                offsets = neighbors_that_count(earlier.cell_at((row, column)))
                arrangement = sum(1 << AROUND.index(offset) for offset in offsets)
            words = f"yours has {repr(found) if found else 'nothing'}. {reason}."
            wrong.append((row - box.top, column - box.left, arrangement))
        yours[row, column] = Look(color, words, found)
    boards = [_looks(before, box, hidden_ages=True) if before else None, expected, yours]
    background = colors[named.symbols[0]]
    return [_drawn(each, box, background) if each else None for each in boards], wrong


def _looks(board: Board, box: Box, hidden_ages: bool = False) -> dict[Square, Look]:
    closeup, alphabet = Closeup(board, box), board.alphabet
    by_state = []
    for cell, symbol, color in zip(
        alphabet.cells, alphabet.symbols, colors_by_state(alphabet), strict=True
    ):
        model = course_model(cell)
        if hidden_ages and model and model.age and not model.alive:
            symbol += _SMALL_AGES[model.age - 1]
        by_state.append(Look(color, "", symbol))
    return {square: by_state[closeup.state_at(square)] for square in squares_of(box)}


def _drawn(looks: Mapping[Square, Look], box: Box, background: str) -> Drawing:
    legend = list(dict.fromkeys([Look(background, ""), *looks.values()]))
    entries = {look: entry for entry, look in enumerate(legend)}
    strips = [
        (row, box.left, [entries[looks[row, column]] for column in range(box.left, box.right)])
        for row in range(box.top, box.bottom)
    ]
    return drawing(box, strips, legend, bounded=True)
