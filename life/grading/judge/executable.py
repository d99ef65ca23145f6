"""A program, and what comes of running it on some cases."""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from life.course import Case
from life.course.runner import Runner

from ..diagnosis.diagnose import examine
from ..diagnosis.findings import Cause, Diagnosis, Evidence, answer
from ..diagnosis.report import causes_in_words, faults_in
from ..limits import far_too_long, write_cases
from ..outcome import Fault, Verdict
from .crashes import faults_of
from .execution import Command, Limits, Run, execute


class Trial(NamedTuple):
    """One run of a program. Its diagnosis has no causes, since those need more than one run."""

    command: Command
    cases: list[Case]
    input: bytes
    run: Run
    diagnosis: Diagnosis

    def faults(self, causes: Sequence[Cause] = ()) -> list[Fault]:
        """The gravest first, each with those of the `causes` that are about it."""
        faults = []
        for fault in faults_of(self.run):
            own = causes_in_words([cause for cause in causes if cause.category == fault.category])
            faults.append(fault._replace(details=[*own, *fault.details]))
        faults += faults_in(self.diagnosis._replace(causes=causes))
        faults.sort(key=lambda fault: fault.verdict is Verdict.AC)  # warnings come last
        command = shlex.join(self.command.words)
        return [fault._replace(command=command, input=self.input) for fault in faults]

    def verdict(self) -> Verdict:
        """The run's own, or else the output's."""
        return self.run.verdict or (Verdict.WA if self.diagnosis.categories() else Verdict.AC)

    def symptom(self) -> str:
        """The gravest thing that is wrong, or nothing."""
        if self.verdict() is Verdict.AC:
            return ""
        gravest = self.faults()[0]
        return str(gravest._replace(causes=gravest.causes[:1]))

    def evidence(self) -> list[Evidence]:
        """What the program printed for each case, to be joined with that of other trials."""
        if self.diagnosis.evidence or self.verdict() is not Verdict.AC:
            return [replace(each, number=None) for each in self.diagnosis.evidence]
        # The output was the answer byte for byte, so it was never read into frames.
        return [Evidence(None, case, answer(case)) for case in self.cases]


class Executable(NamedTuple):
    """A command, and what it is held to."""

    command: Command
    limits: Limits
    ignore_space: bool = False

    def run(self, cases: list[Case], digest: bytes = b"") -> Trial:
        """Run it once. The SHA-256 `digest` of the right output saves time, if it is known."""
        data = write_cases(cases).encode()
        run = execute(self.command, data, self.limits._replace(output=far_too_long(cases)))
        if run.verdict not in (None, Verdict.OLE):
            diagnosis = _examine_start(cases, run.output)
        elif sha256(run.output).digest() == digest:
            diagnosis = Diagnosis()
        else:
            diagnosis = examine(cases, run.output)
        if self.ignore_space:
            diagnosis = diagnosis.ignoring_space()
        return Trial(self.command, cases, data, run, diagnosis)

    def score(self, trial: Trial) -> tuple[int, int]:
        """The cases that were printed rightly, and those with the right cells and populations.

        Each case is looked for in the output, so one that is wrong costs no other.
        """
        cases, run, diagnosis = trial.cases, trial.run, trial.diagnosis
        if trial.verdict() is Verdict.AC:
            return len(cases), len(cases)
        printed = self._by_case(run.output)
        if run.verdict:  # the blank line before the next banner never came
            printed |= self._by_case(run.output + b"\n")
        right = (printed & self._by_case(b"".join(Runner(cases).transcript()))).total()
        if diagnosis.categories():  # even a fault before the first banner costs a case
            right = min(right, len(cases) - 1)
        partial = sum(set(answer(each.case)) <= set(each.frames) for each in diagnosis.evidence)
        return right, max(right, partial)

    def _by_case(self, output: bytes) -> Counter[bytes]:
        """The text from each banner to the next."""
        text = b"".join(output.split()) if self.ignore_space else output
        return Counter(re.split(rb"(?=\*\*\* ?Life<)", text)[1:])


def _examine_start(cases: list[Case], output: bytes) -> Diagnosis:
    """Diagnose the output of a program that was stopped. What it never printed is no fault."""
    lines = output[: output.rfind(b"\n") + 1]
    diagnosis = examine(cases, lines)
    last_heading = lines.lower().rpartition(b"gen")[0].count(b"\n") + 1
    return diagnosis._replace(
        misprints=[misprint for misprint in diagnosis.misprints if misprint.line < last_heading]
    )
