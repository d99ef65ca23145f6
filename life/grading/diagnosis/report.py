"""A diagnosis in words, within a screenful."""

from collections.abc import Sequence

from life.grading.contrast import contrasted
from life.grading.diagnosis.findings import LAYOUT, SPACE, Diagnosis, Slip
from life.grading.diagnosis.surroundings import explained

MOST = 3  # slips of a category, or mistakes that explain only some cases, that a report lists


def summary(diagnosis: Diagnosis) -> str:
    """The categories in a few words."""
    categories = diagnosis.categories()
    return "white space only" if categories == [SPACE] else ", ".join(categories)


def report(diagnosis: Diagnosis) -> list[str]:
    """The first fault of each category, and the known mistakes that fit."""
    lines = _faults(diagnosis) + _causes(diagnosis)
    for category in (LAYOUT, SPACE):
        slips = [slip for slip in diagnosis.slips if slip.category == category]
        lines += _slips(slips[: 1 if diagnosis.wrong else MOST])
    return lines


def _faults(diagnosis: Diagnosis) -> list[str]:
    cells = [(case.number, case.cell) for case in diagnosis.wrong if case.cell]
    lines = explained(*cells[0]) if cells else []
    for case in diagnosis.wrong:
        if case.miscount:
            line, generation, expected, found = case.miscount
            place = f"Line {line}, case {case.number}, generation {generation}"
            lines.append(f"{place}: the population is {expected}, not {found}.")
            break
    if len(diagnosis.wrong) > 1:
        lines.append(f"Wrong: {_cases([case.number for case in diagnosis.wrong])}.")
    return lines


def _causes(diagnosis: Diagnosis) -> list[str]:
    if certain := diagnosis.certain():
        return [f"Known mistake: {name}." for name in certain]
    if some := list(diagnosis.mistakes.items())[:MOST]:
        lines = [f"  {_cases(cases)} exactly: {name}." for name, cases in some]
        return ["No known mistake reproduces all the wrong cases, but:", *lines]
    return ["No known mistake reproduces this."] if diagnosis.wrong else []


def _slips(slips: Sequence[Slip]) -> list[str]:
    lines = []
    for slip in slips:
        where = _and_more(f"line {slip.line}", slip.repeats)
        lines.append(f"{slip.category.capitalize()}, {where}: {slip.message}.")
        if slip.texts and slip is slips[0]:
            lines += contrasted(*slip.texts)
    return lines


def _cases(numbers: Sequence[int]) -> str:
    listed = _and_more(", ".join(map(str, numbers[:12])), len(numbers[12:]))
    return f"cases {listed}" if len(numbers) > 1 else f"case {listed}"


def _and_more(text: str, more: int) -> str:
    return f"{text} and {more} more" if more else text
