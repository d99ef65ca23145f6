"""A program, and what comes of running it on some cases."""

from dataclasses import replace
from typing import NamedTuple

from life.course.case import Case
from life.course.writing import write_cases
from life.grading.diagnosis.diagnose import examine
from life.grading.diagnosis.findings import Diagnosis, Evidence
from life.grading.diagnosis.replay import answer
from life.grading.inputs.limits import far_too_long
from life.grading.judge.execution import Command, Limits, Run, Verdict, execute


class Trial(NamedTuple):
    """One run of a program. Its diagnosis has no causes, since those need more than one run."""

    cases: list[Case]
    data: bytes
    run: Run
    diagnosis: Diagnosis

    def verdict(self) -> Verdict:
        """The run's own, or else the output's."""
        return self.run.verdict or (Verdict.WA if self.diagnosis.categories() else Verdict.AC)

    def symptom(self) -> str:
        """The gravest thing that is wrong, or nothing."""
        return self.run.reason or self.diagnosis.symptom()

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
        has_output = run.verdict in (None, Verdict.OLE)
        diagnosis = examine(cases, run.output) if has_output else Diagnosis()
        return Trial(
            cases, data, run, diagnosis.ignoring_space() if self.ignore_space else diagnosis
        )
