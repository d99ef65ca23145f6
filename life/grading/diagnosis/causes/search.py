"""The fewest edits that give some cases, under one budget and one threshold of evidence.

Each round tries one more edit on the hypotheses that came closest in the round before. To be quick,
an edit is first run on a *sample*: the first frames that its hypothesis misses.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..findings import Evidence, kinds_of, of_kinds
from .program import Edit, Hypothesis, Program, program_of

FEWEST = 2  # misses that each sentence must account for; some edit would fit any single one
MOST_EDITS = 3
BEAM = 3  # hypotheses that go on to the next round
FRAMES = 3  # wrong frames sampled from a case; an edit that improves none of them is dropped
# Work is counted in squares stepped.
SAMPLE = 200_000
FIRST_BUDGET = 120_000_000  # for the first list of edits in the first round
BUDGET = 30_000_000  # for all that follows it

Edits = Callable[[Hypothesis], Iterable[Edit]]  # those to try on a hypothesis
Fits = dict[Hypothesis, list[Evidence]]  # each with the cases that it gives
Sample = dict[Evidence, list[int]]  # the misses in the first frames of some cases


@dataclass
class Search:
    """One search, for the cells or for the populations."""

    run: Callable[[Program, Evidence], Iterable[tuple[int, int]]]  # each frame's misses and work
    evidence: list[Evidence]
    right: Collection[Evidence]  # the cases that a right program gives
    targets: list[Evidence]  # the wrong cases to explain
    closest: Hypothesis = ()  # afterwards, the one edit that mended most of the first sample
    spent: int = 0

    def shortest(self, lists: Sequence[Edits], most: int = MOST_EDITS) -> Fits:
        """The hypotheses with the fewest sentences."""
        fits: Fits = {}
        for edits, hypotheses in self._promising(lists, most):
            fits |= {
                hypothesis: given
                for hypothesis in hypotheses
                if (given := self._accepted(hypothesis))
            }
            if any(_length(hypothesis) <= edits for hypothesis in fits):
                break
        least = min(map(_length, fits), default=0)
        return {hypothesis: fits[hypothesis] for hypothesis in fits if _length(hypothesis) == least}

    def gives(self, hypothesis: Hypothesis, case: Evidence) -> bool:
        """Whether a hypothesis misses nothing in a case."""
        if any(edit.applies(case.case.kind) for edit in hypothesis):
            return not any(self._misses(hypothesis, case))
        return case in self.right

    def _accepted(self, hypothesis: Hypothesis) -> list[Evidence]:
        """The one test that a cause must pass. Gives the cases that it holds for, if it does."""
        if self._reaches(hypothesis, 1):
            return []
        targets = set(self.targets)
        given = [case for case in self.evidence if case in targets or self.gives(hypothesis, case)]
        # A narrower cause needs more evidence: each exception asks for FEWEST more misses.
        peers = of_kinds(kinds_of(targets), self.evidence)
        exceptions = 0
        if not set(peers) <= set(given):
            if not peers[0].number:  # the judge's cases have no numbers to pick them by
                return []
            exceptions = len(peers)
        elif given != self.evidence:
            exceptions = 1
        for edit in hypothesis:
            rest = tuple(other for other in hypothesis if other is not edit)
            if not self._reaches(rest, FEWEST * (len(edit.causes) + exceptions)):
                return []
        return given

    def _promising(
        self, lists: Sequence[Edits], most: int
    ) -> Iterator[tuple[int, list[Hypothesis]]]:
        """For each number of edits and each list, the hypotheses that mend a whole sample."""
        hypotheses: list[Hypothesis] = [()]
        limit = FIRST_BUDGET
        for number in range(1, most + 1):
            samples = {
                hypothesis: sample
                for hypothesis in hypotheses
                if (sample := self._sample(hypothesis))
            }
            leads: dict[Hypothesis, float] = {}
            for edits in lists:
                shares = {
                    (*hypothesis, edit): share
                    for hypothesis, sample in samples.items()
                    for edit in edits(hypothesis)
                    if self.spent < limit and (share := self._mended(hypothesis, edit, sample))
                }
                yield number, [hypothesis for hypothesis in shares if shares[hypothesis] == 1]
                leads |= shares
                limit = min(limit, self.spent + BUDGET)  # only the first list moves it
            hypotheses = sorted(leads, key=lambda hypothesis: -leads[hypothesis])[:BEAM]
            self.closest = self.closest or next(iter(hypotheses), ())
            hypotheses = [
                hypothesis for hypothesis in hypotheses if self._reaches(hypothesis, FEWEST)
            ]

    def _sample(self, hypothesis: Hypothesis) -> Sample:
        sample, enough = {}, self.spent + SAMPLE
        for case in self.targets:
            misses = []
            for count in self._misses(hypothesis, case):
                misses.append(count)
                if count:
                    sample[case] = list(misses)
                    if self.spent > enough:
                        return sample
                    if len(misses) - misses.count(0) == FRAMES:
                        break
        return sample

    def _mended(self, hypothesis: Hypothesis, edit: Edit, sample: Sample) -> float:
        """The share of misses that an edit ends; 0 once it does worse, or is seen to do nothing."""
        if not edit.causes or not edit.applies(next(iter(sample)).case.kind):
            return 0
        mended = chances = 0
        for case, misses in sample.items():
            for before, after in zip(misses, self._misses((*hypothesis, edit), case), strict=False):
                mended += before - after
                chances += bool(before)
                if mended < 0 or (mended == 0 and chances == FRAMES):
                    return 0
        return mended / sum(map(sum, sample.values()))

    def _reaches(self, hypothesis: Hypothesis, misses: int) -> bool:
        """Whether a hypothesis has at least so many misses in the targets."""
        counts = (count for case in self.targets for count in self._misses(hypothesis, case))
        return any(total >= misses for total in accumulate(counts))

    def _misses(self, hypothesis: Hypothesis, case: Evidence) -> Iterator[int]:
        for misses, work in self.run(program_of(hypothesis, case.case.kind), case):  # type: ignore[arg-type]
            self.spent += work
            yield misses


def _length(hypothesis: Hypothesis) -> int:
    return sum(len(edit.causes) for edit in hypothesis)
