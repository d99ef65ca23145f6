"""Finding out why a program fails, by choosing what to run it on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..diagnosis.causes.explaining import causes_of, mistakes_in
from ..diagnosis.findings import CELLS, Cause, Claim, Evidence, Shown, answer
from ..recipes import has_ages, no_harder_than, probes, without_ages
from .crashes import has_bad_memory
from .executable import Executable, Trial
from .execution import Verdict
from .reducing import Reducer

_BY_CHANCE = Cause(
    Claim.WHERE,
    "from run to run: the same input gave two outputs, as from an unset variable",
    is_erratic=True,
)
_CARRIED_OVER = _BY_CHANCE._replace(
    text="only after another case, as if something were kept from one case to the next",
    support="none of these cases has this fault alone",
)
_VARYING = Cause(Claim.DOUBT, "the same input gave two outputs", is_erratic=True)
_AGES_IGNORED = Cause(
    Claim.WHERE,
    "in the starting ages, which have no effect: after generation 0 it prints just what it prints "
    "when they are all 0",
)


class Finding(NamedTuple):
    """One fault of a program, on the smallest input that was found to show it."""

    small: Trial
    causes: Sequence[Cause] = ()
    circumstance: str = ""  # in which it shows, if the program has two faults

    def points_to_memory(self) -> bool:
        """Whether it has the looks of a memory error, which no sanitizer has named."""
        is_erratic = any(cause.is_erratic for cause in self.causes)
        run = self.small.run
        return not self.small.crash and (is_erratic or has_bad_memory(run.status, run.errors))


class Investigation:
    """`trials` are all the runs so far. A cause must fit each of them, passed or not."""

    def __init__(self, program: Executable, trials: Sequence[Trial], runs: int) -> None:
        self._program, self._trials, self._runs = program, trials, runs

    def findings(self, failure: Trial) -> list[Finding]:
        """One finding, or two if starting ages bring out a fault of their own."""
        if not has_ages(failure.cases):
            return [self._finding(failure, self._probed(failure))]
        trials = [self._program.run(without_ages(failure.cases))]
        if not trials[0].run.verdict:
            trials += self._probes_for(trials[0])
        plain = next(filter(Trial.symptom, trials), None)
        if not plain:
            finding = self._finding(failure, trials + self._probed(failure))
            needs_ages = has_ages(finding.small.cases)
            return [finding._replace(circumstance="Only with starting ages" if needs_ages else "")]
        ignores_ages = self._ignores_ages(failure)
        if plain.symptom() == failure.symptom() and not ignores_ages:
            return [self._finding(plain, trials + self._probed(failure))]
        first = self._finding(plain, trials)
        shows = self._ignores_ages if ignores_ages else lambda trial: has_ages(trial.cases)
        second = self._finding(failure, self._probed(failure), shows)
        said = {cause.text for cause in first.causes}
        news = [cause for cause in second.causes if cause.text not in said]
        if ignores_ages:  # all else that is wrong with those cases is the first finding's
            news = [cause for cause in news if cause.claim is Claim.KNOWN] or [_AGES_IGNORED]
        return [
            first._replace(circumstance="Without starting ages"),
            Finding(second.small, news, "With starting ages there is another fault"),
        ]

    def _ignores_ages(self, trial: Trial) -> bool:
        """Whether they change nothing after generation 0, though they should."""
        if not trial.diagnosis.wrong:
            return False
        twin = self._program.run(without_ages(trial.cases))
        pairs = zip(trial.cases, twin.cases, strict=True)
        is_same = _frames(trial, first=1) == _frames(twin, first=1)
        return is_same and any(answer(aged)[1:] != answer(plain)[1:] for aged, plain in pairs)

    def _probed(self, failure: Trial) -> list[Trial]:
        """All the evidence, if the failure is one that has causes."""
        if not failure.diagnosis.wrong:
            return []
        others = [trial for trial in self._trials if trial is not failure]
        return [failure, *others, *self._probes_for(failure)]

    def _probes_for(self, model: Trial) -> list[Trial]:
        grid = model.cases[0].is_grid
        kinds = dict.fromkeys(case.kind for case in model.cases)
        return [self._program.run(no_harder_than(model.cases, probes(k, grid))) for k in kinds]

    def _finding(
        self, failure: Trial, trials: list[Trial], also: Callable[[Trial], bool] | None = None
    ) -> Finding:
        if failure.verdict() not in (Verdict.WA, Verdict.RTE) or not failure.cases:
            return Finding(failure)  # each further run would take as long
        evidence = [each for trial in trials for each in trial.evidence()]
        has_rivals = failure.symptom() == CELLS and not also
        mistakes = mistakes_in(evidence) if has_rivals else set()

        def is_alike(trial: Trial) -> bool:
            return trial.symptom() == failure.symptom() and (not also or also(trial))

        def tells_apart(trial: Trial) -> bool:
            return is_alike(trial) and mistakes_in(trial.evidence()) <= mistakes

        reducer = Reducer(self._program, self._runs, tells_apart if has_rivals else is_alike)
        reducer.reduce(failure, trials)
        if not reducer.best:
            reducer = Reducer(self._program, self._runs // 2, is_alike)
            reducer.reduce(failure)
        small = reducer.best or failure
        evidence += small.evidence() if small is not failure else []
        return Finding(small, self._causes(failure, small, evidence))

    def _causes(self, failure: Trial, small: Trial, evidence: list[Evidence]) -> list[Cause]:
        """First what no one output can show: that a fault depends on more than the board."""
        again = self._program.run(failure.cases, failure.data)
        varies = failure.verdict() is Verdict.WA and again.run.output != failure.run.output
        causes = []
        if varies and failure.diagnosis.wrong and _frames(again) != _frames(failure):
            causes.append(_BY_CHANCE)
        elif self._needs_another_case(small):
            causes.append(_CARRIED_OVER._replace(category=failure.reasons()[0].category))
        if failure.diagnosis.wrong:
            causes += causes_of(evidence)
        if varies and _BY_CHANCE not in causes:  # as with a line that gives the time taken
            causes.append(_VARYING)
        return causes

    def _needs_another_case(self, small: Trial) -> bool:
        """A slip between two cases needs both too, but that says nothing of its cause."""
        if not (small.diagnosis.wrong or small.run.verdict) or not 1 < len(small.cases) <= 5:
            return False
        return all(self._program.run([case]).symptom() != small.symptom() for case in small.cases)


def _frames(trial: Trial, first: int = 0) -> list[Sequence[Shown]]:
    return [each.frames[first:] for each in trial.evidence()]
