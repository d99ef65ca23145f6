"""What each cell became from one printed frame to the next.

A *state* is a cell's symbol, but for a dead Fredkin cell, whose hidden age is tracked: it is `-`
if it has never lived, `a` to `k` if it died at age 0 to 10, and `?` if frames were left out since.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import NamedTuple

from life.cells.abstract import AbstractCell, Neighbors
from life.cells.conway import ConwayCell
from life.cells.fredkin import FredkinCell
from life.cells.handle import Cell, Kind
from life.grading.diagnosis.evidence import Evidence, is_whole
from life.grading.diagnosis.mistakes.counting import AGES, CONWAY, FREDKIN, Counting, neighbors_in
from life.grading.diagnosis.mistakes.places import blend, marking

NEVER_LIVED, DIED_AT, UNKNOWN_AGE = "-", "abcdefghijk", "?"
_ON_DYING = bytes.maketrans((AGES + CONWAY).encode(), (DIED_AT + 2 * UNKNOWN_AGE).encode())


class Situation(NamedTuple):
    """All that a cell's successor should depend on."""

    state: str
    neighbors: int  # that live, of those that this cell counts


Table = dict[Situation, Counter[str]]  # how often each symbol followed
Transition = tuple[int, int, int]  # a square's state, count and next symbol, as bytes
Seen = Counter[Transition]


class Step(NamedTuple):
    """Two consecutive frames, with a byte for each square."""

    evidence: Evidence
    generation: int  # of `after`
    states: bytes
    before: bytes
    after: bytes
    earlier: bytes  # the frame before `before`, if that was printed
    first: bytes  # the case's first frame

    def counts(self, counting: Counting) -> bytes:
        """The neighbors of each square."""
        return counting.counts(self.before, self.evidence.case.columns)

    def transitions(self, counting: Counting, mask: bytes | None = None) -> Iterator[Transition]:
        """The state, count and result of each square, or of those in a mask."""
        squares = zip(self.states, self.counts(counting), self.after, strict=True)
        return squares if mask is None else compress(squares, mask)


def steps_in(evidence: Evidence) -> Iterator[Step]:
    """A case's steps, from each frame whose size and symbols leave no doubt of its cells."""
    known = (CONWAY if evidence.case.kind is ConwayCell else CONWAY + FREDKIN).encode()
    states = before = earlier = first = b""
    last = -1
    for generation, frame in zip(evidence.generations, evidence.frames, strict=True):
        if generation == last or not is_whole(frame.rows, evidence.case):
            continue
        after = "".join(frame.rows).encode("ascii", "replace")
        first = first or after
        if before and generation == last + 1:
            yield Step(evidence, generation, states, before, after, earlier, first)
            states, earlier = tracked(states, after), before
        else:
            states, earlier = after.replace(b"-", b"?") if generation else after, b""
        before, last = b"" if after.translate(None, known) else after, generation


def tracked(states: bytes, after: bytes) -> bytes:
    """The states of a frame, given those of the frame before."""
    return blend(after.translate(marking("-")), states.translate(_ON_DYING), after)


def table_of(seen: Seen) -> Table:
    """The table of some transitions."""
    table: Table = {}
    for square, times in seen.items():
        situation, result = interpreted(*square)
        if situation not in table:
            table[situation] = Counter()
        table[situation][result] += times
    return table


def is_consistent(table: Table) -> bool:
    """Whether each situation always had the same result."""
    return all(len(results) == 1 for results in table.values())


@cache
def interpreted(state: int, count: int, result: int) -> tuple[Situation, str]:
    """A square's situation and result. Of a cell of unknown age, any birth is one at age 0."""
    around = neighbors_in(count)
    situation = Situation(chr(state), around.total if chr(state) in CONWAY else around.orthogonal)
    return situation, "0" if chr(state) == UNKNOWN_AGE and chr(result) != "-" else chr(result)


def due(kind: Kind, situation: Situation) -> str:
    """The symbol that the rules give."""
    return _due(situation, may_mutate=kind is Cell)


@cache
def _due(situation: Situation, may_mutate: bool) -> str:
    state, neighbors = situation
    cell: AbstractCell
    if state in CONWAY:
        cell = ConwayCell(state == "*")
    elif state in AGES:
        cell = FredkinCell(True, AGES.index(state))
    else:
        cell = FredkinCell(False, max(0, DIED_AT.find(state)))
    return str((Cell(cell) if may_mutate else cell).evolve(Neighbors(neighbors, 0)))
