"""Finding out why a program fails, by choosing what to run it on."""

from collections.abc import Callable, Sequence

from ..diagnosis.causes.explaining import causes_of, mistakes_in
from ..diagnosis.findings import CELLS, Cause, Claim, Evidence, Shown, answer
from ..outcome import Fault, Verdict
from ..recipes import has_ages, no_harder_than, probes, without_ages
from .crashes import ADVICE
from .executable import Executable, Trial
from .reducing import Reducer

_BY_CHANCE = Cause(
    Claim.WHERE,
    "from run to run: the same input gave two outputs, as from an unset variable",
    remark=ADVICE,
)
_CARRIED_OVER = _BY_CHANCE._replace(
    text="only after another case, as if something were kept from one case to the next",
    support="none of these cases has this fault alone",
)
_VARYING = Cause(Claim.DOUBT, "the same input gave two outputs", remark=ADVICE)
_AGES_IGNORED = Cause(
    Claim.WHERE,
    "in the starting ages, which have no effect: after generation 0 it prints just what it prints "
    "when they are all 0",
)


class Investigation:
    """`trials` are all the runs so far. A cause must fit each of them, passed or not."""

    def __init__(self, program: Executable, trials: Sequence[Trial], runs: int) -> None:
        self._program, self._trials, self._runs = program, trials, runs

    def faults(self, failure: Trial) -> list[Fault]:
        """The faults of a failure, each with the smallest input that was found to show it.

        If starting ages bring out faults of their own, those are told apart from the others.
        """
        if not has_ages(failure.cases):
            return _faults(failure, *self._reduced(failure, self._probed(failure)))
        trials = [self._program.run(without_ages(failure.cases))]
        if not trials[0].run.verdict:
            trials += self._probes_for(trials[0])
        plain = next(filter(Trial.symptom, trials), None)
        if not plain:
            small, causes = self._reduced(failure, trials + self._probed(failure))
            circumstance = "only with starting ages" if has_ages(small.cases) else ""
            return _faults(failure, small, causes, circumstance)
        ignores_ages = self._ignores_ages(failure)
        if plain.symptom() == failure.symptom() and not ignores_ages:
            return _faults(plain, *self._reduced(plain, trials + self._probed(failure)))
        small, causes = self._reduced(plain, trials)
        first = _faults(plain, small, causes, "without starting ages")
        said = {cause.text for cause in causes}
        shows = self._ignores_ages if ignores_ages else lambda trial: has_ages(trial.cases)
        small, causes = self._reduced(failure, self._probed(failure), shows)
        news = [cause for cause in causes if cause.text not in said]
        if ignores_ages:  # all else that is wrong with those cases has been said
            news = [cause for cause in news if cause.claim is Claim.KNOWN] or [_AGES_IGNORED]
        return first + _faults(failure, small, news, "with starting ages there is another fault")

    def _ignores_ages(self, trial: Trial) -> bool:
        """Whether the starting ages change nothing after generation 0, though they should."""
        if not trial.diagnosis.wrong:
            return False
        twin = self._program.run(without_ages(trial.cases))
        pairs = zip(trial.cases, twin.cases, strict=True)
        is_same = _frames(trial, first=1) == _frames(twin, first=1)
        return is_same and any(answer(aged)[1:] != answer(plain)[1:] for aged, plain in pairs)

    def _probed(self, failure: Trial) -> list[Trial]:
        """All the trials so far and the probes, if the failure has wrong cells or populations."""
        if not failure.diagnosis.wrong:
            return []
        others = [trial for trial in self._trials if trial is not failure]
        return [failure, *others, *self._probes_for(failure)]

    def _probes_for(self, example: Trial) -> list[Trial]:
        grid = example.cases[0].is_grid
        kinds = dict.fromkeys(case.kind for case in example.cases)
        return [self._program.run(no_harder_than(example.cases, probes(k, grid))) for k in kinds]

    def _reduced(
        self, failure: Trial, trials: list[Trial], also: Callable[[Trial], bool] | None = None
    ) -> tuple[Trial, list[Cause]]:
        """A small trial that fails alike and passes the test `also`, and the causes."""
        if failure.verdict() not in (Verdict.WA, Verdict.RTE):
            return failure, []  # each further run would take as long
        evidence = [each for trial in trials for each in trial.evidence()]
        symptom = failure.symptom()
        # The small case should fit no known mistake that the whole evidence rules out.
        has_rivals = symptom == CELLS and not also
        mistakes = mistakes_in(evidence) if has_rivals else set()

        def is_alike(trial: Trial) -> bool:
            return trial.symptom() == symptom and (not also or also(trial))

        def tells_apart(trial: Trial) -> bool:
            return is_alike(trial) and mistakes_in(trial.evidence()) <= mistakes

        reducer = Reducer(self._program, self._runs, tells_apart if has_rivals else is_alike)
        reducer.reduce(failure, trials)
        if not reducer.best:
            reducer = Reducer(self._program, self._runs // 2, is_alike)
            reducer.reduce(failure)
        small = reducer.best or failure
        evidence += small.evidence() if small is not failure else []
        return small, self._causes(failure, small, evidence)

    def _causes(self, failure: Trial, small: Trial, evidence: list[Evidence]) -> list[Cause]:
        """The causes. Those that take several runs to see, such as varying output, come first."""
        again = self._program.run(failure.cases)
        varies = failure.verdict() is Verdict.WA and again.run.output != failure.run.output
        causes = []
        if varies and failure.diagnosis.wrong and _frames(again) != _frames(failure):
            causes.append(_BY_CHANCE)
        elif self._needs_another_case(small):
            # After a crash, its own report says whether memory is to blame.
            remark = "" if small.run.verdict else ADVICE
            category = failure.faults()[0].category
            causes.append(_CARRIED_OVER._replace(category=category, remark=remark))
        if failure.diagnosis.wrong:
            causes += causes_of(evidence)
        if varies and _BY_CHANCE not in causes:  # as with a line that gives the time taken
            causes.append(_VARYING)
        return causes

    def _needs_another_case(self, small: Trial) -> bool:
        """Whether a wrong cell or a crash shows only when its case follows another."""
        if not (small.diagnosis.wrong or small.run.verdict) or not 1 < len(small.cases) <= 5:
            return False
        return all(self._program.run([case]).symptom() != small.symptom() for case in small.cases)


def _faults(
    failure: Trial, small: Trial, causes: Sequence[Cause], circumstance: str = ""
) -> list[Fault]:
    """The faults of the small trial, and any others that only the original failure shows."""
    # The small trial may have lost the category that the causes were found for.
    gravest = next(iter(failure.diagnosis.categories()), "")
    causes = [cause._replace(category=cause.category or gravest) for cause in causes]
    faults = [fault._replace(circumstance=circumstance) for fault in small.faults(causes)]
    return with_others(faults, failure.faults(causes))


def with_others(faults: list[Fault], others: Sequence[Fault]) -> list[Fault]:
    """The `faults`, and then each of the `others` that is of a further category."""
    categories = {fault.category for fault in faults}
    return faults + [fault for fault in others if fault.category not in categories]


def _frames(trial: Trial, first: int = 0) -> list[Sequence[Shown]]:
    return [each.frames[first:] for each in trial.evidence()]
