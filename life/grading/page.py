"""Faults and outcomes as a web page, for one student or one run of `check` or `judge`."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from life.pages.rendering import rendered
from life.plumbing import decode

from .comparison import Comparison, compared
from .diagnosis.report import maybe_older, pictured, place_in_words
from .limits import write_cases
from .outcome import Fault, Outcome, Verdict
from .phrases import listed, sentence
from .scores import scored, scores
from .views import Label, gravity

MOST_COMPARED = 8  # faults that get boards; any further ones get the text report's picture
INPUT_LINES = 1000  # enough for one largest legal case


class Section(NamedTuple):
    """One fault."""

    fault: Fault
    title: str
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
) -> bytes:
    """A lone program's name may be empty. `command` repeats a fault that has none of its own."""
    sections: list[Section] = []
    for fault, names in _distinct(programs):
        has_room = sum(bool(each.comparison) for each in sections) < MOST_COMPARED
        sections.append(_section(fault, names, has_room))
    failures = [each for each in sections if each.fault.verdict is not Verdict.AC]
    score, note = _score(list(programs.values()))
    page = rendered(
        "report.html",
        title=title,
        score=score,
        remark=f"{note} {remark}",
        gravest=failures[0] if failures else None,
        sections=sections,
        programs=programs,
        label=label,
        command=command,
        log="\n".join(log),
    )
    return page.encode()


def _score(programs: list[Sequence[Outcome]]) -> tuple[str, str]:
    """The score, and how it was reached. Files that were checked pass or fail as a whole."""
    if scored(programs[0]):
        score, partial = scores(*programs)
        note = f"The score is the percentage of right cases. Ignoring layout, it is {partial}."
        return f"Score {score}", note
    statuses = [outcome.status for outcome in programs[0] if not outcome.skipped]
    return f"{statuses.count('passed')} of {len(statuses)} passed", ""


def _distinct(programs: Mapping[str, Sequence[Outcome]]) -> list[tuple[Fault, list[str]]]:
    """Each fault once, the gravest first, with the names of all that have it."""
    found: dict[object, tuple[Fault, list[str]]] = {}
    for program, outcomes in programs.items():
        for outcome in outcomes:
            for fault in outcome.faults:
                # One program's fault repeats on many inputs, but each file's wrong cells are news.
                owner = fault.command or outcome.likeness or outcome.name
                _, names = found.setdefault((str(fault), fault.circumstance, owner), (fault, []))
                names.append(program or outcome.name)
    return sorted(found.values(), key=lambda each: gravity(each[0]))


def _section(fault: Fault, names: list[str], has_room: bool) -> Section:
    place, lines = fault.place, list(fault.details)
    text = decode(fault.input)
    if place and not text:  # of a file that was checked, the first wrong case will do
        text = write_cases([place.case])
    if place and not has_room:
        lines[:0], place = pictured(place), None
    is_indented = groupby(lines, lambda line: line.startswith(" "))
    return Section(
        fault,
        sentence(str(fault)),
        listed(list(dict.fromkeys(names)), 5),
        f"The first wrong square: {place_in_words(place).lower()}. {maybe_older(place)}"
        if place
        else "",
        compared(place) if place else None,
        [(indented, list(run)) for indented, run in is_indented],
        text if text.count("\n") <= INPUT_LINES else None,
    )
