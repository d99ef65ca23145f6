"""Judging a program: its verdict on each input, and a small case for each way it fails."""

from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from life.cells.handle import Kind
from life.course.case import Case
from life.course.writing import write_cases
from life.grading.check.files import OtherKindError, cases_in
from life.grading.diagnosis.diagnose import diagnose
from life.grading.diagnosis.findings import Diagnosis
from life.grading.diagnosis.report import report, summary
from life.grading.inputs.recipes import generate
from life.grading.judge.execution import MEGABYTE, Limits, Run, Verdict, execute
from life.grading.judge.shrinking import Cases, shrink, size
from life.grading.junit import Outcome
from life.plumbing.text import decode, read_bytes

RUNS = 400  # of the program, to shrink one failure
GUARD = 60  # seconds after which shrinking stops, however few runs it has had
LARGEST_ANSWER = 256 * MEGABYTE
SMALL = 5, 6  # a side and a number of live cells that anyone can follow by hand


class Trial(NamedTuple):
    """One run of the program."""

    cases: Cases
    run: Run
    diagnosis: Diagnosis

    def verdict(self) -> Verdict:
        """The run's own, or else the output's."""
        return self.run.verdict or (Verdict.WA if self.diagnosis.categories() else Verdict.AC)

    def symptom(self) -> str:
        """The gravest thing that is wrong."""
        return self.run.reason or self.diagnosis.symptom()

    def fails_as(self, other: "Trial") -> bool:
        """Whether it has the other's symptom, and fits the mistakes that the other fits."""
        same_mistakes = set(other.diagnosis.certain()) <= set(self.diagnosis.certain())
        return self.symptom() == other.symptom() and same_mistakes


class Judge:
    """Runs one command. Failures that look alike are explained once."""

    def __init__(self, command: Sequence[str], limits: Limits) -> None:
        self._command, self._limits = command, limits
        self._explained: dict[tuple[str, ...], str] = {}

    def on_file(self, path: str, kind: Kind | None) -> Outcome:
        """The verdict on a file, unless that is invalid or of another kind."""
        try:
            data = read_bytes(path)[0]
            cases = cases_in(path, data, kind, select=True)
        except OtherKindError as error:
            return Outcome(path, "skipped", str(error))
        except (ValueError, OSError) as error:
            return Outcome(path, "skipped", "invalid input", [str(error)])
        if _answer_size(cases) > LARGEST_ANSWER:
            return Outcome(path, "skipped", f"its answer is over {LARGEST_ANSWER // MEGABYTE} MB")
        return self.on_cases(path, cases, data)

    def on_cases(self, name: str, cases: Cases, data: bytes | None = None) -> Outcome:
        """The verdict on some cases, which the program reads as `data` if that is given."""
        trial = self._try(cases, data)
        verdict, run = trial.verdict(), trial.run
        label = f"{verdict.name:3} {run.seconds:5.2f} s {run.memory / MEGABYTE:4.0f} MB"
        if verdict is Verdict.AC:
            return Outcome(name, "passed", label, seconds=run.seconds)
        reason = run.reason or summary(trial.diagnosis)
        details = [f"{reason[0].upper()}{reason[1:]}."]
        first = self._explained.setdefault((trial.symptom(), *trial.diagnosis.certain()), name)
        if verdict in (Verdict.WA, Verdict.RTE) and first == name:
            details += self._report(trial)
        elif verdict in (Verdict.WA, Verdict.RTE):
            details += [
                *report(trial.diagnosis)[:1],
                f"For a small case that looks alike, see {first}.",
            ]
        return Outcome(name, "failed", label, details, run.seconds)

    def _try(self, cases: Cases, data: bytes | None = None) -> Trial:
        limits = self._limits._replace(output=2 * _answer_size(cases) + MEGABYTE)
        run = execute(self._command, write_cases(cases).encode() if data is None else data, limits)
        return Trial(cases, run, Diagnosis() if run.verdict else diagnose(cases, run.output))

    def _report(self, failure: Trial) -> list[str]:
        small = self._shrunk(failure)
        text = write_cases(small.cases).splitlines()
        lines = []
        if small is not failure or len(text) <= 20:
            lines = [
                "This input fails in the same way:",
                *(f"    {line}".rstrip() for line in text),
            ]
        if small.run.verdict:
            if errors := decode(small.run.errors).splitlines()[-5:]:
                lines += ["Its stderr ends:", *(f"    {error[:200]}" for error in errors)]
            return lines
        # A tiny case may also fit mistakes that the whole input rules out.
        known = failure.diagnosis.certain()
        mistakes = {
            name: cases for name, cases in small.diagnosis.mistakes.items() if name in known
        }
        lines += report(small.diagnosis._replace(mistakes=mistakes or small.diagnosis.mistakes))
        if small is not failure and small.diagnosis.certain() and not known:
            lines.append(
                "That is true of this small input; no known mistake explains the whole file."
            )
        return lines

    def _shrunk(self, failure: Trial) -> Trial:
        if not failure.cases:
            return failure
        best, runs, deadline = failure, 0, monotonic() + GUARD

        def spent(most: int = RUNS) -> bool:
            return runs >= most or monotonic() > deadline

        def fails(cases: Cases) -> bool:
            nonlocal best, runs
            runs += 1
            trial = self._try(cases)
            if same := trial.fails_as(failure):
                best = trial
            return same

        def try_alone(suspects: Cases) -> None:
            for case in suspects:
                if fails([case]):
                    break

        try_alone(_suspects(failure)[:3])
        if not failure.diagnosis.certain():  # then only the input itself surely has this fault
            shrink(best.cases, fails, lambda: spent(RUNS // 2))
        # Life is chaotic, so cutting is slow and can get stuck. One run tries many tiny cases.
        for seed in range(10):
            case, *others = best.cases
            side, cells = size(case)
            if others or (side <= SMALL[0] and cells <= SMALL[1]) or spent():
                break
            tiny = self._try(generate([case.kind], 100, seed, bool(case.grid), "tiny"))
            try_alone(_suspects(tiny)[:6])
        shrink(best.cases, fails, spent)
        return best


def _suspects(trial: Trial) -> Cases:
    """The wrong cases, small ones first: each up to its first wrong generation, then whole."""
    wrong = [(trial.cases[each.number - 1], each.generation) for each in trial.diagnosis.wrong]
    wrong.sort(key=lambda item: size(item[0]))
    return [each for case, n in wrong for each in (case._replace(generations=max(1, n)), case)]


def _answer_size(cases: Sequence[Case]) -> int:
    """Slightly more than the bytes of the right output."""
    return sum((2 + c.generations // c.frequency) * (c.rows * (c.columns + 1) + 80) for c in cases)
