"""All the steps of one kind of cell, held against the rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import compress, islice

from life.grading.diagnosis.evidence import Evidence, agrees
from life.grading.diagnosis.findings import Cause, Claim
from life.grading.diagnosis.inference.differences import differences
from life.grading.diagnosis.inference.steps import (
    Seen,
    Situation,
    Step,
    Table,
    Transition,
    due,
    interpreted,
    steps_in,
    table_of,
    tracked,
)
from life.grading.diagnosis.mistakes.counting import RIGHT, Counting
from life.grading.diagnosis.replay import first_rows, rows_in

FURTHEST = 500_000  # cell updates for which a table is run


class Observations:
    """`table` and `wrong` are what the steps show if neighbors are counted rightly."""

    def __init__(self, evidence: Sequence[Evidence]) -> None:
        self.evidence, self.kind = evidence, evidence[0].case.kind
        self.steps = [step for each in evidence for step in steps_in(each)]
        self._by_step = [(step, Counter(step.transitions(RIGHT))) for step in self.steps]
        self.seen: Seen = Counter()
        for _, seen in self._by_step:
            self.seen.update(seen)
        self.table = table_of(self.seen)
        self.wrong = set(filter(self._is_wrong, self.seen))
        self.errors = sum(self.seen[each] for each in self.wrong)

    def sentences(self, table: Table, claim: Claim = Claim.RULE) -> list[Cause]:
        """How a table differs from the rules."""
        return [each.cause(claim) for each in differences(self.kind, table)]

    def squares(self, wanted: set[Transition]) -> Iterator[tuple[Step, int]]:
        """Where these transitions happened."""
        for step, seen in self._by_step:
            if not wanted.isdisjoint(seen):
                marks = map(wanted.__contains__, step.transitions(RIGHT))
                yield from ((step, at) for at in compress(range(len(step.after)), marks))

    def within(self, mask_of: Callable[[Step], bytes]) -> Seen:
        """The transitions of the squares that are marked."""
        inside: Seen = Counter()
        for step, seen in self._by_step:
            mask = mask_of(step)
            if 1 in mask:
                inside.update(step.transitions(RIGHT, mask) if 0 in mask else seen)
        return inside

    def table_if(self, counting: Counting) -> Table | None:
        """The table for another way to count, unless it contradicts itself."""
        seen: Seen = Counter()
        results: dict[Situation, str] = {}
        for step in self._telling_first:
            known = len(seen)
            seen.update(step.transitions(counting))
            for transition in islice(seen, known, None):
                situation, result = interpreted(*transition)
                if results.setdefault(situation, result) != result:
                    return None
        return table_of(seen)

    def doubts(self, table: Table, counting: Counting) -> list[Cause]:
        """Steps prove nothing of frames that are further apart, so a table is run to them."""
        stepped = Counter(id(step.evidence) for step in self.steps)
        apart = [each for each in self.evidence if stepped[id(each)] < len(each.frames) - 1]
        left = [each.number for each in apart if not _follows(each, table, counting)]
        text = "that was read from consecutive frames, and isn't shown to give the others"
        return [Cause(Claim.DOUBT, text, cases=[n for n in left if n])] if left else []

    @cached_property
    def _telling_first(self) -> list[Step]:
        """A small step with many wrong squares rules out nearly every way to count at once."""

        def errors_per_work(item: tuple[Step, Seen]) -> float:
            step, seen = item
            errors = sum(seen[each] for each in self.wrong & seen.keys())
            return min(errors, 20) / max(200, len(step.after))

        return [step for step, _ in sorted(self._by_step, key=errors_per_work, reverse=True)]

    def _is_wrong(self, transition: Transition) -> bool:
        situation, result = interpreted(*transition)
        return result != due(self.kind, situation)


def _follows(evidence: Evidence, table: Table, counting: Counting) -> bool:
    """Whether a table gives a case's frames, with the rules for the situations that it lacks."""
    case = evidence.case

    @cache
    def result(state: int, count: int) -> int:
        situation, _ = interpreted(state, count, 0)
        return ord(min(table[situation]) if situation in table else due(case.kind, situation))

    states = symbols = "".join(first_rows(case)).encode()
    now = 0
    for number, frame in zip(evidence.generations, evidence.frames, strict=True):
        if number * max(300, len(states)) > FURTHEST:
            return not evidence.is_wrong()
        for _ in range(number - now):
            symbols = bytes(map(result, states, counting.counts(symbols, case.columns)))
            states = tracked(states, symbols)
        now = number
        if not agrees(frame.rows, rows_in(symbols, case.columns)):
            return False
    return True
