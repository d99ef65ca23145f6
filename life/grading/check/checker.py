"""Checking one pair, lone input or lone output."""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import basename, exists, isfile, islink
from typing import NamedTuple

from life.cells.handle import Kind
from life.course.case import Case
from life.grading.check import contents
from life.grading.check.contents import OLDER_FORMAT, SkipError
from life.grading.check.files import Files
from life.grading.diagnosis.diagnose import diagnose
from life.grading.diagnosis.findings import Diagnosis
from life.grading.diagnosis.report import reasons, report, summary
from life.grading.inputs.answer import MAX_OUTPUT, far_too_long, start_worth_reading
from life.grading.inputs.limits import breaches
from life.grading.outcome import Outcome
from life.plumbing.text import read_bytes

_FOREIGN = "not a file of Life's"


class Fault(NamedTuple):
    """Something wrong that is no part of a diagnosis."""

    category: str
    details: Sequence[str]


_TOO_LONG = Fault("too long", [f"The output is past the limit of {MAX_OUTPUT:,} bytes."])
_NOTHING = Diagnosis()


class Checker(NamedTuple):
    """The user's choices."""

    kind: Kind | None = None
    limits: bool = False
    ignore_space: bool = False

    def check(self, files: Files) -> Outcome:
        """Whatever is wrong with the files is in the outcome, never an exception."""
        name = "<stdin>" if files.output == "-" else files.name()
        try:
            outcome = self._outcome(name, *self._examine(files))
        except SkipError as error:
            outcome = Outcome(name, "skipped", str(error))
        except OSError as error:
            why = "a link to nothing" if _dangles(error.filename) else error.strerror
            outcome = self._outcome(name, [Fault("unreadable", [f"{error.filename}: {why}"])])
        return outcome._replace(test=files.input or "") if files.output == "-" else outcome

    def _examine(self, files: Files) -> tuple[list[Fault], Diagnosis, str]:
        """The faults of the input, those of the output, and a remark."""
        if files.link:
            raise SkipError("a link to nothing")
        if not files.input:
            return *self._alone(files, _output(files, MAX_OUTPUT)), ""
        # The banner may have to tell the kind, but only the cases tell how much is worth reading.
        start = _output(files, 500) if files.output != "-" and isfile(files.output or "") else b""
        data = b""
        try:
            data = contents.read_input(files.input, files.piped)
            cases = contents.cases_in(files.input, data, self.kind, files.in_folder, start)
        except ValueError as error:
            return self._without_input(files, data, error)
        breached = breaches(cases, data) if self.limits else []
        faults = [Fault("course limits", breached)] if breached else []
        if not files.output:
            return faults, _NOTHING, ""
        most = far_too_long(cases)
        output = _output(files, min(most, MAX_OUTPUT))
        if not start and not self.kind:  # a pipe, whose banner is only now known
            cases = contents.cases_in(files.input, data, self.kind, files.in_folder, output)
        return *self._against(cases, output, most, faults), ""

    def _against(
        self, cases: list[Case], output: bytes, most: int, faults: list[Fault]
    ) -> tuple[list[Fault], Diagnosis]:
        if len(output) > MAX_OUTPUT:
            return [*faults, _TOO_LONG], _NOTHING
        if len(output) > most:
            return faults, diagnose(cases, start_worth_reading(cases, output), cut=True)
        return faults, diagnose(cases, output)

    def _alone(self, files: Files, output: bytes) -> tuple[list[Fault], Diagnosis]:
        if not contents.has_frames(output):
            if files.input or contents.has_course_name(files.name()):
                return [Fault("no generations", ["The output holds no frame at all."])], _NOTHING
            raise SkipError(_FOREIGN)
        if len(output) > MAX_OUTPUT:
            return [_TOO_LONG], _NOTHING
        if files.in_folder and self.kind:
            contents.insist_on(self.kind, contents.kinds_in(output[:10_000_000]))
        named = contents.kind_suggested_by(files.input or files.name())
        return [], diagnose(None, output, kind=self.kind, named=named)

    def _without_input(
        self, files: Files, data: bytes, error: ValueError
    ) -> tuple[list[Fault], Diagnosis, str]:
        """An input that can't be read must not hide its output."""
        output = _output(files, MAX_OUTPUT) if files.output else b""
        if contents.is_older_format(data):
            if not files.output:
                raise SkipError(OLDER_FORMAT)
            return *self._alone(files, output), f"Skipped {files.input}, {OLDER_FORMAT}."
        named = re.search("(?i)life|conway|fredkin|cell", basename(files.input or ""))
        is_foreign = not named and "case 1:" in str(error) and not contents.has_frames(output)
        if files.in_folder and is_foreign:
            raise SkipError(_FOREIGN)
        invalid = Fault("invalid input", [str(error)])
        if not files.output:
            return [invalid], _NOTHING, ""
        faults, diagnosis = self._alone(files, output)
        is_right = not faults and not self._counted(diagnosis).categories()
        remark = f"So the output is checked alone{', and it is right' if is_right else ''}."
        return [invalid._replace(details=[str(error), remark]), *faults], diagnosis, ""

    def _counted(self, diagnosis: Diagnosis) -> Diagnosis:
        return diagnosis.ignoring_space() if self.ignore_space else diagnosis

    def _outcome(
        self, name: str, faults: list[Fault], diagnosis: Diagnosis = _NOTHING, remark: str = ""
    ) -> Outcome:
        diagnosis = self._counted(diagnosis)
        categories = [fault.category for fault in faults]
        words = [summary(diagnosis), *categories] if diagnosis.categories() else categories
        details = [remark] if remark else []
        details += [line for fault in faults for line in fault.details] + report(diagnosis)
        # A wrong cell or a bad input is news in each file. The same slips are not.
        is_news = faults or diagnosis.wrong
        return Outcome(
            name,
            "failed" if words else "passed",
            "; ".join(words),
            details,
            diagnosis.categories() + categories,
            reasons(diagnosis),
            likeness="" if is_news else "\n".join(sorted(slip.gist() for slip in diagnosis.slips)),
        )


def totals(checked: Sequence[tuple[Files, Outcome]]) -> str:
    """The closing line."""
    counts = Counter((bool(f.input), bool(f.output), outcome.status) for f, outcome in checked)
    groups = {"Pairs": (True, True), "Lone inputs": (True, False), "Lone outputs": (False, True)}
    parts = [
        f"{group}: {counts[*has, 'passed']} passed, {counts[*has, 'failed']} failed."
        for group, has in groups.items()
    ]
    if skipped := sum(outcome.status == "skipped" for _, outcome in checked):
        parts.append(f"Skipped: {skipped}.")
    return " ".join(parts)


def _output(files: Files, most: int) -> bytes:
    """Up to one byte more than `most`, which shows that there is more."""
    if files.piped is not None and not files.input:
        return files.piped
    return read_bytes(files.output or "", most + 1)[0]


def _dangles(path: str | None) -> bool:
    return bool(path and islink(path) and not exists(path))
