"""Grades as a table, a report for each student, and Gradescope's results."""

import json
from collections.abc import Iterable, Sequence
from textwrap import shorten

from life.plumbing import counted, visible

from .. import COURSE_KINDS
from ..outcome import Fault, Outcome, Verdict
from ..page import report_page
from ..phrases import sentence
from ..scores import score_line, scores, shares, verdict_on
from ..views import GRAVEST_FIRST, explained, gravity, ranking, run_label
from .marking import Grade

CAUSE_WIDTH = 130
_SIGNATURE = {"grader": "life"}  # at the start of a results.json, to show that it may be replaced
GRADESCOPE_MARK = f'"extra_data": {json.dumps(_SIGNATURE)}'.encode()


def has_passed(grade: Grade) -> bool:
    """Whether every program did."""
    return all(verdict_on(outcomes) is Verdict.AC for outcomes in grade.outcomes.values())


def times(grade: Grade) -> dict[str, str]:
    """The seconds of each program that was timed, if its cells were right."""
    return {
        COURSE_KINDS[kind]: f"{outcomes[-1].seconds:.2f}" if outcomes[-1].partial else ""
        for kind, outcomes in grade.outcomes.items()
        if not outcomes[-1].cases  # the timed input comes last, and counts for no score
    }


def merged_faults(*programs: Iterable[Outcome]) -> list[Fault]:
    """One fault for each category, the gravest first, with all the causes of that category."""
    faults = [fault for outcomes in programs for each in outcomes for fault in each.faults]
    merged = []
    for category in GRAVEST_FIRST:
        if alike := [fault for fault in faults if fault.category == category]:
            causes = dict.fromkeys(visible(cause) for fault in alike for cause in fault.causes)
            merged.append(alike[0]._replace(causes=list(causes)))
    return merged


def table(grades: Sequence[Grade]) -> list[dict[str, str]]:
    """A row for each student, and one more for each further fault."""
    rows = []
    for grade in grades:
        student = grade.student
        row = {"Student": visible(student.name), "ID": student.id}
        row["Late"] = "late" if student.is_late else ""
        for kind, outcomes in grade.outcomes.items():
            row[COURSE_KINDS[kind]] = verdict_on(outcomes).name
        row["Score"], row["Partial"] = scores(*grade.outcomes.values())
        row |= {f"{name} s": seconds for name, seconds in times(grade).items()}
        row["Cause"], *others = _causes(grade) or [""]
        rows += [row, *(dict.fromkeys(row, "") | {"Cause": cause} for cause in others)]
    return rows


def _causes(grade: Grade) -> list[str]:
    """A line for each fault. It names its programs, unless all that have any fault have this."""
    faults = [
        (COURSE_KINDS[kind], fault)
        for kind, outcomes in grade.outcomes.items()
        for fault in merged_faults(outcomes)
    ]
    programs: dict[str, list[str]] = {}
    for name, fault in sorted(faults, key=lambda each: gravity(each[1])):
        first = fault._replace(causes=fault.causes[:1])
        text = shorten(str(first), CAUSE_WIDTH, placeholder=" ...")
        if others := fault.causes[1:]:
            text += f" (and {counted(len(others), 'other')})"
        programs.setdefault(text, []).append(name)
    faulty = {name for name, _ in faults}
    return [
        text if len(names) == len(faulty) else f"{', '.join(names)}: {text}"
        for text, names in programs.items()
    ]


def common_mistakes(grades: Sequence[Grade]) -> list[str]:
    """Each category and its causes, by the number of students that have them, and the totals."""
    faults = [fault for grade in grades for fault in merged_faults(*grade.outcomes.values())]
    lines = []
    for category in GRAVEST_FIRST:
        alike = [fault for fault in faults if fault.category == category]
        lines += ranking([category, *(f"  {cause}" for cause in each.causes)] for each in alike)
    passed = sum(map(has_passed, grades))
    totals = f"Students: {passed} passed, {len(grades) - passed} failed."
    return ["Most common mistakes, by students:", *lines, totals] if lines else [totals]


def report(grade: Grade) -> list[str]:
    """The lines of a student's text report: all that `judge` would have told them."""
    late = " Handed in late." if grade.student.is_late else ""
    lines = [grade.student.name, score_line(*grade.outcomes.values()) + late]
    for kind, outcomes in grade.outcomes.items():
        lines += ["", f"Life{COURSE_KINDS[kind]}: {verdict_on(outcomes).name}"]
        lines += [f"  {line}" for line in _program_report(outcomes)]
    return lines


def page(grade: Grade, has_secret_inputs: bool) -> bytes:
    """A student's report as a web page."""
    programs = {f"Life{COURSE_KINDS[kind]}": each for kind, each in grade.outcomes.items()}
    late = "Handed in late." if grade.student.is_late else ""
    return report_page(
        grade.student.name,
        programs,
        run_label,
        late,
        log=grade.log,
        has_secret_inputs=has_secret_inputs,
    )


def _program_report(outcomes: Sequence[Outcome]) -> list[str]:
    """A failure is explained only where it first shows."""
    if outcomes[0].verdict in (Verdict.CE, Verdict.NONE):
        return [sentence(str(outcomes[0].faults[0])), *explained(outcomes[0].faults)]
    lines, told = [], set[str]()
    for outcome in outcomes:
        label, remark = run_label(outcome)
        lines.append(f"{label}  {outcome.name}: {remark}".removesuffix(": "))
        news = [fault for fault in outcome.faults if str(fault) not in told]
        told.update(map(str, news))
        lines += [f"      {line}" for line in explained(news)]
    return lines


def for_gradescope(grade: Grade) -> bytes:
    """Gradescope's results.json for a grade, with a test for each program."""
    points = 100 / len(grade.outcomes)
    tests = [
        {
            "name": f"Life{COURSE_KINDS[kind]}: {verdict_on(outcomes).name}",
            "score": round(points * shares(outcomes)[0], 3),
            "max_score": round(points, 3),
            "output": "\n".join(map(visible, _program_report(outcomes))),
            "output_format": "text",
        }
        for kind, outcomes in grade.outcomes.items()
    ]
    score = float(scores(*grade.outcomes.values())[0])
    return json.dumps({"extra_data": _SIGNATURE, "score": score, "tests": tests}).encode()
