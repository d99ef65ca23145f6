"""A diagnosis in words, within a screenful."""

from collections.abc import Sequence
from itertools import groupby

from life.grading.contrast import contrasted
from life.grading.diagnosis.findings import LAYOUT, SPACE, Cause, Claim, Diagnosis, Slip
from life.grading.diagnosis.mistakes.known import ONLY_POPULATIONS
from life.grading.diagnosis.surroundings import explained

MOST = 3  # slips of a category, or mistakes that explain only some cases, that a report lists
MOST_SENTENCES = 8  # of one inferred rule


def summary(diagnosis: Diagnosis) -> str:
    """The categories in a few words."""
    categories = diagnosis.categories()
    return "white space only" if categories == [SPACE] else ", ".join(categories)


def reasons(diagnosis: Diagnosis) -> list[str]:
    """What the fault comes down to, in words that are the same wherever it is made."""
    found = []
    for cause in filter(Cause.explains, diagnosis.causes):
        found.append(f"wrong {cause.text}" if cause.claim is Claim.WHERE else cause.text)
    if diagnosis.slips and not diagnosis.wrong:
        found.append(diagnosis.symptom())
    found.sort(key=lambda text: text == ONLY_POPULATIONS)  # which says the least
    return list(dict.fromkeys(found))


def report(diagnosis: Diagnosis) -> list[str]:
    """The first fault of each category, and the causes."""
    lines = _faults(diagnosis)
    if diagnosis.wrong and not any(c.explains() or c.cases for c in diagnosis.causes):
        lines.append("No known mistake reproduces this.")
    lines += causes_in_words(diagnosis.causes)
    for category in (LAYOUT, SPACE):
        slips = [slip for slip in diagnosis.slips if slip.category == category]
        for slip in slips[: 1 if diagnosis.wrong else MOST]:
            lines += _slip(slip)
    return lines


def listed(items: Sequence[object], most: int) -> str:
    """Such as "1, 2, 3 and 9 more"."""
    text = ", ".join(map(str, items[:most]))
    return f"{text} and {len(items) - most:,} more" if items[most:] else text


def _faults(diagnosis: Diagnosis) -> list[str]:
    cells = [(case.number, case.cell) for case in diagnosis.wrong if case.cell]
    lines = explained(*cells[0]) if cells else []
    for case in diagnosis.wrong:
        if case.miscount:
            line, generation, expected, found, of_wrong_grid = case.miscount
            place = f"Line {line}, case {case.number}, generation {generation}"
            whose = "the population of the wrong grid" if of_wrong_grid else "the population"
            lines.append(f"{place}: {whose} is {expected}, not {found} as printed.")
            break
    if len(diagnosis.wrong) > 1:
        lines.append(f"Wrong: {_cases([case.number for case in diagnosis.wrong])}.")
    return lines


def causes_in_words(causes: Sequence[Cause]) -> list[str]:
    """Each under the heading that says how much it claims."""
    lines = []
    if partly := [cause for cause in causes if cause.claim is Claim.PARTLY]:
        lines.append("No known mistake reproduces all the wrong cases, but:")
        lines += [f"  {_cases(cause.cases)} exactly: {_sentence(cause)}" for cause in partly[:MOST]]
    others = (cause for cause in causes if cause.claim is not Claim.PARTLY)
    for claim, group in groupby(others, lambda cause: cause.claim):
        sentences = [_sentence(cause) for cause in group]
        if claim is Claim.KNOWN or len(sentences) == 1:
            lines += [f"{claim.value}: {sentence}" for sentence in sentences]
            continue
        lines += [f"{claim.value}:", *(f"  {each}" for each in sentences[:MOST_SENTENCES])]
        if rest := sentences[MOST_SENTENCES:]:
            lines.append(f"  and {len(rest)} more.")
    return lines


def _sentence(cause: Cause) -> str:
    text = cause.text
    if cause.claim is Claim.DOUBT and cause.cases:
        text += f", in {_cases(cause.cases)}"
    elif cause.claim is Claim.KNOWN and cause.cases:
        text += f", in {_cases(cause.cases)} only"
    elif cause.kind and not cause.cases and cause.claim is not Claim.THERE:
        text = f"in Life<{cause.kind.__name__}>, {text}"
    return f"{text} ({cause.support})." if cause.support else f"{text}."


def _slip(slip: Slip) -> list[str]:
    where = f"line {slip.line} and {slip.repeats} more" if slip.repeats else f"line {slip.line}"
    texts = contrasted(*slip.texts) if slip.texts else []
    return [f"{slip.category.capitalize()}, {where}: {slip.message}.", *texts]


def _cases(numbers: Sequence[int]) -> str:
    return f"cases {listed(numbers, 12)}" if len(numbers) > 1 else f"case {numbers[0]}"
