"""A diagnosis as faults, each of which is worded within a screenful."""

from collections.abc import Sequence
from itertools import zip_longest

from life.space import Box

from ..outcome import Fault, Verdict, WrongCell
from ..phrases import contrasted, cropping, listed, sentence
from .findings import CELLS, POPULATIONS, Cause, Claim, Diagnosis, Misprint, shown, timeline_for
from .rule import Closeup

MOST_MISPRINTS = 3  # of a category
MOST_CAUSES = 12
_ONLY_PARTLY = "No known mistake reproduces all the wrong cases, but:"

REACH = 2  # squares shown on each side of the wrong one


def faults_in(diagnosis: Diagnosis) -> list[Fault]:
    """One fault for each category, the gravest first."""
    return [_fault(diagnosis, category) for category in diagnosis.categories()]


def _fault(diagnosis: Diagnosis, category: str) -> Fault:
    """Where a category is first wrong, and why."""
    wrong, gravest = diagnosis.wrong, diagnosis.categories()[0]
    causes = [cause for cause in diagnosis.causes if (cause.category or gravest) == category]
    misprints = [misprint for misprint in diagnosis.misprints if misprint.category == category]
    del misprints[1 if wrong else MOST_MISPRINTS :]
    details, place = [], None
    if category == CELLS:
        place = next(each.cell for each in wrong if each.cell)
    if category == POPULATIONS:
        details.append(next(each.miscount for each in wrong if each.miscount))
    if category == gravest and len(wrong) > 1:
        details.append(f"Wrong: {_cases([each.number for each in wrong])}.")
    details += causes_in_words(causes)
    for misprint in misprints:
        details += _misprint(misprint)
    texts = [cause.text for cause in causes if cause.explains()]
    texts = texts or [misprint.gist() for misprint in misprints]
    return Fault(Verdict.WA, category, list(dict.fromkeys(texts)), details, place)


def causes_in_words(causes: Sequence[Cause]) -> list[str]:
    """A line for each cause, which starts with the heading that says how much it claims."""
    lines = []
    for cause in causes[:MOST_CAUSES]:
        if cause.claim is Claim.PARTLY:
            if _ONLY_PARTLY not in lines:
                lines.append(_ONLY_PARTLY)
            lines.append(f"  {_cases(cause.cases)} {cause.claim.value}{cause.text}.")
        else:
            lines.append(sentence(cause.claim.value + _in_full(cause)))
    return [*lines, f"  and {len(causes) - MOST_CAUSES} more."] if causes[MOST_CAUSES:] else lines


def _in_full(cause: Cause) -> str:
    text = cause.text
    where = "in " + " and ".join(f"Life<{kind.__name__}>" for kind in cause.kinds)
    if cause.kinds and cause.claim is not Claim.THERE and where not in text:
        text = f"{where}, {text}"
    if any(cause.cases):
        text += f", in {_cases(cause.cases)}{'' if cause.claim is Claim.DOUBT else ' only'}"
    if cause.support:
        text += f" ({cause.support})"
    return f"{text}. {cause.remark}" if cause.remark else text


def _misprint(misprint: Misprint) -> list[str]:
    where = f"line {misprint.line}"
    if misprint.repeats:
        where += f" and {misprint.repeats} more"
    texts = contrasted(*misprint.texts) if misprint.texts else []
    return [f"{misprint.category.capitalize()}, {where}: {misprint.message}.", *texts]


def _cases(numbers: Sequence[int | None]) -> str:
    return f"case{'s' if numbers[1:] else ''} {listed(sorted(filter(None, numbers)), 12)}"


def pictured(wrong: WrongCell) -> list[str]:
    """Lines that show a wrong cell among its neighbors, and the rule for it."""
    case, _, _, generation, row, column, printed = wrong
    whole = Box(0, 0, case.rows, case.columns)
    box = Box(row, column, 1, 1).padded(REACH) & whole
    timeline, found = timeline_for(case), printed[generation]
    grids: dict[str, Sequence[str]] = {}
    rule = "Generation 0 is the board of the input."
    if generation:
        timeline.advance(generation - 1)
        grids[f"generation {generation - 1}"] = shown(timeline).rows
        rule = f"Rule: {Closeup(timeline.board, box).rule((row, column))}."
        timeline.advance(1)
    grids |= {"expected": shown(timeline).rows, "found": found}
    symbols = f"expected {grids['expected'][row][column]!r}, found {found[row][column]!r}"
    notes = filter(None, [cropping(box, whole), rule, _maybe_older(wrong)])
    return [f"{place_in_words(wrong)}: {symbols}.", *_side_by_side(grids, row, column), *notes]


def place_in_words(wrong: WrongCell) -> str:
    """Where it is in the output, and on the board."""
    _, number, line, generation, row, column, _ = wrong
    return f"Line {line}, case {number}, generation {generation}, row {row}, column {column}"


def _maybe_older(wrong: WrongCell) -> str:
    """A sentence, if the generation before the wrong one was not printed."""
    earlier = [generation for generation in wrong.printed if generation < wrong.generation]
    if earlier and earlier[-1] < wrong.generation - 1:
        return f"The fault may be older: the frame printed before is generation {earlier[-1]}."
    return ""


def _side_by_side(grids: dict[str, Sequence[str]], row: int, column: int) -> list[str]:
    rows = range(max(0, row - REACH), row + REACH + 1)
    left = max(0, column - REACH)

    def line(text: str, y: int) -> str:
        # A control character or a stray byte would push the picture out of line.
        symbols = [each if each.isprintable() else "?" for each in text[left : column + REACH + 1]]
        cells, at = f" {' '.join(symbols)} ", 2 * (column - left)
        return f"{cells[:at]}[{cells[at + 1]}]{cells[at + 3 :]}" if y == row else cells

    panels = [
        [f" {title}", *(line(grid[y], y) for y in rows if y < len(grid))]
        for title, grid in grids.items()
    ]
    lines = zip_longest(*panels, fillvalue="")
    return [" " + "".join(part.ljust(20) for part in parts).rstrip() for parts in lines]
