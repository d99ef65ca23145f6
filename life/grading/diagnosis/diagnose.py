"""Comparing an output with the rules."""

from collections.abc import Iterable, Iterator, Sequence

from life.cells.handle import Kind
from life.course.case import Case
from life.course.runner import Runner
from life.grading.diagnosis import layout, matching
from life.grading.diagnosis.comparing import comparable, compare
from life.grading.diagnosis.findings import LAYOUT, Diagnosis, Slip
from life.grading.diagnosis.mistakes.imitations import Evidence
from life.grading.diagnosis.mistakes.known import recognized
from life.grading.diagnosis.printout import Printout, Section, read_printout
from life.grading.diagnosis.replay import Shown
from life.kinds.alphabet import alphabet_of

Pair = tuple[int, Case | None, Section]  # a case's number, its input and its output


def is_right(cases: Sequence[Case], output: bytes) -> bool:
    """Whether an output is the solver's, byte for byte."""
    at = 0
    for piece in Runner(cases).transcript():
        if not output.startswith(piece, at):
            return False
        at += len(piece)
    return at == len(output)


def diagnose(cases: Sequence[Case] | None, output: bytes, kind: Kind | None = None) -> Diagnosis:
    """Check an output against its input or, if there is none, against its own first frames."""
    if cases is not None and is_right(cases, output):
        return Diagnosis()
    if cases and not output:
        return Diagnosis([Slip(LAYOUT, 1, "nothing was printed")])
    kinds = {case.kind for case in cases or ()} | ({kind} if kind else set())
    printout = read_printout(output, "o" + "".join(alphabet_of(each).symbols for each in kinds))
    slips = list(layout.around_sections(printout))
    wrong, evidence = [], []
    for pair in _alone(printout, kind) if cases is None else _paired(cases, printout):
        if isinstance(pair, Slip):
            slips.append(pair)
            continue
        number, case, section = pair
        slips += layout.in_section(number, case, section, alone=cases is None)
        frames = comparable(case, section) if case else []
        if case and (fault := compare(number, case, frames)):
            wrong.append(fault)
            shown = [Shown(frame.rows, frame.population) for frame in frames]
            generations = [frame.generation for frame in frames]
            evidence.append(Evidence(number, case, generations, shown, section.kind))
    diagnosis = Diagnosis(_merged(slips), wrong, recognized(evidence))
    if cases is not None and not diagnosis.categories():  # as when a cell's symbol is a space
        return Diagnosis([Slip(LAYOUT, 1, "the output differs from the solver's")])
    return diagnosis


def _alone(printout: Printout, kind: Kind | None) -> Iterator[Pair | Slip]:
    for number, section in enumerate(printout.sections, 1):
        try:
            yield number, matching.case_shown(section, kind), section
        except matching.NoCaseError as error:
            yield Slip(LAYOUT, section.line, f"case {number} {error}")
            yield number, None, section


def _paired(cases: Sequence[Case], printout: Printout) -> Iterator[Pair | Slip]:
    sections = matching.rejoined(printout.sections, len(cases))
    lines = [*(section.line for section in sections), printout.length + 1]
    taken = 0
    for number, case, section in matching.aligned(cases, sections):
        if not section:
            yield Slip(LAYOUT, lines[taken], f"case {number} is missing")
            continue
        taken += 1
        if case:
            yield number, case, matching.renumbered(case, section)
        else:
            yield Slip(LAYOUT, section.line, "a case begins that the input doesn't have")


def _merged(slips: Iterable[Slip]) -> list[Slip]:
    """The earliest slip with each gist, and how often it comes again."""
    alike: dict[str, list[Slip]] = {}
    for slip in sorted(slips, key=lambda slip: slip.line):
        alike.setdefault(slip.gist(), []).append(slip)
    return [first._replace(repeats=len(later)) for first, *later in alike.values()]
