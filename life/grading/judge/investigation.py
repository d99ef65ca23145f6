"""Finding out why a program fails, by choosing what to run it on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from life.cells.handle import Kind
from life.course.case import Case
from life.grading.diagnosis.causes import causes_of
from life.grading.diagnosis.evidence import Evidence
from life.grading.diagnosis.findings import CELLS, POPULATIONS, Cause, Claim
from life.grading.diagnosis.inference.populations import miscounted
from life.grading.diagnosis.inference.reading import starts_wrong
from life.grading.diagnosis.mistakes.search import Search
from life.grading.diagnosis.replay import Shown
from life.grading.inputs import limits
from life.grading.inputs.probes import has_ages, no_harder_than, probes, without_ages
from life.grading.judge.execution import Verdict
from life.grading.judge.program import Program, Trial
from life.grading.judge.reducing import Reducer

CLOSE_UP = 100_000  # cell updates of the wrong cases that are run again, printing every step

_BY_CHANCE = Cause(
    Claim.WHERE, "from run to run: the same input gave two outputs, as from an unset variable"
)
_CARRIED_OVER = Cause(
    Claim.WHERE,
    "only after another case, as if something were kept from one case to the next",
    "none of these cases has this fault alone",
)


class Finding(NamedTuple):
    """One fault of a program, on the smallest input that was found to show it."""

    small: Trial
    causes: Sequence[Cause] = ()
    circumstance: str = ""  # in which it shows, if the program has two faults


class Investigation:
    """`trials` are all the runs so far. A cause must fit each of them, passed or not."""

    def __init__(self, program: Program, trials: Sequence[Trial], runs: int) -> None:
        self._program, self._trials, self._runs = program, list(trials), runs

    def findings(self, failure: Trial) -> list[Finding]:
        """One finding, or two if starting ages bring out a fault of their own."""
        if not has_ages(failure.cases):
            return [self._finding(failure, self._probed(failure))]
        trials = [self._program.run(without_ages(failure.cases))]
        if not trials[0].run.verdict:
            trials += self._probes_for(trials[0])
        alike = [each for each in trials if each.symptom() == failure.symptom()]
        plain = next((each for each in alike + trials if each.symptom()), None)
        if not plain:
            finding = self._finding(failure, trials + self._probed(failure))
            needs_ages = has_ages(finding.small.cases)
            return [finding._replace(circumstance="Only with starting ages" if needs_ages else "")]
        if plain.symptom() == failure.symptom() and not failure.diagnosis.wrong:
            return [self._finding(plain, [])]
        aged = self._probed(failure)
        misreads = any(starts_wrong(each) for each in _evidence(aged))
        misreads = misreads and not any(starts_wrong(each) for each in _evidence(trials))
        if plain.symptom() == failure.symptom() and not misreads:
            return [self._finding(failure, trials + aged)]
        first = self._finding(plain, trials)
        second = self._finding(failure, aged, _starts_wrong if misreads else _has_ages)
        said = {cause.text for cause in first.causes}
        news = [cause for cause in second.causes if cause.text not in said]
        if misreads:  # what else is wrong with those cases is the first finding's
            news = [cause for cause in news if "generation 0" in cause.text] or news
        return [
            first._replace(circumstance="Without starting ages"),
            Finding(second.small, news, "With starting ages there is another fault"),
        ]

    def _probed(self, failure: Trial) -> list[Trial]:
        """All the evidence, if the failure is one that has causes."""
        if not failure.diagnosis.wrong:
            return []
        others = [trial for trial in self._trials if trial is not failure]
        return [failure, *others, *self._probes_for(failure)]

    def _probes_for(self, model: Trial) -> list[Trial]:
        grid = bool(model.cases[0].grid)
        kinds = dict.fromkeys(case.kind for case in model.cases)
        batches = [no_harder_than(model.cases, probes(kind, grid)) for kind in kinds]
        return [self._program.run(cases) for cases in [*batches, _close_up(model)] if cases]

    def _finding(
        self, failure: Trial, trials: list[Trial], also: Callable[[Trial], bool] | None = None
    ) -> Finding:
        if failure.verdict() not in (Verdict.WA, Verdict.RTE) or not failure.cases:
            return Finding(failure)  # each further run would take as long
        evidence = _evidence(trials)
        mistakes = _mistakes(evidence)

        def is_alike(trial: Trial) -> bool:
            return trial.symptom() == failure.symptom() and (not also or also(trial))

        def tells_apart(trial: Trial) -> bool:
            return is_alike(trial) and all(
                names == mistakes.get(kind) for kind, names in _mistakes(trial.evidence()).items()
            )

        reducer = Reducer(self._program, self._runs, tells_apart if evidence else is_alike)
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
            causes.append(_CARRIED_OVER)
        if failure.symptom() == CELLS:
            causes += causes_of(evidence)
        elif failure.symptom() == POPULATIONS:
            causes += miscounted(evidence)
        if varies and _BY_CHANCE not in causes:  # as with a line that gives the time taken
            causes.append(Cause(Claim.DOUBT, "the same input gave two outputs"))
        return causes

    def _needs_another_case(self, small: Trial) -> bool:
        """A slip between two cases needs both too, but that says nothing of its cause."""
        if not (small.diagnosis.wrong or small.run.verdict) or not 1 < len(small.cases) <= 5:
            return False
        return all(self._program.run([case]).symptom() != small.symptom() for case in small.cases)


def _close_up(trial: Trial) -> list[Case]:
    """The wrong cases with every generation printed, so that the first wrong step is among them."""
    cases, work = [], 0
    for wrong in trial.diagnosis.wrong:
        case = trial.cases[wrong.number - 1]
        updates = case.rows * case.columns * wrong.generation
        if case.frequency > 1 and wrong.generation and work + updates <= CLOSE_UP:
            cases.append(case._replace(generations=wrong.generation, frequency=1))
            work += updates
    return cases[: limits.CASES]


def _evidence(trials: Sequence[Trial]) -> list[Evidence]:
    return [each for trial in trials for each in trial.evidence()]


def _frames(trial: Trial) -> list[Sequence[Shown]]:
    return [each.frames for each in trial.diagnosis.evidence]


def _mistakes(evidence: Sequence[Evidence]) -> dict[Kind, set[str]]:
    """For each kind with wrong cells, the known mistakes that fit all its cases."""
    return {
        kind: set(Search(each for each in evidence if each.case.kind is kind).mistakes())
        for kind in {each.case.kind for each in evidence if each.is_wrong()}
    }


def _starts_wrong(trial: Trial) -> bool:
    return any(map(starts_wrong, trial.diagnosis.evidence))


def _has_ages(trial: Trial) -> bool:
    return has_ages(trial.cases)
