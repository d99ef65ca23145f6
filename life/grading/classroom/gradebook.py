"""The folder of results. Grading a student again changes only that student's row and files."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import chain, count
from pathlib import PurePath

from life.pages.rendering import environment, mark_of
from life.plumbing import visible
from life.plumbing.files import is_replaceable, try_out, write_file

from .. import COURSE_KINDS
from ..outcome import Verdict
from ..scores import scored, scores, verdict_on
from .index import Entry, class_page
from .marking import Grade, Inputs
from .reports import merged_faults, page, report, times
from .spreadsheets import as_text, content_of, read_csv, write_csv
from .submissions import Submission

GRADES, CANVAS, INDEX = "grades.csv", "canvas.csv", "index.html"
_NAME, _PASSED = "Student", "Programs passed"
_SCORE, _PARTIAL = "Score", "Partial score"
_VERSION_2_NAMES = {"score": _SCORE, "partial score": _PARTIAL}
_ID, _LATE, _INPUTS, _SOURCE = "Canvas ID", "Late", "Inputs", "Source"
_REPORT = "Report"  # names the student's files, so that they stay theirs when rows come or move
_UNSAFE = r"[^\w.@+ -]"  # in the name of a file

Row = dict[str, str]


class Gradebook:
    """The rows of a grades.csv. Those of any release are kept, as are a grader's own columns."""

    def __init__(self, folder: str, title: str | None) -> None:
        """`title` is the assignment's name in Canvas, if that is to change."""
        self.path, self._folder = os.path.join(folder, GRADES), folder
        self._canvas = os.path.join(folder, CANVAS)
        self.index = os.path.join(folder, INDEX)
        self.has_pages = self._can_write_pages()
        self._columns, self._rows = _read(self.path) if os.path.isfile(self.path) else ([], [])
        _name_reports(self._rows)
        self._saved = content_of(self.path)
        if not title and _ID in self._columns and (rows := read_csv(self._canvas)):
            title = rows[0][-1]
        self._title, self._inputs = title or "Life", ""
        self._row_of: dict[tuple[str, str], Row] = {}  # by a student's name and ID

    def _can_write_pages(self) -> bool:
        """Whether Jinja2 is installed. If not, refuse a folder whose pages would go stale."""
        try:
            environment()
        except ModuleNotFoundError:
            if mark_of("index") in content_of(self.index):
                raise
            return False
        return True

    def seed(self) -> int | None:
        """The seed of the inputs that its students got, if those were generated."""
        seeds = [re.match(r"seed (\d+)", row.get(_INPUTS, "")) for row in self._rows]
        return next((int(seed[1]) for seed in seeds if seed), None)

    def is_student(self, path: str) -> bool:
        """Whether a path was graded beside others, and so is surely one student's."""
        sources = [row[_SOURCE] for row in self._rows if row.get(_SOURCE)]
        folders = [os.path.dirname(source) for source in sources]
        return path in sources and folders.count(os.path.dirname(path)) > 1

    def enroll(
        self, students: Sequence[Submission], inputs: Inputs, about: str, has_fresh_seed: bool
    ) -> None:
        """Find each student's row and files, and refuse if writing them would lose anything.

        `about` says where the inputs are from and how they are judged, such as "seed 7".
        """
        answers = [each.digest for given in inputs.values() for each in given if not each.is_timed]
        self._inputs = f"{about} #{sha256(b''.join(answers)).hexdigest()[:8]}"
        others = list(self._rows)
        rows = [self._claimed(student, others) for student in students]
        self._refuse_mixing(others, inputs, has_fresh_seed)
        self._refuse_namesakes(students, rows)
        self._rows += [row for row in rows if _PASSED not in row]
        _name_reports(self._rows)
        # Each file that will be written, and whether we may have written it before.
        files = {self.path: True, self._canvas: _ID in self._columns}
        if self.has_pages:
            files[self.index] = is_replaceable(self.index, mark_of("index"))
        for student, row in zip(students, rows, strict=True):
            self._row_of[student.name, student.id] = row
            is_known, path = _PASSED in row, self._file(row, "html")
            files[self._file(row, "txt")] = files[self._file(row, "log")] = is_known
            if self.has_pages:
                files[path] = is_known and is_replaceable(path, mark_of("report"))
        for path, is_ours in files.items():
            if os.path.lexists(path) and not is_ours:
                raise ValueError(
                    f"{path} exists and is no part of {self.path}, so it is left alone"
                )
        os.makedirs(self._folder, exist_ok=True)
        for path in files:
            try_out(path)

    def _claimed(self, student: Submission, free: list[Row]) -> Row:
        """Take a student's row from the free ones, by ID, path or name. Or else make a new one."""
        # A project that is graded by itself belongs to the student whose folder holds it.
        holders = filter(self.is_student, map(str, PurePath(student.origin).parents))
        keys = [(_ID, student.id), (_SOURCE, student.origin), (_NAME, as_text(student.name))]
        rows: list[Row] = []
        for column, value in [*keys, *((_SOURCE, holder) for holder in holders)]:
            rows = [row for row in free if value and row.get(column) == value]
            if student.id:
                rows = [row for row in rows if row.get(_ID, "") in ("", student.id)]
            if rows:
                break
        if len(rows) > 1:
            raise ValueError(
                f"{self.path} has several rows for {student.name}: grade their files from Canvas"
            )
        if not rows:
            return {_NAME: as_text(student.name), _ID: student.id}
        free.remove(rows[0])
        return rows[0]

    def _refuse_mixing(self, others: list[Row], inputs: Inputs, has_fresh_seed: bool) -> None:
        """Refuse to mix scores for different programs or inputs in one table."""
        programs = self._programs()
        if self._rows and programs != [COURSE_KINDS[kind] for kind in inputs]:
            raise ValueError(f"{self.path} is for {', '.join(programs)}: choose another folder")
        for row in others:
            if row.get(_INPUTS) and row[_INPUTS] != self._inputs:
                raise ValueError(
                    f"{row[_NAME]} in {self.path} was graded with {row[_INPUTS]}: "
                    "give the same flags and cases, grade the whole class, or choose another folder"
                )
        if others and has_fresh_seed:  # an earlier release recorded no seed
            raise ValueError(
                f"{self.path} doesn't say which inputs {others[0][_NAME]} was graded with: "
                "give that --seed or --cases, grade the whole class, or choose another folder"
            )

    def _refuse_namesakes(self, students: Sequence[Submission], rows: list[Row]) -> None:
        """Refuse to replace a grade with work from another folder that may be another student's.

        That is so if new students come with it, as from another section, or if the row was graded
        by itself, so that its name may be only a project's.
        """
        are_all_known = all(_PASSED in row for row in rows)
        for student, row in zip(students, rows, strict=True):
            source = row.get(_SOURCE, "")
            is_same_folder = PurePath(student.origin).is_relative_to(source)
            if student.id or is_same_folder or not os.path.exists(source):
                continue
            if not (are_all_known and self.is_student(source)):
                raise ValueError(
                    f"{self.path} has a {student.name} from {source}, who may be another student: "
                    "rename one, or remove that row and its files"
                )

    def add(self, grade: Grade, has_secret_inputs: bool) -> None:
        """Write a grade at once, so that an interruption loses none."""
        if content_of(self.path) != self._saved:
            raise ValueError(f"{self.path} was changed meanwhile, so it is left alone")
        student, values = grade.student, _values(grade)
        row = self._row_of[student.name, student.id]
        row |= {column: "" for column in row if column.endswith(" seconds")}
        row |= values | {_INPUTS: self._inputs}
        row[_ID] = student.id or row.get(_ID, "")
        row[_SOURCE] = row.get(_SOURCE) or visible(student.origin)
        if student.is_late is not None:
            row[_LATE] = "late" if student.is_late else ""
        columns = *self._columns, _NAME, *values, _ID, _LATE, _INPUTS, _SOURCE, _REPORT
        self._columns = list(dict.fromkeys(columns))
        graded = [each for each in self._rows if _PASSED in each]
        self._save(graded)
        _write_text(self._file(row, "txt"), report(grade))
        _write_text(self._file(row, "log"), grade.log)
        if self.has_pages:
            write_file(self._file(row, "html"), page(grade, has_secret_inputs))
            write_file(self.index, class_page(self._title, list(map(self._entry, graded))))

    def _entry(self, row: Row) -> Entry:
        """A row for the index. It links to the student's page, or else to the text report."""
        reports = filter(os.path.isfile, [self._file(row, "html"), self._file(row, "txt")])
        programs = self._programs()
        return Entry(
            row[_NAME].removeprefix("'"),
            os.path.basename(next(reports, "")),
            row.get(_LATE) == "late",
            {name: row.get(f"{name} verdict", "") for name in programs},
            {name: row.get(f"{name} cause", "") for name in programs},
            row.get(_SCORE, ""),
            row.get(_PARTIAL, ""),
        )

    def _file(self, row: Row, ending: str) -> str:
        return os.path.join(self._folder, f"{_stem(row[_REPORT])}.{ending}")

    def _programs(self) -> list[str]:
        return [name for name in COURSE_KINDS.values() if f"{name} verdict" in self._columns]

    def _save(self, rows: list[Row]) -> None:
        table = [[row.get(column, "") for column in self._columns] for row in rows]
        write_csv(self.path, [self._columns, *table])
        self._saved = content_of(self.path)
        table = [[_NAME, "ID", "Section", self._title], ["Points Possible", "", "", "100"]]
        table += [
            [row[_NAME], row.get(_ID, ""), "", row[_SCORE]] for row in rows if row.get(_SCORE)
        ]
        write_csv(self._canvas, table)


def is_gradebook(folder: str) -> bool:
    """Whether a folder holds results."""
    return _PASSED.encode() in content_of(os.path.join(folder, GRADES))[:100]


def _values(grade: Grade) -> Row:
    verdicts = [verdict_on(outcomes) for outcomes in grade.outcomes.values()]
    row = {_PASSED: str(verdicts.count(Verdict.AC))}
    for (kind, outcomes), verdict in zip(grade.outcomes.items(), verdicts, strict=True):
        name, statuses = COURSE_KINDS[kind], [o.status for o in scored(outcomes)]
        row[f"{name} verdict"] = verdict.name
        row[f"{name} inputs passed"] = str(statuses.count("passed"))
        row[f"{name} inputs"] = str(len(statuses))
        row[f"{name} cause"] = "; ".join(map(str, merged_faults(outcomes)))
    row[_SCORE], row[_PARTIAL] = scores(*grade.outcomes.values())
    return row | {f"{name} seconds": each for name, each in times(grade).items()}


def _read(path: str) -> tuple[list[str], list[Row]]:
    columns, *rows = read_csv(path) or [[]]
    columns = _upgraded(path, columns)
    is_whole = len(set(columns)) == len(columns) and all(len(row) == len(columns) for row in rows)
    if columns[:2] != [_NAME, _PASSED] or not is_whole:
        raise ValueError(f"{path} exists and is not as grade writes it, so it is left alone")
    return columns, [dict(zip(columns, row, strict=True)) for row in rows]


def _upgraded(path: str, columns: list[str]) -> list[str]:
    """Today's names for a table's columns. In an earlier table, none of them may be in use."""
    if _PARTIAL in columns and "partial score" not in columns:
        return columns
    for name in _SCORE, _PARTIAL, _LATE, _INPUTS, _SOURCE, _REPORT:
        if name in columns:
            raise ValueError(f"{path} has a column {name} that grade would overwrite: rename it")
    return [_VERSION_2_NAMES.get(name, name) for name in columns]


def _write_text(path: str, lines: Iterable[str]) -> None:
    write_file(path, "".join(f"{visible(line).rstrip()}\n" for line in lines).encode())


def _name_reports(rows: Sequence[Row]) -> None:
    """Give each row that lacks one a name that no other row has, nor the index, in any case."""
    taken = {"index", *(_stem(row[_REPORT]).casefold() for row in rows if row.get(_REPORT))}
    namesakes = Counter(_stem(row[_NAME]).casefold() for row in rows)
    for number, row in enumerate(rows, 1):
        if row.get(_REPORT):
            continue
        stem = _stem(row[_NAME])
        names = [stem] if namesakes[stem.casefold()] == 1 else []
        names += [f"{stem}~{row[_ID]}"] if row.get(_ID, "").isdecimal() else []
        numbered = (f"{stem}~{later}" for later in count(number))
        name = next(each for each in chain(names, numbered) if each.casefold() not in taken)
        taken.add(name.casefold())
        row[_REPORT] = as_text(name)


def _stem(text: str) -> str:
    """A cell's text as the name of a file in the folder, without its ending."""
    name, suffix = re.findall(r"(?s)^(.*?)(~\d{1,20})?\Z", text.removeprefix("'"))[0]
    return f"{re.sub(_UNSAFE, '_', name).lstrip('.')[:60] or '_'}{suffix}"
