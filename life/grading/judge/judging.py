"""Judging a program: its outcome on each input, with each way in which it fails explained."""

from collections.abc import Iterable, Iterator

from life.cells import Kind

from ..diagnosis.findings import Rows
from ..outcome import Fault, Outcome, Verdict
from ..recipes import simplest
from .executable import Executable, Trial
from .execution import MEGABYTE
from .inputs import Input
from .investigation import Investigation, with_others

RUNS = 300  # of the program, to find one small case
KEPT = 8 * MEGABYTE  # of output, as evidence
OVERTIME = 30  # times the time limit, which a timed case may take so that its time is known


class Judge:
    """Judges one program."""

    def __init__(self, program: Executable, runs: int = RUNS, gives_up: bool = False) -> None:
        """If it `gives_up`, the inputs after one that was too slow are skipped."""
        self._program, self._runs, self._gives_up = program, runs, gives_up
        self._trials: list[Trial] = []
        self._failures: dict[str, tuple[Executable, Trial]] = {}  # the first with each symptom

    def outcomes(self, inputs: Iterable[Input]) -> Iterator[Outcome]:
        """The outcome on each input, in order.

        Those from the first failure on are held back until all have run, since its cause must fit
        every run.
        """
        waiting: list[tuple[Input, Outcome]] = []
        partly_right = 0
        for each in inputs:
            if self._gives_up and any(done.verdict is Verdict.TLE for _, done in waiting):
                outcome = each.outcome(skipped="not run, since an earlier input was too slow")
            else:
                outcome = self._run(each)
            partly_right += outcome.partial
            if self._failures:
                waiting.append((each, outcome))
            else:
                yield outcome
        misreading = self._other_format() if waiting and not partly_right else None
        explained: dict[str, list[Fault]] = {}
        for each, outcome in waiting:
            symptom, faults = outcome.likeness, outcome.faults
            if symptom and misreading:  # all else that is wrong follows from that
                faults = [misreading]
            elif symptom:
                if symptom not in explained:
                    program, failure = self._failures[symptom]
                    investigation = Investigation(program, self._trials, self._runs)
                    explained[symptom] = investigation.faults(failure)
                faults = with_others(explained[symptom], faults)
            # A timed input keeps a line of its own in the report.
            yield outcome._replace(faults=faults, likeness="" if each.is_timed else symptom)

    def _run(self, given: Input) -> Outcome:
        program = self._program
        if given.is_timed:
            program = program._replace(limits=program.limits._replace(overtime=OVERTIME))
        trial = program.run(given.cases, given.digest)
        if sum(len(each.run.output) for each in [*self._trials, trial]) <= KEPT:
            self._trials.append(trial)
        if symptom := trial.symptom():
            self._failures.setdefault(symptom, (program, trial))
        right, partial = program.score(trial)
        return given.outcome(
            verdict=trial.verdict(),
            faults=trial.faults(),
            likeness=symptom,
            seconds=trial.run.seconds,
            memory=trial.run.memory,
            right=right,
            partial=partial,
        )

    def _other_format(self) -> Fault | None:
        """The fault of a program that can read a simple case in the other format alone."""
        _, failure = next(iter(self._failures.values()))
        kind, is_grid = failure.cases[0].kind, failure.cases[0].is_grid
        if not self._reads(kind, not is_grid) or self._reads(kind, is_grid):
            return None
        form = "coordinates" if is_grid else "grid"
        advice = f"it reads the other input format: use --format {form}"
        return failure.faults()[0]._replace(
            category=Verdict.NONE.value, causes=[advice], details=[], place=None
        )

    def _reads(self, kind: Kind, grid: bool) -> bool:
        """Whether it prints the live cells of generation 0, in the symbols of any kind."""
        return any(
            _dead_mask(each.start) == _dead_mask(frame.rows)
            for each in self._program.run(simplest(kind, grid)).evidence()
            for frame in each.frames[:1]
        )


def _dead_mask(rows: Rows) -> list[bool]:
    return [symbol in ".-" for symbol in "\n".join(rows)]
