"""Mistakes that no cell can express, since they lie in how a board finds neighbors."""

from collections.abc import Iterable, Iterator

from life.cells.abstract import NEIGHBORHOODS
from life.engine.automaton import automaton_for
from life.grading.diagnosis.replay import Shown
from life.patterns.pattern import Pattern
from life.space.neighbors import CORNERS, SIDES

BUDGET = 3_000_000  # cell updates for one case, about a second


def stepped(
    start: Pattern, numbers: Iterable[int], *, in_place: bool = False, corners: str = ""
) -> Iterator[Shown]:
    """The numbered generations, as far as the budget goes.

    `in_place` lets a cell see the new state of those before it. `corners` limits the symbols
    that count as diagonal neighbors.
    """
    if not (automaton := automaton_for(start.alphabet, start.region.counts())):
        return
    symbols = dict(zip(automaton.codes, automaton.alphabet.symbols, strict=True))
    counted = {code: code & 1 and (not corners or symbols[code] in corners) for code in symbols}
    fates: dict[int, dict[tuple[int, int], int]] = {
        code: dict(zip(NEIGHBORHOODS, row, strict=True)) for code, row in automaton.table.items()
    }
    box = start.region.bounds
    codes = [automaton.codes[state] for state in start.alphabet.states_in(automaton.alphabet)]
    board = list(start.region.window(box.padded(1), table=codes))
    pitch = box.columns + 2
    places = [(y + 1) * pitch + x + 1 for y in range(box.rows) for x in range(box.columns)]
    a, b, c, d, e, f, g, h = (down * pitch + right for down, right in SIDES + CORNERS)
    now = 0
    for number in numbers:
        if number * len(places) > BUDGET:
            return
        for _ in range(number - now):
            seen = board if in_place else list(board)
            for at in places:
                sides = seen[at + a] % 2 + seen[at + b] % 2 + seen[at + c] % 2 + seen[at + d] % 2
                above = counted[seen[at + e]] + counted[seen[at + f]]
                below = counted[seen[at + g]] + counted[seen[at + h]]
                board[at] = fates[board[at]][sides, above + below]
        now = number
        lines = (board[left : left + box.columns] for left in places[:: box.columns])
        text = tuple("".join([symbols[code] for code in line]) for line in lines)
        yield Shown(text, sum(board[place] & 1 for place in places))
