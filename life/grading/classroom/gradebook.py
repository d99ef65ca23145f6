"""The folder of results. Grading a student again changes only that student's row and files."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from io import StringIO

from life.plumbing import as_utf8, read_bytes, visible
from life.plumbing.files import try_out, write_file

from .. import COURSE_KINDS
from ..outcome import Verdict
from .marking import Assignment, Grade
from .reports import merged_faults, report, scored, scores, times, verdict_on
from .submissions import Submission

GRADES, CANVAS = "grades.csv", "canvas.csv"
_NAME, _PASSED, _ID = "Student", "Programs passed", "Canvas ID"
# A spreadsheet runs what begins with a sign, and takes much else for a number, a date or a truth.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_NOT_TEXT = re.compile(rf"(?i)[\W\d]|(?:true|false)$|{_MONTH}[-/., ]*+\d[-/., \d]*+$")

Row = dict[str, str]


class Gradebook:
    """The rows of a grades.csv. Those of any release are kept, as are a grader's own columns."""

    def __init__(self, folder: str, title: str) -> None:
        """`title` is the assignment's name in Canvas."""
        self.path, self._folder, self._title = os.path.join(folder, GRADES), folder, title
        self._columns: list[str] = []
        self._rows: list[Row] = []
        self._places: dict[tuple[str, str], tuple[Row, str]] = {}  # a row, and the report's path
        if os.path.isfile(self.path):
            self._columns, self._rows = _read(self.path)

    def seed(self) -> int | None:
        """That of the inputs that its students got, if they were generated."""
        seeds = [row.get("Seed", "") for row in self._rows]
        return next((int(seed) for seed in reversed(seeds) if seed.isdecimal()), None)

    def has(self, name: str) -> bool:
        """Whether a student of this name has a row."""
        return any(row[_NAME] == _as_text(name) for row in self._rows)

    def enroll(self, students: Sequence[Submission], assignment: Assignment) -> None:
        """Find each student a row and a report, and refuse if writing them would lose anything."""
        programs = [name for name in COURSE_KINDS.values() if f"{name} verdict" in self._columns]
        if self._rows and programs != [COURSE_KINDS[kind] for kind in assignment.inputs]:
            raise ValueError(
                f"{self.path} has scores for other programs ({', '.join(programs)}): "
                "choose another folder"
            )
        free = list(self._rows)
        rows = [self._claimed(student, free) for student in students]
        self._rows += [row for row in rows if _PASSED not in row]
        stems = dict(zip(map(id, self._rows), _file_stems(self._rows), strict=True))
        canvas = os.path.join(self._folder, CANVAS)
        paths, new_paths = [self.path, canvas], [] if _ID in self._columns else [canvas]
        for student, row in zip(students, rows, strict=True):
            stem = os.path.join(self._folder, stems[id(row)])
            self._places[student.name, student.id] = row, stem
            paths += f"{stem}.txt", f"{stem}.log"
            new_paths += [] if _PASSED in row else paths[-2:]
        for path in filter(os.path.lexists, new_paths):
            raise ValueError(f"{path} exists and is not part of {self.path}, so it is left alone")
        os.makedirs(self._folder, exist_ok=True)
        for path in paths:
            try_out(path)

    def _claimed(self, student: Submission, free: list[Row]) -> Row:
        """Take the student's row from the free ones, or make a new one."""
        rows = [row for row in free if student.id and row.get(_ID) == student.id]
        for row in [] if rows else free:
            # The name of a folder such as ann/life has as much of its path as told it from others.
            has_path = "/" in row[_NAME] and student.origin.endswith("/" + row[_NAME].lstrip("'"))
            has_other_id = student.id and row.get(_ID)
            if (row[_NAME] == _as_text(student.name) or has_path) and not has_other_id:
                rows.append(row)
        if len(rows) > 1:
            raise ValueError(f"{self.path} has several rows that may be those of {student.name}")
        if not rows:
            return {_NAME: _as_text(student.name), _ID: student.id}
        free.remove(rows[0])
        return rows[0]

    def add(self, grade: Grade, assignment: Assignment, seed: int | None) -> None:
        """Write a grade at once, so that an interruption loses none."""
        row, stem = self._places[grade.student.name, grade.student.id]
        row |= {column: "" for column in row if column.endswith(" seconds")}
        row |= (values := _values(grade, assignment))
        row[_ID] = grade.student.id or row.get(_ID, "")
        if grade.student.is_late is not None:
            row["Late"] = "late" if grade.student.is_late else ""
        row["Seed"] = "" if seed is None else str(seed)
        self._columns = list(dict.fromkeys([*self._columns, _NAME, *values, _ID, "Late", "Seed"]))
        rows = [row for row in self._rows if _PASSED in row]
        cells = ([row.get(column, "") for column in self._columns] for row in rows)
        _write_csv(self.path, [self._columns, *cells])
        heading = [_NAME, "ID", "Section", self._title], ["Points Possible", "", "", "100"]
        cells = (
            [row[_NAME], row.get(_ID, ""), "", row["score"]] for row in rows if row.get("score")
        )
        _write_csv(os.path.join(self._folder, CANVAS), [*heading, *cells])
        _write_text(f"{stem}.txt", report(grade, assignment))
        _write_text(f"{stem}.log", grade.log)


def is_gradebook(folder: str) -> bool:
    """Whether a folder holds results."""
    path = os.path.join(folder, GRADES)
    return os.path.isfile(path) and _PASSED.encode() in read_bytes(path, 100)[0]


def with_ids(students: Iterable[Submission], roster: str) -> list[Submission]:
    """A student whose name is a login in an export of Canvas's gradebook gets the ID beside it."""
    columns, *rows = _cells(roster) or [[]]
    if not {"ID", "SIS Login ID"} <= set(columns):
        raise ValueError(f"{roster} lacks the columns ID and SIS Login ID of Canvas's export")
    records = (dict(zip(columns, row, strict=False)) for row in rows)
    ids = {each.get("SIS Login ID", "").casefold(): each.get("ID", "") for each in records}
    return [each._replace(id=each.id or ids.get(each.name.casefold(), "")) for each in students]


def _values(grade: Grade, assignment: Assignment) -> Row:
    verdicts = [verdict_on(outcomes) for outcomes in grade.outcomes.values()]
    row = {_PASSED: str(verdicts.count(Verdict.AC))}
    for (kind, outcomes), verdict in zip(grade.outcomes.items(), verdicts, strict=True):
        name, statuses = COURSE_KINDS[kind], [o.status for o in scored(grade, kind, assignment)]
        row[f"{name} verdict"] = verdict.name
        row[f"{name} inputs passed"] = str(statuses.count("passed"))
        row[f"{name} inputs"] = str(len(statuses))
        row[f"{name} cause"] = "; ".join(map(str, merged_faults(outcomes)))
    row["score"], row["partial score"] = scores(grade, assignment)
    return row | {f"{name} seconds": each for name, each in times(grade, assignment).items()}


def _read(path: str) -> tuple[list[str], list[Row]]:
    columns, *rows = _cells(path) or [[]]
    is_whole = len(set(columns)) == len(columns) and all(len(row) == len(columns) for row in rows)
    if columns[:2] != [_NAME, _PASSED] or not is_whole:
        raise ValueError(f"{path} exists and is not as grade writes it, so it is left alone")
    return columns, [dict(zip(columns, row, strict=True)) for row in rows]


def _cells(path: str) -> list[list[str]]:
    try:
        text = as_utf8(read_bytes(path)[0]).decode("utf-8-sig")
        return [row for row in csv.reader(StringIO(text, newline="")) if any(row)]
    except (csv.Error, UnicodeError):
        raise ValueError(f"{path} is no CSV file in UTF-8, so it is left alone") from None


def _write_csv(path: str, rows: Iterable[Sequence[str]]) -> None:
    """With a byte order mark, without which Excel misreads names that aren't ASCII."""
    text = StringIO()
    csv.writer(text).writerows(rows)
    write_file(path, text.getvalue().encode("utf-8-sig"))


def _write_text(path: str, lines: Iterable[str]) -> None:
    write_file(path, "".join(f"{visible(line).rstrip()}\n" for line in lines).encode())


def _file_stems(rows: Sequence[Row]) -> list[str]:
    """One for each row, distinct also where the file system ignores letter case."""
    names = (row[_NAME].removeprefix("'") for row in rows)
    stems = [re.sub(r"[^\w.@+ -]", "_", name).lstrip(".")[:60] or "_" for name in names]
    counts = Counter(stem.casefold() for stem in stems)
    for number, (stem, row) in enumerate(zip(stems, rows, strict=True)):
        if counts[stem.casefold()] > 1:
            stems[number] += f"~{row[_ID] if row.get(_ID, '').isdecimal() else number + 1}"
    return stems


def _as_text(text: str) -> str:
    return f"'{visible(text)}" if _NOT_TEXT.match(text) else visible(text)
