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
from .diagnosis.findings import LAYOUT, SPACE, Diagnosis
from .diagnosis.report import faults_in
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
from .outcome import WARNING, Fault, Outcome, Verdict

_FOREIGN = "not a file of Life's"
_TOO_LONG = Fault(
    Verdict.WA, "too long", details=[f"The output is past the limit of {MAX_OUTPUT:,} bytes."]
)


class Checker(NamedTuple):
    """Checks files. Its fields are the user's options."""

    kind: Kind | None = None
    limits: bool = False
    ignore_space: bool = False

    def check(self, files: Files) -> Outcome:
        """Whatever is wrong with the files is in the outcome, never an exception."""
        name = "<stdin>" if files.output == "-" else files.name()
        test = files.input if files.input and files.output == "-" else ""
        try:
            faults = self._examine(files)
        except SkipError as error:
            return Outcome(name, skipped=str(error), test=test)
        except OSError as error:
            why = "a link to nothing" if dangles(error.filename or "") else error.strerror
            faults = [Fault(Verdict.WA, "unreadable", details=[f"{error.filename}: {why}"])]
        # Files with the same misprints are reported together. Other faults are shown for each.
        has_only_misprints = all(fault.category in (LAYOUT, SPACE) for fault in faults)
        likeness = "\n".join(map(str, faults)) if has_only_misprints else ""
        verdict = Verdict.WA if any(f.verdict is Verdict.WA for f in faults) else Verdict.AC
        return Outcome(name, verdict, faults, likeness=likeness, test=test)

    def _examine(self, files: Files) -> list[Fault]:
        if files.link:
            raise SkipError("a link to nothing")
        if not files.input:
            return self._alone(files, _output(files, MAX_OUTPUT))
        # Read the banner now, which may tell the kind, and the rest once the cases give a limit.
        start = _output(files, 500) if files.output != "-" and isfile(files.output or "") else b""
        data = b""
        try:
            data = read_input(files.input, files.piped)
            cases = cases_in(files.input, data, self.kind, files.in_folder, start)
        except ValueError as error:
            return self._without_input(files, data, error)
        breached = breaches(cases, data) if self.limits else []
        faults = [Fault(Verdict.WA, "course limits", details=breached)] if breached else []
        if not files.output:
            return faults
        output = _output(files, min(far_too_long(cases), MAX_OUTPUT))
        if not start and not self.kind:  # a pipe, whose banner is only now known
            cases = cases_in(files.input, data, self.kind, files.in_folder, output)
        if len(output) > MAX_OUTPUT:
            return [*faults, _TOO_LONG]
        return faults + self._faults(diagnose(cases, output))

    def _alone(self, files: Files, output: bytes) -> list[Fault]:
        if not has_frames(output):
            if files.input or has_course_name(files.name()):
                return [Fault(Verdict.WA, "no generations", details=["The output has no frame."])]
            raise SkipError(_FOREIGN)
        if len(output) > MAX_OUTPUT:
            return [_TOO_LONG]
        if files.in_folder and self.kind:
            insist_on(self.kind, kinds_in(output[:10_000_000]))
        try:
            named = kind_in_name(files.input or files.name())
        except ValueError:  # the name has several kinds
            named = None
        return self._faults(diagnose(None, output, kind=self.kind, named=named))

    def _without_input(self, files: Files, data: bytes, error: ValueError) -> list[Fault]:
        """An input that can't be read must not hide its output."""
        output = _output(files, MAX_OUTPUT) if files.output else b""
        if is_older_format(data):
            if not files.output:
                raise SkipError(OLDER_FORMAT)
            remark = f"Skipped {files.input}, {OLDER_FORMAT}."
            return [Fault(Verdict.AC, WARNING, details=[remark]), *self._alone(files, output)]
        named = re.search("(?i)life|conway|fredkin|cell", basename(files.input or ""))
        is_foreign = not named and isinstance(error, FirstCaseError) and not has_frames(output)
        if files.in_folder and is_foreign:
            raise SkipError(_FOREIGN)
        details, faults = [str(error)], []
        if files.output:
            faults = self._alone(files, output)
            details.append(
                f"So the output is checked alone{'' if faults else ', and it is right'}."
            )
        return [Fault(Verdict.WA, "invalid input", details=details), *faults]

    def _faults(self, diagnosis: Diagnosis) -> list[Fault]:
        return faults_in(diagnosis.ignoring_space() if self.ignore_space else diagnosis)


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
    """Read the output, up to `most` bytes and one more, which shows that it is too long."""
    if files.piped is not None and not files.input:
        data = files.piped
    else:  # in UTF-16 the same text takes twice the bytes
        data, _ = read_bytes(files.output or "", min(2 * most, MAX_OUTPUT) + 1)
    return (data if len(data) > MAX_OUTPUT else as_utf8(data))[: most + 1]
