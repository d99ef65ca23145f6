"""Faults and outcomes as a web page, for one student or one run of `check` or `judge`."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from life.pages.rendering import rendered
from life.plumbing import decode

from .comparison import Comparison, compared
from .diagnosis.findings import CATEGORIES
from .diagnosis.report import pictured, place_in_words
from .limits import write_cases
from .outcome import Fault, Outcome, Verdict
from .phrases import listed, sentence
from .scores import scored, scores
from .views import GRAVEST_FIRST, SHOWN, Label, gravity

MOST_COMPARED = 8  # faults that get boards; any further ones get the text report's picture
MOST_INPUT = 1_000_000  # characters


class Section(NamedTuple):
    """One fault."""

    fault: Fault
    where: str  # the programs, inputs or files that have it
    place: str
    comparison: Comparison | None
    details: list[tuple[bool, list[str]]]  # runs of lines, and whether their layout matters
    input: str | None  # None if it is too long to show


def report_page(
    title: str,
    programs: Mapping[str, Sequence[Outcome]],
    label: Label,
    remark: str = "",
    command: str = "",
    log: Sequence[str] = (),
    has_secret_inputs: bool = False,
) -> bytes:
    """The page for the outcomes of some programs, by their names. A lone one needs no name.

    `command` is the user's own, which stands in where no program was run. Of secret inputs, the
    page shows only those that are as short as the text report's.
    """
    sections: list[Section] = []
    for fault, names in _distinct(programs):
        has_room = sum(bool(each.comparison) for each in sections) < MOST_COMPARED
        sections.append(_section(fault, names, has_room, has_secret_inputs))
    faults = [each.fault for each in sections if each.fault.verdict is not Verdict.AC]
    score, note = _score(list(programs.values()), has_failed=bool(faults))
    page = rendered(
        "report",
        title=title,
        score=score,
        verdict=_verdict(faults),
        cause=sentence(str(faults[0])) if faults else "",
        remark=f"{note} {remark}",
        scores={name: scores(outcomes)[0] for name, outcomes in programs.items() if name},
        sections=sections,
        programs=programs,
        label=label,
        command=command,
        log="\n".join(log),
    )
    return page.encode()


def _verdict(faults: Sequence[Fault]) -> str:
    """The gravest fault's verdict. An invalid input or an unreadable file has only "failed"."""
    if not faults:
        return Verdict.AC.value
    return faults[0].verdict.value if faults[0].category in GRAVEST_FIRST else "failed"


def _score(programs: list[Sequence[Outcome]], has_failed: bool) -> tuple[str, str]:
    """The score, and how it was reached. Files that were checked pass or fail as a whole."""
    if scored(programs[0]):
        score, partial = scores(*programs)
        note = f"The score is the percentage of right cases. Ignoring layout, it is {partial}."
        if has_failed and score == "100":
            note += " A failure after the last case, or on the timed input, costs no case."
        return f"Score {score}", note
    statuses = [outcome.status for outcome in programs[0] if not outcome.skipped]
    return f"{statuses.count('passed')} of {len(statuses)} passed", ""


def _distinct(programs: Mapping[str, Sequence[Outcome]]) -> list[tuple[Fault, list[str]]]:
    """Each fault once, the gravest first, with the names of all that have it."""
    found: dict[object, tuple[Fault, list[str]]] = {}
    for program, outcomes in programs.items():
        for outcome in outcomes:
            for fault in outcome.faults:
                # A program's fault is the same on all its inputs. Files may share a misprint, and
                # programs a failed build, but each file's wrong cells are its own.
                owner = program if fault.command else outcome.likeness or outcome.name
                _, names = found.setdefault((str(fault), fault.circumstance, owner), (fault, []))
                names.append(program or outcome.name)
    return sorted(found.values(), key=lambda each: gravity(each[0]))


def _section(fault: Fault, names: list[str], has_room: bool, is_secret: bool) -> Section:
    place, lines = fault.place, list(fault.details)
    text = decode(fault.input)
    if place and not text:  # of a file that was checked, the first wrong case will do
        text = write_cases([place.case])
    if place and not has_room:
        lines[:0], place = pictured(place), None
    if fault.causes and fault.category not in CATEGORIES:  # the others' details name the causes
        lines.insert(0, sentence("; ".join(fault.causes)))
    is_indented = groupby(lines, lambda line: line.startswith(" "))
    is_too_long = len(text) > MOST_INPUT or (is_secret and text.count("\n") > SHOWN)
    first, *others = dict.fromkeys(names)
    return Section(
        fault,
        f"{first}, and likewise {listed(others, 3)}" if others else first,
        place_in_words(place).lower() if place else "",
        compared(place) if place else None,
        [(indented, list(run)) for indented, run in is_indented],
        None if is_too_long else text,
    )
