"""A class's marks as a table, a CSV file, and a report for each student."""

import csv
import re
from collections.abc import Mapping, Sequence
from io import StringIO
from textwrap import shorten

from life.grading import COURSE_KINDS
from life.grading.grade.classroom import Assignment, Marks, Student, short_name
from life.grading.outcome import ranking
from life.plumbing.text import counted, visible

PASSED = "AC"
CAUSE_WIDTH = 130
# A spreadsheet runs what begins with a sign, and takes much else for a number, a date or a truth.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_NOT_TEXT = re.compile(rf"(?i)[\W\d]|(?:true|false)$|{_MONTH}[-/., ]*+\d[-/., \d]*+$")

Book = Mapping[Student, Marks]


def table(book: Book) -> list[list[str]]:
    """A heading, and for each student the name, the verdicts and the first cause."""
    kinds = list(next(iter(book.values())))
    rows = [["Student", *map(short_name, kinds), "Cause"]]
    for student, marks in book.items():
        causes = _causes(marks)
        verdicts = [mark.verdict for mark in marks.values()]
        rows.append([visible(student.name), *verdicts, causes[0] if causes else ""])
        rows += [[""] * (1 + len(kinds)) + [cause] for cause in causes[1:]]
    return rows


def common_mistakes(book: Book) -> list[str]:
    """The causes by the number of students that have them, and the totals."""
    lines = ranking(
        [visible(reason) for mark in marks.values() for reason in mark.reasons]
        for marks in book.values()
    )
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
    heads = [f"{short_name(kind)} {column}" for kind in assignment.inputs for column in columns]
    writer.writerow(["Student", "Programs passed", *heads])
    for student, marks in book.items():
        row = [_as_text(student.name), sum(mark.verdict == PASSED for mark in marks.values())]
        for kind, mark in marks.items():
            passed = sum(outcome.status == "passed" for outcome in mark.outcomes)
            cause = _as_text("; ".join(mark.reasons))
            row += [mark.verdict, passed, len(assignment.inputs[kind]), cause]
        writer.writerow(row)
    return text.getvalue().encode("utf-8-sig")


def as_report(student: Student, marks: Marks) -> bytes:
    """All that `judge` would have told the student."""
    lines = [student.name]
    for kind, mark in marks.items():
        lines += ["", f"{COURSE_KINDS[kind]}: {mark.verdict}", *(f"  {each}" for each in mark.log)]
        for outcome in mark.outcomes:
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


def _causes(marks: Marks) -> list[str]:
    """A line for each different cause, which names the programs unless it is the only one."""
    programs: dict[str, list[str]] = {}
    for kind, mark in marks.items():
        if mark.reasons:
            text = shorten(visible(mark.reasons[0]), CAUSE_WIDTH, placeholder=" ...")
            if more := len(mark.reasons) - 1:
                text += f" (and {counted(more, 'other')})"
            programs.setdefault(text, []).append(short_name(kind))
    if len(programs) == 1:
        return list(programs)
    return [f"{', '.join(names)}: {text}" for text, names in programs.items()]


def _as_text(text: str) -> str:
    return f"'{visible(text)}" if _NOT_TEXT.match(text) else visible(text)
