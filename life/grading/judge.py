"""Judging a program: its verdict on each input, and a small case for each way it fails."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from life.cells import Kind
from life.formats.cases import Case
from life.formats.cases.writing import write_cases
from life.formats.junit import Outcome
from life.formats.scanner import read_bytes
from life.grading.diagnosis import Diagnosis, diagnose
from life.grading.execution import MEGABYTE, Limits, Run, execute
from life.grading.finding import OtherKindError, cases_in
from life.grading.generate import generate
from life.grading.shrinking import Cases, shrink, size

BUDGET = 10  # seconds to shrink one failure
LARGEST_ANSWER = 256 * MEGABYTE
SMALL = 5, 6  # a side and a number of live cells that anyone can follow by hand


class Trial(NamedTuple):
    """One run of the program."""

    cases: Cases
    run: Run
    diagnosis: Diagnosis

    def verdict(self) -> str:
        """AC, WA, TLE, MLE, OLE or RTE."""
        return self.run.verdict or ("WA" if self.diagnosis.categories() else "AC")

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
        summary = f"{verdict:3} {run.seconds:5.2f} s {run.memory / MEGABYTE:4.0f} MB"
        if verdict == "AC":
            return Outcome(name, "passed", summary, seconds=run.seconds)
        reason = run.reason or trial.diagnosis.summary()
        details = [f"{reason[0].upper()}{reason[1:]}."]
        first = self._explained.setdefault((trial.symptom(), *trial.diagnosis.certain()), name)
        if verdict in ("WA", "RTE") and first == name:
            details += self._report(trial)
        elif verdict in ("WA", "RTE"):
            details += [
                *trial.diagnosis.lines()[:1],
                f"For a small case that looks alike, see {first}.",
            ]
        return Outcome(name, "failed", summary, details, run.seconds)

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
            errors = small.run.errors.decode(errors="backslashreplace").splitlines()[-5:]
            return lines + ["Its stderr ends:"] * bool(errors) + [f"    {e[:200]}" for e in errors]
        # A tiny case may also fit mistakes that the whole input rules out.
        known = failure.diagnosis.certain()
        mistakes = {
            name: cases for name, cases in small.diagnosis.mistakes.items() if name in known
        }
        lines += replace(small.diagnosis, mistakes=mistakes or small.diagnosis.mistakes).lines()
        if small is not failure and small.diagnosis.certain() and not known:
            lines.append(
                "That is true of this small input; no known mistake explains the whole file."
            )
        return lines

    def _shrunk(self, failure: Trial) -> Trial:
        if not failure.cases:
            return failure
        best, began = failure, monotonic()

        def fails(cases: Cases) -> bool:
            nonlocal best
            trial = self._try(cases)
            best = trial if (same := trial.fails_as(failure)) else best
            return same

        any(fails([case]) for case in _suspects(failure)[:3])
        if not failure.diagnosis.certain():  # then only the input itself surely has this fault
            shrink(best.cases, fails, began + BUDGET / 2)
        # Life is chaotic, so cutting is slow and can get stuck. One run tries many tiny cases.
        for seed in range(10):
            case, *others = best.cases
            side, cells = size(case)
            if others or (side <= SMALL[0] and cells <= SMALL[1]) or monotonic() > began + BUDGET:
                break
            tiny = self._try(generate([case.kind], 100, seed, bool(case.grid), "tiny"))
            any(fails([suspect]) for suspect in _suspects(tiny)[:6])
        shrink(best.cases, fails, began + BUDGET)
        return best


def _suspects(trial: Trial) -> Cases:
    """The wrong cases, small ones first: each up to its first wrong generation, then whole."""
    wrong = [
        (trial.cases[n - 1], generation) for n, generation in trial.diagnosis.wrong_cases.items()
    ]
    wrong.sort(key=lambda item: size(item[0]))
    return [each for case, n in wrong for each in (case._replace(generations=max(1, n)), case)]


def _answer_size(cases: Sequence[Case]) -> int:
    """Slightly more than the bytes of the right output."""
    return sum((2 + c.generations // c.frequency) * (c.rows * (c.columns + 1) + 80) for c in cases)
