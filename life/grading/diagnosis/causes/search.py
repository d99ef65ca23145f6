"""The fewest edits that give some cases, under one budget and one threshold of evidence.

Each round tries one more edit on the stories that came closest in the round before. To be quick,
an edit is first run on a *sample*: the first frames that its story misses.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..findings import Evidence, kinds_of, of_kinds
from .program import Edit, Program, Story, program_of

FEWEST = 2  # misses that each sentence must account for; some edit would fit any single one
MOST_EDITS = 3
BEAM = 3  # stories that go on to the next round
FRAMES = 3  # with misses: a sample takes so many from a case, and an edit must mend one of them
# Work is counted in squares stepped.
SAMPLE = 200_000
FIRST_BUDGET = 120_000_000  # for the first list of edits in the first round
BUDGET = 30_000_000  # for all that follows it

Edits = Callable[[Story], Iterable[Edit]]  # those to try on a story
Fits = dict[Story, list[Evidence]]  # each with the cases that it gives
Sample = dict[Evidence, list[int]]  # the misses in the first frames of some cases


@dataclass
class Search:
    """One search, for the cells or for the populations."""

    run: Callable[[Program, Evidence], Iterable[tuple[int, int]]]  # each frame's misses and work
    evidence: list[Evidence]
    right: Collection[Evidence]  # the cases that a right program gives
    targets: list[Evidence]  # the wrong cases to explain
    closest: Story = ()  # afterwards, the one edit that mended most of the first sample
    spent: int = 0

    def shortest(self, lists: Sequence[Edits], most: int = MOST_EDITS) -> Fits:
        """The stories with the fewest sentences."""
        fits: Fits = {}
        for edits, stories in self._promising(lists, most):
            fits |= {story: given for story in stories if (given := self._accepted(story))}
            if any(_length(story) <= edits for story in fits):
                break
        least = min(map(_length, fits), default=0)
        return {story: fits[story] for story in fits if _length(story) == least}

    def gives(self, story: Story, case: Evidence) -> bool:
        """Whether a story misses nothing in a case."""
        if any(edit.applies(case.case.kind) for edit in story):
            return not any(self._misses(story, case))
        return case in self.right

    def _accepted(self, story: Story) -> list[Evidence]:
        """The one test that a cause must pass. Gives the cases that it holds for, if it does."""
        if self._reaches(story, 1):
            return []
        targets = set(self.targets)
        given = [case for case in self.evidence if case in targets or self.gives(story, case)]
        # To hold for one kind only is one more claim. To pick cases of a kind is one for each.
        peers = of_kinds(kinds_of(targets), self.evidence)
        exceptions = 0
        if not set(peers) <= set(given):
            if not peers[0].number:  # the judge's cases have no numbers to pick them by
                return []
            exceptions = len(peers)
        elif given != self.evidence:
            exceptions = 1
        for edit in story:
            rest = tuple(other for other in story if other is not edit)
            if not self._reaches(rest, FEWEST * (len(edit.causes) + exceptions)):
                return []
        return given

    def _promising(self, lists: Sequence[Edits], most: int) -> Iterator[tuple[int, list[Story]]]:
        """For each number of edits and each list, the stories that mend a whole sample."""
        stories: list[Story] = [()]
        limit = FIRST_BUDGET
        for number in range(1, most + 1):
            samples = {story: sample for story in stories if (sample := self._sample(story))}
            leads: dict[Story, float] = {}
            for edits in lists:
                shares = {
                    (*story, edit): share
                    for story, sample in samples.items()
                    for edit in edits(story)
                    if self.spent < limit and (share := self._mended(story, edit, sample))
                }
                yield number, [story for story in shares if shares[story] == 1]
                leads |= shares
                limit = min(limit, self.spent + BUDGET)  # only the first list moves it
            stories = sorted(leads, key=lambda story: -leads[story])[:BEAM]
            self.closest = self.closest or next(iter(stories), ())
            stories = [story for story in stories if self._reaches(story, FEWEST)]

    def _sample(self, story: Story) -> Sample:
        sample, enough = {}, self.spent + SAMPLE
        for case in self.targets:
            misses = []
            for count in self._misses(story, case):
                misses.append(count)
                if count:
                    sample[case] = list(misses)
                    if self.spent > enough:
                        return sample
                    if len(misses) - misses.count(0) == FRAMES:
                        break
        return sample

    def _mended(self, story: Story, edit: Edit, sample: Sample) -> float:
        """The share of misses that an edit ends; 0 once it does worse, or is seen to do nothing."""
        if not edit.causes or not edit.applies(next(iter(sample)).case.kind):
            return 0
        mended = chances = 0
        for case, misses in sample.items():
            for before, after in zip(misses, self._misses((*story, edit), case), strict=False):
                mended += before - after
                chances += bool(before)
                if mended < 0 or (mended == 0 and chances == FRAMES):
                    return 0
        return mended / sum(map(sum, sample.values()))

    def _reaches(self, story: Story, misses: int) -> bool:
        """Whether a story has at least so many misses in the targets."""
        counts = (count for case in self.targets for count in self._misses(story, case))
        return any(total >= misses for total in accumulate(counts))

    def _misses(self, story: Story, case: Evidence) -> Iterator[int]:
        for misses, work in self.run(program_of(story, case.case.kind), case):  # type: ignore[arg-type]
            self.spent += work
            yield misses


def _length(story: Story) -> int:
    return sum(len(edit.causes) for edit in story)
