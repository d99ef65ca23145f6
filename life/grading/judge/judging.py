"""Judging a program: its verdict on each input, and a finding for each way in which it fails."""

from collections.abc import Iterable, Iterator

from life.grading.diagnosis.findings import Diagnosis
from life.grading.diagnosis.report import causes_in_words, reasons, report, summary
from life.grading.judge.assignment import Input
from life.grading.judge.execution import MEGABYTE, Verdict
from life.grading.judge.investigation import Finding, Investigation
from life.grading.judge.program import Executable, Trial
from life.grading.outcome import Outcome
from life.plumbing.text import decode

RUNS = 300  # of the program, to find one small case
KEPT = 8 * MEGABYTE  # of output, as evidence
SHOWN = 40  # lines of an input


class Judge:
    """Afterwards, `verdict` is that of the first failure, and `small` an input that shows it."""

    def __init__(self, program: Executable, runs: int = RUNS, gives_up: bool = False) -> None:
        """If it `gives_up`, no input is run after one that was too slow."""
        self.verdict = Verdict.AC
        self.small: bytes | None = None
        self._program, self._runs, self._gives_up = program, runs, gives_up
        self._trials: list[Trial] = []
        self._failures: dict[str, tuple[Executable, Trial]] = {}  # the first with each symptom

    def outcomes(self, inputs: Iterable[Input]) -> Iterator[Outcome]:
        """From the first failure on they come at the end, since its cause must fit every run."""
        waiting = []
        for each in inputs:
            outcome = self._run(each)
            if self._failures:
                waiting.append((each, outcome))
            else:
                yield outcome
            if self._gives_up and Verdict.TLE.value in outcome.categories:
                break
        explained: dict[str, list[str]] = {}
        for each, outcome in waiting:
            if (symptom := outcome.likeness) and symptom not in explained:
                details, explained[symptom] = self._explanation(*self._failures[symptom])
                outcome = outcome._replace(details=[outcome.details[0], *details])
            if each.patience > 1:  # it is there for its time, so it keeps a line of its own
                outcome = outcome._replace(likeness="")
            yield outcome._replace(reasons=explained.get(symptom, []))

    def _run(self, given: Input) -> Outcome:
        limits = self._program.limits
        program = self._program._replace(limits=limits._replace(time=limits.time * given.patience))
        trial = program.run(given.cases, given.data)
        if sum(len(each.run.output) for each in [*self._trials, trial]) <= KEPT:
            self._trials.append(trial)
        verdict, run = trial.verdict(), trial.run
        label = f"{verdict.name:3} {run.seconds:5.2f} s {run.memory / MEGABYTE:4.0f} MB"
        outcome = Outcome(given.name, "passed", label, test=given.test, seconds=run.seconds)
        if verdict is Verdict.AC:
            return outcome
        if not self._failures:
            self.verdict = verdict
        self._failures.setdefault(trial.symptom(), (program, trial))
        return outcome._replace(
            status="failed",
            details=[_headline(trial), *report(trial.diagnosis)[:1]],
            categories=[verdict.value] if run.verdict else trial.diagnosis.categories(),
            likeness=trial.symptom(),
        )

    def _explanation(self, program: Executable, failure: Trial) -> tuple[list[str], list[str]]:
        """The lines of the report on a failure, and its reasons."""
        lines, found = [], []
        for finding in Investigation(program, self._trials, self._runs).findings(failure):
            small = finding.small
            self.small = self.small or small.data
            lines += _described(finding, failure)
            causes = reasons(small.diagnosis._replace(causes=finding.causes))
            found += [small.run.reason] if small.run.verdict else causes
        return lines, found


def _headline(trial: Trial) -> str:
    reason = trial.run.reason or summary(trial.diagnosis)
    return f"{reason[0].upper()}{reason[1:]}."


def _described(finding: Finding, failure: Trial) -> list[str]:
    small, causes, circumstance = finding
    lines = [f"{circumstance}."] if circumstance else []
    text = decode(small.data).splitlines()
    if len(text) <= SHOWN or (small is not failure and small.diagnosis.categories()):
        is_alike = small.symptom() == failure.symptom()
        how = "in the same way" if is_alike else f"({small.run.reason or summary(small.diagnosis)})"
        lines += [f"This input fails {how}:", *(f"    {line}".rstrip() for line in text[:SHOWN])]
        if text[SHOWN:]:
            lines.append(f"    and {len(text) - SHOWN:,} more lines, which judge --save writes")
    if small.diagnosis.wrong and not small.run.verdict:
        lines += report(small.diagnosis._replace(causes=causes))
    else:
        lines += report(Diagnosis(small.diagnosis.slips)) + causes_in_words(causes)
    if small.run.verdict and (errors := decode(small.run.errors).splitlines()[-5:]):
        lines += ["Its stderr ends:", *(f"    {error[:200]}" for error in errors)]
    return lines
