"""Checking one pair, lone input or lone output."""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import basename

from life.cells.handle import Kind
from life.grading.check.files import (
    Files,
    OtherKindError,
    cases_in,
    has_course_name,
    has_frames,
    insist_on,
    kinds_in,
)
from life.grading.diagnosis.diagnose import diagnose
from life.grading.diagnosis.findings import Diagnosis
from life.grading.diagnosis.report import report, summary
from life.grading.inputs.limits import breaches
from life.grading.junit import Outcome
from life.plumbing.text import read_bytes

_FOREIGN = "not a file of Life's"


def check(files: Files, kind: Kind | None, limits: bool) -> Outcome:
    """Whatever is wrong with the files is in the outcome, never an exception."""
    name = "<stdin>" if files.output == "-" else files.name()
    try:
        return _check(name, files, kind, limits)
    except OtherKindError as error:
        return Outcome(name, "skipped", str(error))
    except OSError as error:
        return Outcome(name, "failed", "unreadable", [f"{error.filename}: {error.strerror}"])


def totals(checked: Sequence[tuple[Files, Outcome]]) -> str:
    """The closing summary."""
    counts = Counter((bool(f.input), bool(f.output), outcome.status) for f, outcome in checked)
    groups = {"Pairs": (True, True), "Lone inputs": (True, False), "Lone outputs": (False, True)}
    parts = [
        f"{group}: {counts[*has, 'passed']} passed, {counts[*has, 'failed']} failed."
        for group, has in groups.items()
    ]
    if skipped := sum(outcome.status == "skipped" for _, outcome in checked):
        parts.append(f"Skipped: {skipped}.")
    return " ".join(parts)


def _check(name: str, files: Files, kind: Kind | None, limits: bool) -> Outcome:
    output = read_bytes(files.output)[0] if files.output else b""
    if not files.input:
        if not has_frames(output):
            if has_course_name(name):
                return Outcome(name, "failed", "no generations", ["It holds no frame at all."])
            return Outcome(name, "skipped", _FOREIGN)
        if files.in_folder and kind:
            insist_on(kind, kinds_in(output))
        return _outcome(name, diagnose(None, output, kind), [])
    data = read_bytes(files.input)[0]
    try:
        cases = cases_in(files.input, data, kind, files.in_folder, output)
    except ValueError as error:
        named = re.search("(?i)life|conway|fredkin|cell", basename(files.input))
        if files.in_folder and not named and not has_frames(output) and "case 1:" in str(error):
            return Outcome(name, "skipped", _FOREIGN)
        return Outcome(name, "failed", "invalid input", [str(error)])
    diagnosis = diagnose(cases, output) if files.output else Diagnosis()
    return _outcome(name, diagnosis, breaches(cases, data) if limits else [])


def _outcome(name: str, diagnosis: Diagnosis, beyond_limits: list[str]) -> Outcome:
    faults = [summary(diagnosis)] if diagnosis.categories() else []
    if beyond_limits:
        faults.append("course limits")
    details = report(diagnosis) + beyond_limits
    return Outcome(name, "failed" if faults else "passed", "; ".join(faults), details)
