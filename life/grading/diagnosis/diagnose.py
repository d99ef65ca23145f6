"""Comparing an output with the rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

from life.cells import Kind
from life.course import Case
from life.course.runner import Runner
from life.kinds import alphabet_of

from ..limits import far_too_long, start_worth_reading
from . import matching
from .causes.explaining import causes_of
from .comparing import around_sections, comparable, compare, in_section
from .findings import LAYOUT, Diagnosis, Misprint
from .printout import Frame, Section, read_printout

MAX_LINES = 5_000_000  # each may take 250 bytes to hold


def diagnose(cases: Sequence[Case] | None, output: bytes, **how: Any) -> Diagnosis:
    """What `examine` finds, and its causes."""
    found = examine(cases, output, **how)
    return found._replace(causes=causes_of(found.evidence)) if found.wrong else found


def examine(
    cases: Sequence[Case] | None,
    output: bytes,
    kind: Kind | None = None,
    named: Kind | None = None,
) -> Diagnosis:
    """Check an output against its input or, if there is none, against its own first frames.

    A case without a banner is then of the user's `kind`, or of the one `named` by the file.
    Of an output that is far too long for its input, only the start is read.
    """
    if cases is not None and _is_right(cases, output):
        return Diagnosis()
    if cut := cases is not None and len(output) > far_too_long(cases):
        output = start_worth_reading(cases or [], output)
    if cases and not output:
        return Diagnosis([Misprint(LAYOUT, 1, "nothing was printed")])
    if output.count(b"\n") + output.count(b"\r") - output.count(b"\r\n") > MAX_LINES:
        return Diagnosis(
            [Misprint(LAYOUT, 1, f"the output is past the limit of {MAX_LINES:,} lines")]
        )
    kinds = {case.kind for case in cases or ()} | ({kind} if kind else set())
    # Without an input, a banner may yet name Brian's Brain, whose dying cells print 'o'.
    printout = read_printout(output, "o" + "".join(alphabet_of(each).symbols for each in kinds))
    if cases is None:
        printed, misprints = matching.alone(printout, kind, named)
    else:
        printed, misprints = matching.paired(cases, printout)
    compared = _compared(printed, alone=cases is None)
    found = (misprint for each in printed for misprint in in_section(*each, alone=cases is None))
    every: Iterable[Misprint] = chain(misprints, compared.misprints, found)
    if cut:  # what seems to be missing from the last frame on may be in the rest
        headings = [frame.heading.number for each in printed for frame in each.section.frames]
        end = max(headings, default=0)
        too_long = Misprint(
            LAYOUT, 1, "the output is far longer than the answer; the rest is unread"
        )
        every = chain([too_long], (misprint for misprint in every if misprint.line < end))
    diagnosis = compared._replace(misprints=_merged(chain(around_sections(printout), every)))
    if cases is not None and not diagnosis.categories():  # as when a cell's symbol is a space
        return Diagnosis([Misprint(LAYOUT, 1, "the output differs from the solver's")])
    return diagnosis


def _is_right(cases: Sequence[Case], output: bytes) -> bool:
    if output.endswith(b"\n\n"):  # a final blank line is always wrong, so don't solve the cases
        return False
    at = 0
    for piece in Runner(cases).transcript():
        if not output.startswith(piece, at):
            return False
        at += len(piece)
    return at == len(output)


def _compared(printed: Sequence[matching.Printed], alone: bool) -> Diagnosis:
    """Compare each case. Right boards under wrong generation numbers count as a misprint."""
    results = {}
    misprints: list[Misprint] = []
    doubtful: dict[Kind, dict[int, tuple[Case, Section]]] = {}
    for number, case, section in printed:
        if not case:
            continue
        results[number] = compare(number, case, comparable(case, section), section.kind)
        if results[number].cell or (alone and any(_out_of_order(number, section))):
            doubtful.setdefault(case.kind, {})[number] = case, section
    for group in doubtful.values():
        dated = matching.redated(list(group.values()))
        for index, (number, (case, section)) in enumerate(group.items()):
            if dated:
                results[number] = compare(number, case, dated[index], section.kind)
                misprints += _misdated(number, section, dated[index])
            elif alone:
                misprints += _out_of_order(number, section)
    return Diagnosis(misprints, list(results.values()))


def _misdated(number: int, section: Section, frames: Sequence[Frame]) -> Iterator[Misprint]:
    for old, new in zip(section.frames, frames, strict=True):
        if old.generation != new.generation:
            message = f"in case {number}, under the number {old.number}, "
            message += f"this frame is generation {new.generation}"
            yield Misprint(
                LAYOUT, old.heading.number, message, sort="a frame of another generation"
            )


def _out_of_order(number: int, section: Section) -> Iterator[Misprint]:
    for before, frame in pairwise(section.frames):
        if frame.number < before.number:
            message = f"in case {number}, generation {frame.number} follows {before.number}"
            yield Misprint(LAYOUT, frame.heading.number, message, sort="frames out of order")


def _merged(misprints: Iterable[Misprint]) -> list[Misprint]:
    """The earliest misprint with each gist, and how often it comes again."""
    first: dict[tuple[str, str], Misprint] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for misprint in misprints:
        gist = misprint.category, misprint.gist()
        counts[gist] += 1 + misprint.repeats
        if misprint.line < first.setdefault(gist, misprint).line:
            first[gist] = misprint
    merged = (misprint._replace(repeats=counts[gist] - 1) for gist, misprint in first.items())
    return sorted(merged, key=lambda misprint: misprint.line)
