"""A program, and what comes of running it on some cases."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from life.course import Case
from life.course.runner import Runner

from ..diagnosis.diagnose import examine
from ..diagnosis.findings import Diagnosis, Evidence, answer
from ..diagnosis.report import reasons
from ..limits import far_too_long, write_cases
from ..outcome import Reason, Score
from .crashes import Crash, crash_in
from .execution import Command, Limits, Run, Verdict, execute

WARNING = "warning"


class Trial(NamedTuple):
    """One run of a program. Its diagnosis has no causes, since those need more than one run."""

    cases: list[Case]
    data: bytes
    run: Run
    diagnosis: Diagnosis
    crash: Crash | None = None

    def verdict(self) -> Verdict:
        """The run's own, or else the output's."""
        return self.run.verdict or (Verdict.WA if self.diagnosis.categories() else Verdict.AC)

    def symptom(self) -> str:
        """The gravest thing that is wrong, or nothing."""
        return self.run.reason or str(next(iter(reasons(self.diagnosis)), ""))

    def reasons(self) -> list[Reason]:
        """As far as one run shows them. A sanitizer may only warn, and let the program go on."""
        found = reasons(self.diagnosis)
        if self.run.verdict:
            return [Reason(self.run.verdict.value, self.run.reason), *found]
        return [*found, Reason(WARNING, self.crash.name)] if self.crash else found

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

    def run(self, cases: list[Case], data: bytes | None = None) -> Trial:
        """It reads the cases as `data`, if that is given."""
        data = write_cases(cases).encode() if data is None else data
        run = execute(self.command, data, self.limits._replace(output=far_too_long(cases)))
        crash = crash_in(run.errors)
        if crash and run.verdict is Verdict.RTE:
            run = run._replace(reason=crash.name)
        is_stopped = run.verdict not in (None, Verdict.OLE)
        diagnosis = (_examine_start if is_stopped else examine)(cases, run.output)
        if self.ignore_space:
            diagnosis = diagnosis.ignoring_space()
        return Trial(cases, data, run, diagnosis, crash)

    def score(self, trial: Trial) -> Score:
        """Each case is looked for in the output, so one that is wrong costs no other."""
        cases, _, run, diagnosis, _ = trial
        if trial.verdict() is Verdict.AC:
            return Score(len(cases), len(cases))
        printed = self._by_case(run.output)
        if run.verdict:  # the blank line before the next banner never came
            printed |= self._by_case(run.output + b"\n")
        right = (printed & self._by_case(b"".join(Runner(cases).transcript()))).total()
        if diagnosis.categories():  # even a fault before the first banner costs a case
            right = min(right, len(cases) - 1)
        partial = sum(set(answer(each.case)) <= set(each.frames) for each in diagnosis.evidence)
        return Score(right, max(right, partial))

    def _by_case(self, output: bytes) -> Counter[bytes]:
        """The text from each banner to the next."""
        text = b"".join(output.split()) if self.ignore_space else output
        return Counter(re.split(rb"(?=\*\*\* ?Life<)", text)[1:])


def _examine_start(cases: list[Case], output: bytes) -> Diagnosis:
    """Of a program that was stopped, perhaps in mid-line. What it never printed is no fault."""
    lines = output[: output.rfind(b"\n") + 1]
    diagnosis = examine(cases, lines)
    last_heading = lines.lower().rpartition(b"gen")[0].count(b"\n") + 1
    return diagnosis._replace(slips=[slip for slip in diagnosis.slips if slip.line < last_heading])
