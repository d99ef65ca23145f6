"""Finding one small case that shows a fault, and tells it from the known mistakes that it isn't."""

from collections.abc import Callable, Sequence
from time import monotonic

from life.course.case import Case
from life.grading.inputs.probes import no_harder_than
from life.grading.inputs.recipes import generate
from life.grading.judge.program import Executable, Trial
from life.grading.judge.shrinking import shrink, size

GUARD = 60  # seconds after which the search stops, however few runs it has had
SMALL = 5, 6  # a side and a number of live cells that anyone can follow by hand
TINY = 40  # cases in one run
SUSPECTS = 8  # of a run's wrong cases, how many are tried alone


class Reducer:
    """`best` is the smallest trial so far that `shows` the fault, if there is one."""

    def __init__(self, program: Executable, runs: int, shows: Callable[[Trial], bool]) -> None:
        self.best: Trial | None = None
        self._program, self._runs, self._shows = program, runs, shows
        self._deadline = monotonic() + GUARD

    def reduce(self, failure: Trial, others: Sequence[Trial] = ()) -> None:
        """Start from a failure or, if that doesn't show the fault well, from other trials."""
        self.best = failure if self._shows(failure) else None
        self._try_alone(failure)
        # Life is chaotic, so cutting is slow and can get stuck. One run tries many tiny cases.
        kinds = list(dict.fromkeys(case.kind for case in _suspects(failure)))
        for seed in range(10) if kinds else ():
            if self._is_small() or self._is_spent():
                break
            tiny = generate(kinds, TINY, seed, bool(failure.cases[0].grid), "tiny")
            self._runs -= 1
            self._try_alone(self._program.run(no_harder_than(failure.cases, tiny)))
        for trial in others:
            if not self.best:
                self._try_alone(trial)
        if self.best:
            shrink(self.best.cases, self._fails, self._is_spent)

    def _try_alone(self, trial: Trial) -> None:
        for case in _suspects(trial)[:SUSPECTS]:
            best = self.best.cases if self.best else []
            is_larger = len(best) == 1 and size(case) > size(best[0])
            if self._is_spent() or is_larger or self._fails([case]):
                return

    def _fails(self, cases: list[Case]) -> bool:
        self._runs -= 1
        trial = self._program.run(cases)
        if shows := self._shows(trial):
            self.best = trial
        return shows

    def _is_spent(self) -> bool:
        return self._runs <= 0 or monotonic() > self._deadline

    def _is_small(self) -> bool:
        if not self.best or len(self.best.cases) > 1:
            return False
        side, cells = size(self.best.cases[0])
        return side <= SMALL[0] and cells <= SMALL[1]


def _suspects(trial: Trial) -> list[Case]:
    """The wrong cases, small ones first: each up to its first wrong grid, then whole."""
    cases = []
    for each in sorted(trial.diagnosis.wrong, key=lambda each: size(each.case)):
        cases += [each.case._replace(generations=each.fault or 1), each.case]
    return cases
