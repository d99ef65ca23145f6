"""Judging a program: its verdict on each input, and a finding for each way in which it fails."""

from collections.abc import Iterable, Iterator

from life.cells import Kind
from life.plumbing import decode

from ..diagnosis.findings import Diagnosis, Rows
from ..diagnosis.report import causes_in_words, reasons, report, summary
from ..outcome import Outcome, Reason, sentence
from ..recipes import simplest
from .crashes import ADVICE
from .executable import Executable, Trial
from .execution import MEGABYTE, Verdict
from .inputs import Input
from .investigation import Finding, Investigation

RUNS = 300  # of the program, to find one small case
KEPT = 8 * MEGABYTE  # of output, as evidence
SHOWN = 40  # lines of an input
NOT_RUN = "doesn't run"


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
        waiting, partly_right = [], 0
        for each in inputs:
            outcome = self._run(each)
            partly_right += outcome.score.partial
            if self._failures:
                waiting.append((each, outcome))
            else:
                yield outcome
            if self._gives_up and Verdict.TLE.value in outcome.categories:
                break
        explained: dict[str, list[Reason]] = {}
        advice = self._other_format() if waiting and not partly_right else ""
        for each, outcome in waiting:
            symptom = outcome.likeness
            if advice and symptom:  # all else that is wrong follows from that
                details = [outcome.details[0], sentence(advice)]
                outcome = outcome._replace(details=details, reasons=[Reason(NOT_RUN, advice)])
            elif symptom and symptom not in explained:
                details, explained[symptom] = self._explanation(*self._failures[symptom])
                outcome = outcome._replace(details=[outcome.details[0], *details])
            if each.patience > 1:  # it is there for its time, so it keeps a line of its own
                outcome = outcome._replace(likeness="")
            yield outcome._replace(reasons=[*explained.get(symptom, []), *outcome.reasons])

    def _run(self, given: Input) -> Outcome:
        limits = self._program.limits
        program = self._program._replace(limits=limits._replace(time=limits.time * given.patience))
        trial = program.run(given.cases, given.data)
        if sum(len(each.run.output) for each in [*self._trials, trial]) <= KEPT:
            self._trials.append(trial)
        verdict, run = trial.verdict(), trial.run
        label = f"{verdict.name:3} {run.seconds:5.2f} s {run.memory / MEGABYTE:4.0f} MB"
        outcome = Outcome(
            given.name,
            "passed",
            label,
            _stderr(trial),
            reasons=trial.reasons(),
            test=given.test,
            seconds=run.seconds,
            score=program.score(trial),
        )
        if verdict is Verdict.AC:
            return outcome
        if not self._failures:
            self.verdict = verdict
        self._failures.setdefault(trial.symptom(), (program, trial))
        return outcome._replace(
            status="failed",
            details=[sentence(_in_short(trial)), *report(trial.diagnosis)[:1]],
            categories=[reason.category for reason in outcome.reasons],
            likeness=trial.symptom(),
        )

    def _explanation(self, program: Executable, failure: Trial) -> tuple[list[str], list[Reason]]:
        """The lines of the report on a failure, and its reasons."""
        lines, found = [], []
        for finding in Investigation(program, self._trials, self._runs).findings(failure):
            self.small = self.small or finding.small.data
            lines += _described(finding, failure)
            found += reasons(failure.diagnosis._replace(causes=finding.causes))
        return lines, found

    def _other_format(self) -> str:
        """Advice, if the program can read a simple case in the other format alone."""
        _, failure = next(iter(self._failures.values()))
        if not failure.cases:
            return ""
        kind, is_grid = failure.cases[0].kind, failure.cases[0].is_grid
        if not self._reads(kind, not is_grid) or self._reads(kind, is_grid):
            return ""
        self.small, form = failure.data, "coordinates" if is_grid else "grid"
        return f"it reads the other input format: use --format {form}"

    def _reads(self, kind: Kind, grid: bool) -> bool:
        """Whether it prints the live cells of generation 0, in the symbols of any kind."""
        return any(
            _in_outline(each.start) == _in_outline(frame.rows)
            for each in self._program.run(simplest(kind, grid)).evidence()
            for frame in each.frames[:1]
        )


def _in_outline(rows: Rows) -> list[bool]:
    return [symbol in ".-" for symbol in "\n".join(rows)]


def _in_short(trial: Trial) -> str:
    return trial.run.reason or summary(trial.diagnosis)


def _described(finding: Finding, failure: Trial) -> list[str]:
    small, causes, circumstance = finding
    lines = [f"{circumstance}."] if circumstance else []
    text = decode(small.data).splitlines()
    if len(text) <= SHOWN or (small is not failure and small.diagnosis.categories()):
        is_alike = small.symptom() == failure.symptom()
        how = "in the same way" if is_alike else f"({_in_short(small)})"
        lines += [f"This input fails {how}:", *(f"    {line}".rstrip() for line in text[:SHOWN])]
        if text[SHOWN:]:
            lines.append(f"    and {len(text) - SHOWN:,} more lines, which judge --save writes")
    if small.diagnosis.wrong and not small.run.verdict:
        lines += report(small.diagnosis._replace(causes=causes))
    else:
        lines += report(Diagnosis(small.diagnosis.slips)) + causes_in_words(causes)
    return lines + _stderr(small) + ([ADVICE] if finding.points_to_memory() else [])


def _stderr(trial: Trial) -> list[str]:
    """The finding in it, or else the last words of a program that didn't end well."""
    if trial.crash:
        title, lines = "Its stderr says:", trial.crash.lines
    else:
        title = "Its stderr ends:"
        lines = decode(trial.run.errors).splitlines()[-5:] if trial.run.verdict else []
    return [title, *(f"    {line[:300]}" for line in lines)] if lines else []
