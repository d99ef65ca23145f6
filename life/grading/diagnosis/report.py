"""A diagnosis in words, within a screenful."""

from collections.abc import Sequence

from life.grading.contrast import contrasted
from life.grading.diagnosis.findings import LAYOUT, SPACE, Cause, Claim, Diagnosis, Slip
from life.grading.diagnosis.surroundings import explained
from life.grading.outcome import Reason
from life.plumbing.text import listed, sentence

MOST_SLIPS = 3  # of a category
MOST_CAUSES = 12
_ONLY_PARTLY = "No known mistake reproduces all the wrong cases, but:"


def summary(diagnosis: Diagnosis) -> str:
    """The categories in a few words."""
    categories = diagnosis.categories()
    return "white space only" if categories == [SPACE] else ", ".join(categories)


def reasons(diagnosis: Diagnosis) -> list[Reason]:
    """What the faults come down to: a reason or more for each category."""
    found, categories = [], diagnosis.categories()
    for category in categories:
        causes = [
            cause.text
            for cause in filter(Cause.explains, diagnosis.causes)
            if (cause.category or categories[0]) == category
        ]
        slips = [slip.sort or slip.message for slip in diagnosis.slips if slip.category == category]
        found += [Reason(category, text) for text in dict.fromkeys(causes or slips[:1] or [""])]
    return found


def report(diagnosis: Diagnosis) -> list[str]:
    """The first fault of each category, and the causes."""
    lines = _faults(diagnosis)
    if diagnosis.wrong and not any(c.explains() or c.cases for c in diagnosis.causes):
        lines.append("No known mistake reproduces this.")
    lines += causes_in_words(diagnosis.causes)
    for category in (LAYOUT, SPACE):
        slips = [slip for slip in diagnosis.slips if slip.category == category]
        for slip in slips[: 1 if diagnosis.wrong else MOST_SLIPS]:
            lines += _slip(slip)
    return lines


def _faults(diagnosis: Diagnosis) -> list[str]:
    cells = [(case, case.cell) for case in diagnosis.wrong if case.cell]
    lines = explained(*cells[0]) if cells else []
    lines += [case.miscount for case in diagnosis.wrong if case.miscount][:1]
    if len(diagnosis.wrong) > 1:
        lines.append(f"Wrong: {_cases([case.number for case in diagnosis.wrong])}.")
    return lines


def causes_in_words(causes: Sequence[Cause]) -> list[str]:
    """Each under the heading that says how much it claims."""
    lines = []
    for cause in causes[:MOST_CAUSES]:
        if cause.claim is Claim.PARTLY:
            if _ONLY_PARTLY not in lines:
                lines.append(_ONLY_PARTLY)
            lines.append(f"  {_cases(cause.cases)} exactly: {cause.text}.")
        else:
            lines.append(sentence(cause.claim.value + _in_full(cause)))
    return [*lines, f"  and {len(causes) - MOST_CAUSES} more."] if causes[MOST_CAUSES:] else lines


def _in_full(cause: Cause) -> str:
    text = cause.text
    if cause.kinds and cause.claim is not Claim.THERE:
        text = f"in {' and '.join(f'Life<{kind.__name__}>' for kind in cause.kinds)}, {text}"
    if any(cause.cases):
        text += f", in {_cases(cause.cases)}{'' if cause.claim is Claim.DOUBT else ' only'}"
    if cause.support:
        text += f" ({cause.support})"
    return f"{text}. {cause.remark}" if cause.remark else text


def _slip(slip: Slip) -> list[str]:
    where = f"line {slip.line} and {slip.repeats} more" if slip.repeats else f"line {slip.line}"
    texts = contrasted(*slip.texts) if slip.texts else []
    return [f"{slip.category.capitalize()}, {where}: {slip.message}.", *texts]


def _cases(numbers: Sequence[int | None]) -> str:
    return f"case{'s' if numbers[1:] else ''} {listed(sorted(filter(None, numbers)), 12)}"
