"""Mistakes that no cell can express, since they lie in how a board finds neighbors."""

from collections.abc import Iterable, Iterator

from life.cells import NEIGHBORHOODS, AnyCell
from life.engine.automaton import tabulate
from life.grading.replay import Shown

BUDGET = 3_000_000  # cell updates for one case, about a second


def stepped(
    legend: dict[str, AnyCell],
    rows: tuple[str, ...],
    numbers: Iterable[int],
    *,
    in_place: bool = False,
    corners: str | None = None,
) -> Iterator[Shown]:
    """The numbered generations, as far as the budget goes.

    `in_place` lets a cell see the new state of those before it. `corners` limits the symbols
    that count as diagonal neighbors.
    """
    if not (automaton := tabulate(tuple(legend.values()))):
        return
    symbols = {code: str(cell) for cell, code in automaton.codes.items()}
    counted = {code: code & 1 and (not corners or symbols[code] in corners) for code in symbols}
    fates: dict[int, dict[tuple[int, int], int]] = {
        code: dict(zip(NEIGHBORHOODS, row, strict=True)) for code, row in automaton.table.items()
    }
    pitch = len(rows[0]) + 1  # a dead border all round
    places = [(y + 1) * pitch + x + 1 for y in range(len(rows)) for x in range(pitch - 1)]
    board = [0] * ((len(rows) + 2) * pitch + 1)
    for place, code in zip(places, automaton.encode("".join(rows), legend), strict=True):
        board[place] = code
    now = 0
    for number in numbers:
        if number * len(places) > BUDGET:
            return
        for _ in range(number - now):
            seen = board if in_place else list(board)
            for at in places:
                up, down = at - pitch, at + pitch
                sides = (seen[up] & 1) + (seen[down] & 1) + (seen[at - 1] & 1) + (seen[at + 1] & 1)
                above = counted[seen[up - 1]] + counted[seen[up + 1]]
                below = counted[seen[down - 1]] + counted[seen[down + 1]]
                board[at] = fates[board[at]][sides, above + below]
        now = number
        lines = (board[start : start + pitch - 1] for start in places[:: pitch - 1])
        text = tuple("".join([symbols[code] for code in line]) for line in lines)
        yield Shown(text, sum(board[place] & 1 for place in places))
