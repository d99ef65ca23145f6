"""A class's marks as a table, a CSV file, and a report for each student."""

import csv
import re
from collections.abc import Mapping, Sequence
from io import StringIO
from statistics import fmean
from textwrap import shorten

from life.plumbing import counted, visible

from . import COURSE_KINDS
from .classroom import UNBUILT, Assignment, Mark, Marks, Student
from .diagnosis.findings import CELLS, LAYOUT, POPULATIONS, SPACE
from .judge.executable import WARNING
from .judge.execution import Verdict
from .judge.judging import NOT_RUN
from .outcome import Reason, ranking

PASSED = "AC"
CAUSE_WIDTH = 130
_GRAVEST_FIRST = [UNBUILT, NOT_RUN, *(verdict.value for verdict in reversed(Verdict))]
_GRAVEST_FIRST += [CELLS, POPULATIONS, LAYOUT, SPACE, WARNING]
# A spreadsheet runs what begins with a sign, and takes much else for a number, a date or a truth.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_NOT_TEXT = re.compile(rf"(?i)[\W\d]|(?:true|false)$|{_MONTH}[-/., ]*+\d[-/., \d]*+$")

Book = Mapping[Student, Marks]


def table(book: Book, assignment: Assignment) -> list[list[str]]:
    """A heading, and for each student the name, verdicts and figures, and a line for each fault."""
    heading = ["Student", *(COURSE_KINDS[kind] for kind in assignment.inputs), "Score", "Partial"]
    heading += [f"{COURSE_KINDS[kind]} s" for kind in assignment.largest]
    rows = [[*heading, "Cause"]]
    for student, marks in book.items():
        first, *others = _causes(marks) or [""]
        verdicts = [mark.verdict for mark in marks.values()]
        rows.append([visible(student.name), *verdicts, *_figures(marks, assignment), first])
        rows += [[""] * len(heading) + [cause] for cause in others]
    return rows


def common_mistakes(book: Book) -> list[str]:
    """Each category and its causes, by the number of students that have them, and the totals."""
    students = [_faults(*marks.values()) for marks in book.values()]
    lines = []
    for category in _GRAVEST_FIRST:
        if causes := [faults[category] for faults in students if category in faults]:
            lines += ranking([category, *(f"  {each}" for each in own)] for own in causes)
    passed = sum(map(has_passed, book.values()))
    totals = f"Students: {passed} passed, {len(book) - passed} failed."
    return ["Most common mistakes, by students:", *lines, totals] if lines else [totals]


def has_passed(marks: Marks) -> bool:
    """Whether every program did."""
    return all(mark.verdict == PASSED for mark in marks.values())


def as_csv(book: Book, assignment: Assignment) -> bytes:
    """With a byte order mark, without which Excel misreads names that aren't ASCII."""
    text = StringIO()
    writer = csv.writer(text)
    columns = "verdict", "inputs passed", "inputs", "cause"
    heads = [f"{COURSE_KINDS[kind]} {column}" for kind in assignment.inputs for column in columns]
    times = [f"{COURSE_KINDS[kind]} seconds" for kind in assignment.largest]
    writer.writerow(["Student", "Programs passed", *heads, "score", "partial score", *times])
    for student, marks in book.items():
        row = [_as_text(student.name), sum(mark.verdict == PASSED for mark in marks.values())]
        for kind, mark in marks.items():
            passed = sum(outcome.status == "passed" for outcome in mark.outcomes)
            faults = _faults(mark).items()
            cause = "; ".join(str(Reason(name, "; ".join(causes))) for name, causes in faults)
            row += [mark.verdict, passed, len(assignment.inputs[kind]), cause]
        writer.writerow(row + _figures(marks, assignment))
    return text.getvalue().encode("utf-8-sig")


def as_report(student: Student, marks: Marks) -> bytes:
    """All that `judge` would have told the student."""
    lines = [student.name]
    for kind, mark in marks.items():
        lines += [
            "",
            f"Life{COURSE_KINDS[kind]}: {mark.verdict}",
            *(f"  {each}" for each in mark.log),
        ]
        for outcome in filter(None, [*mark.outcomes, mark.timed]):
            lines.append(f"  {outcome.summary}  {outcome.name}")
            lines += [f"        {line}" for line in outcome.details]
    return "".join(f"{visible(line).rstrip()}\n" for line in lines).encode()


def report_names(students: Sequence[Student]) -> dict[Student, str]:
    """A file name for each, distinct also where the file system ignores letter case."""
    names: dict[Student, str] = {}
    taken: set[str] = set()
    for student in students:
        stem = name = re.sub(r"[^\w.@+ -]", "_", student.name).lstrip(".")[:60] or "_"
        while name.casefold() in taken:
            name = f"{stem}-{len(taken)}" if name == stem else f"{name}_"
        taken.add(name.casefold())
        names[student] = f"{name}.txt"
    return names


def _figures(marks: Marks, assignment: Assignment) -> list[str]:
    """The score, the partial score, and the seconds of each program that was timed."""
    scores, partials = [], []
    for kind, mark in marks.items():
        cases = sum(len(each.cases) for each in assignment.inputs[kind])
        scores.append(sum(each.score.right for each in mark.outcomes) / cases)
        partials.append(sum(each.score.partial for each in mark.outcomes) / cases)
    figures = [_percent(fmean(scores)), _percent(fmean(partials))]
    for timed in (marks[kind].timed for kind in assignment.largest):
        figures.append(f"{timed.seconds:.2f}" if timed and timed.score.partial else "")
    return figures


def _percent(share: float) -> str:
    """Rounding must not make full marks of less."""
    return "100" if share == 1 else f"{min(round(100 * share, 1), 99.9):g}"


def _faults(*marks: Mark) -> dict[str, list[str]]:
    """The categories that failed, the gravest first, each with the causes that were found."""
    reasons = dict.fromkeys(reason for mark in marks for reason in mark.reasons)
    return {
        category: [visible(r.cause) for r in reasons if r.category == category and r.cause]
        for category in _GRAVEST_FIRST
        if any(r.category == category for r in reasons)
    }


def _causes(marks: Marks) -> list[str]:
    """A line for each fault. It names its programs, unless all that have any fault have this."""
    faults = {COURSE_KINDS[kind]: _faults(mark) for kind, mark in marks.items() if mark.reasons}
    programs: dict[str, list[str]] = {}
    for category in _faults(*marks.values()):
        for name in (name for name in faults if category in faults[name]):
            first, *others = faults[name][category] or [""]
            text = shorten(str(Reason(category, first)), CAUSE_WIDTH, placeholder=" ...")
            text += f" (and {counted(len(others), 'other')})" if others else ""
            programs.setdefault(text, []).append(name)
    return [
        text if len(names) == len(faults) else f"{', '.join(names)}: {text}"
        for text, names in programs.items()
    ]


def _as_text(text: str) -> str:
    return f"'{visible(text)}" if _NOT_TEXT.match(text) else visible(text)
