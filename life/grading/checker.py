"""Checking one pair, lone input or lone output."""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import basename, isfile
from typing import NamedTuple

from life.cells import Kind
from life.course.reading import kind_in_name
from life.course.scanner import FirstCaseError
from life.plumbing import as_utf8, read_bytes

from .diagnosis.diagnose import diagnose
from .diagnosis.findings import Diagnosis
from .diagnosis.report import reasons, report, summary
from .files import (
    OLDER_FORMAT,
    Files,
    SkipError,
    cases_in,
    dangles,
    has_course_name,
    has_frames,
    insist_on,
    is_older_format,
    kinds_in,
    read_input,
)
from .limits import MAX_OUTPUT, breaches, far_too_long
from .outcome import Outcome

_FOREIGN = "not a file of Life's"


class OlderFormatError(Exception):
    """A lone input is in the course's older format."""


class Fault(NamedTuple):
    """Something wrong that is no part of a diagnosis."""

    category: str
    details: Sequence[str]


class Examined(NamedTuple):
    """The faults of some files, the diagnosis of their output, and a remark."""

    faults: list[Fault]
    diagnosis: Diagnosis = Diagnosis()
    remark: str = ""


_TOO_LONG = Fault("too long", [f"The output is past the limit of {MAX_OUTPUT:,} bytes."])


class Checker(NamedTuple):
    """The user's choices."""

    kind: Kind | None = None
    limits: bool = False
    ignore_space: bool = False

    def check(self, files: Files) -> Outcome:
        """Whatever is wrong with the files is in the outcome, never an exception."""
        name = "<stdin>" if files.output == "-" else files.name()
        try:
            outcome = self._outcome(name, self._examine(files))
        except OlderFormatError:
            outcome = Outcome(name, "skipped", OLDER_FORMAT, is_older=True)
        except SkipError as error:
            outcome = Outcome(name, "skipped", str(error))
        except OSError as error:
            why = "a link to nothing" if dangles(error.filename or "") else error.strerror
            fault = Fault("unreadable", [f"{error.filename}: {why}"])
            outcome = self._outcome(name, Examined([fault]))
        return outcome._replace(test=files.input or "") if files.output == "-" else outcome

    def _examine(self, files: Files) -> Examined:
        if files.link:
            raise SkipError("a link to nothing")
        if not files.input:
            return self._alone(files, _output(files, MAX_OUTPUT))
        # The banner may have to tell the kind, but only the cases tell how much is worth reading.
        start = _output(files, 500) if files.output != "-" and isfile(files.output or "") else b""
        data = b""
        try:
            data = read_input(files.input, files.piped)
            cases = cases_in(files.input, data, self.kind, files.in_folder, start)
        except ValueError as error:
            return self._without_input(files, data, error)
        breached = breaches(cases, data) if self.limits else []
        faults = [Fault("course limits", breached)] if breached else []
        if not files.output:
            return Examined(faults)
        output = _output(files, min(far_too_long(cases), MAX_OUTPUT))
        if not start and not self.kind:  # a pipe, whose banner is only now known
            cases = cases_in(files.input, data, self.kind, files.in_folder, output)
        if len(output) > MAX_OUTPUT:
            return Examined([*faults, _TOO_LONG])
        return Examined(faults, diagnose(cases, output))

    def _alone(self, files: Files, output: bytes) -> Examined:
        if not has_frames(output):
            if files.input or has_course_name(files.name()):
                return Examined([Fault("no generations", ["The output holds no frame at all."])])
            raise SkipError(_FOREIGN)
        if len(output) > MAX_OUTPUT:
            return Examined([_TOO_LONG])
        if files.in_folder and self.kind:
            insist_on(self.kind, kinds_in(output[:10_000_000]))
        try:
            named = kind_in_name(files.input or files.name())
        except ValueError:  # the name has several kinds
            named = None
        return Examined([], diagnose(None, output, kind=self.kind, named=named))

    def _without_input(self, files: Files, data: bytes, error: ValueError) -> Examined:
        """An input that can't be read must not hide its output."""
        output = _output(files, MAX_OUTPUT) if files.output else b""
        if is_older_format(data):
            if not files.output:
                raise OlderFormatError
            return self._alone(files, output)._replace(
                remark=f"Skipped {files.input}, {OLDER_FORMAT}."
            )
        named = re.search("(?i)life|conway|fredkin|cell", basename(files.input or ""))
        is_foreign = not named and isinstance(error, FirstCaseError) and not has_frames(output)
        if files.in_folder and is_foreign:
            raise SkipError(_FOREIGN)
        invalid = Fault("invalid input", [str(error)])
        if not files.output:
            return Examined([invalid])
        faults, diagnosis, _ = self._alone(files, output)
        is_right = not faults and not self._counted(diagnosis).categories()
        remark = f"So the output is checked alone{', and it is right' if is_right else ''}."
        return Examined([invalid._replace(details=[str(error), remark]), *faults], diagnosis)

    def _counted(self, diagnosis: Diagnosis) -> Diagnosis:
        return diagnosis.ignoring_space() if self.ignore_space else diagnosis

    def _outcome(self, name: str, examined: Examined) -> Outcome:
        faults, diagnosis, remark = examined
        diagnosis = self._counted(diagnosis)
        categories = [fault.category for fault in faults]
        words = [summary(diagnosis), *categories] if diagnosis.categories() else categories
        details = [remark] if remark else []
        details += [line for fault in faults for line in fault.details] + report(diagnosis)
        # A wrong cell or a bad input is news in each file. The same slips are not.
        slips = [] if faults or diagnosis.wrong else diagnosis.slips
        gists = sorted(str(slip.gist()) for slip in slips)
        return Outcome(
            name,
            "failed" if words else "passed",
            "; ".join(words),
            details,
            diagnosis.categories() + categories,
            reasons(diagnosis),
            likeness="\n".join(gists),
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
        data = files.piped
    else:  # in UTF-16 the same text takes twice the bytes
        data, _ = read_bytes(files.output or "", min(2 * most, MAX_OUTPUT) + 1)
    return (data if len(data) > MAX_OUTPUT else as_utf8(data))[: most + 1]
