"""The records of a fault and of the file or run that has it. Every report is a view of these."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Literal, NamedTuple

from life.course import Case

WARNING = "warning"


class Verdict(Enum):
    """The usual abbreviations of programming contests, from the mildest to the gravest."""

    AC = "accepted"
    WA = "wrong answer"
    TLE = "time limit"
    MLE = "memory limit"
    OLE = "output limit"
    RTE = "run-time error"
    NONE = "doesn't run"
    CE = "doesn't build"


class WrongCell(NamedTuple):
    """The first square of a case that is wrong."""

    case: Case
    number: int  # of the case in the output
    line: int
    generation: int
    row: int
    column: int
    printed: Mapping[int, Sequence[str]]  # the rows of that generation, and of some around it


class Fault(NamedTuple):
    """One thing that is wrong. With the verdict AC it is only a warning."""

    verdict: Verdict
    category: str  # such as "wrong cells" or "time limit"
    causes: Sequence[str] = ()  # worded alike wherever they occur, so that they can be counted
    details: Sequence[str] = ()  # lines that explain it
    place: WrongCell | None = None
    # How to repeat it, if it comes from running a program.
    command: str = ""
    input: bytes = b""
    log: str = ""  # its stderr, if the fault is in the run and not in the output
    circumstance: str = ""  # such as "only with starting ages"

    def __str__(self) -> str:
        """One line. Faults with the same line count as repeats."""
        return f"{self.category}: {'; '.join(self.causes)}" if self.causes else self.category


def fault_of(verdict: Verdict, cause: str, details: Sequence[str] = ()) -> Fault:
    """A fault that lies in the build or the run, and not in the output."""
    return Fault(verdict, WARNING if verdict is Verdict.AC else verdict.value, [cause], details)


class Outcome(NamedTuple):
    """How one file, or one run of a program on one input, came out."""

    name: str
    verdict: Verdict = Verdict.AC
    faults: Sequence[Fault] = ()
    skipped: str = ""  # the reason
    likeness: str = ""  # failures that share this are repeats of one
    test: str = ""  # its name in JUnit, if `name` won't do
    seconds: float = 0
    memory: int = 0
    cases: int = 0  # that count for the score
    right: int = 0  # cases that were printed rightly
    partial: int = 0  # cases with the right cells and populations, in any layout

    @property
    def status(self) -> Literal["passed", "failed", "skipped"]:
        """Whether it passed, failed or was skipped."""
        if self.skipped:
            return "skipped"
        return "passed" if self.verdict is Verdict.AC else "failed"
