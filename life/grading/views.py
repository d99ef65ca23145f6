"""Faults and outcomes as text, and as JUnit XML."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from xml.etree import ElementTree

from life.plumbing import decode, visible

from .diagnosis.findings import CATEGORIES, SPACE
from .diagnosis.report import pictured
from .judge.execution import MEGABYTE
from .outcome import WARNING, Fault, Outcome, Verdict
from .phrases import sentence

MOST = 20  # causes that a summary counts
SHOWN = 40  # lines of an input
GRAVEST_FIRST = [*(verdict.value for verdict in reversed(Verdict)), *CATEGORIES, WARNING]

Label = Callable[[Outcome], tuple[str, str]]  # what goes before an outcome's name, and after it


def file_label(outcome: Outcome) -> tuple[str, str]:
    """The words before and after the name of a file that was checked."""
    label = {"passed": "ok  ", "failed": "FAIL", "skipped": "skip"}[outcome.status]
    return label, outcome.skipped or summary(outcome.faults)


def run_label(outcome: Outcome) -> tuple[str, str]:
    """The words before and after the name of an input that a program was run on."""
    if outcome.skipped:
        return "skip", outcome.skipped
    if outcome.verdict in (Verdict.CE, Verdict.NONE):
        return outcome.verdict.name, "not run"
    usage = f"{outcome.seconds:5.2f} s {outcome.memory / MEGABYTE:4.0f} MB"
    return f"{outcome.verdict.name:3} {usage}", ""


def gravity(fault: Fault) -> int:
    """Sorts the gravest faults first. Those of a file that can't be checked lead."""
    return GRAVEST_FIRST.index(fault.category) if fault.category in GRAVEST_FIRST else -1


def summary(faults: Sequence[Fault]) -> str:
    """The categories that fail, in a few words."""
    categories = [fault.category for fault in faults if fault.verdict is not Verdict.AC]
    return "white space only" if categories == [SPACE] else ", ".join(dict.fromkeys(categories))


def explained(faults: Sequence[Fault]) -> list[str]:
    """The report on some faults. Those that one input shows come together, after that input."""
    lines = []
    for _, group in groupby(faults, lambda fault: (fault.circumstance, fault.input)):
        together = list(group)
        if together[0].command:
            lines += _introduction(together)
        for fault in together:
            lines += [*(pictured(fault.place) if fault.place else []), *fault.details]
    return lines


def _introduction(faults: Sequence[Fault]) -> list[str]:
    """What went wrong in a run, and how to repeat that."""
    first = faults[0]
    if first.category in CATEGORIES:
        lines = [sentence(summary(faults))]
    else:
        lines = [sentence(str(first) if first.category == WARNING else first.causes[0])]
    if first.circumstance:
        lines.insert(0, sentence(first.circumstance))
    text = decode(first.input).splitlines()
    if len(text) > SHOWN:
        size = f"The input has {len(text):,} lines, which judge --save writes."
        return [*lines, size, f"To repeat it, run {first.command} on that input."]
    advice = f"To repeat it, run {first.command} on this input:"
    return [*lines, advice, *(f"    {line}".rstrip() for line in text)]


def ranking(groups: Iterable[Iterable[str]]) -> list[str]:
    """A line for each of the commonest texts, with the number of groups that have it."""
    counts = Counter(text for group in groups for text in dict.fromkeys(group))
    lines = [f"{count:5,}  {visible(text)}" for text, count in counts.most_common(MOST)]
    return [*lines, f"       and {len(counts) - MOST} more"] if len(counts) > MOST else lines


def junit(suite: str, group: str, outcomes: Sequence[Outcome], label: Label) -> bytes:
    """One suite with a test for each outcome.

    GitLab keeps only the first test of a name, and compares names between branches. So a name holds
    no seed, and begins with the `group` that tells this run from others on the same files.
    """
    statuses = [outcome.status for outcome in outcomes]
    root = ElementTree.Element("testsuites")
    tests = ElementTree.SubElement(
        root,
        "testsuite",
        name=suite,
        tests=str(len(outcomes)),
        errors="0",
        failures=str(statuses.count("failed")),
        skipped=str(statuses.count("skipped")),
    )
    for outcome in outcomes:
        name = visible(group + (outcome.test or outcome.name))
        seconds = f"{outcome.seconds:.3f}"
        test = ElementTree.SubElement(tests, "testcase", classname=suite, name=name, time=seconds)
        if outcome.status != "passed":
            tag = "failure" if outcome.status == "failed" else "skipped"
            before, after = label(outcome)
            message = after or before
            note = ElementTree.SubElement(test, tag, message=visible(message))
            lines = [f"{outcome.name}: {message}", *explained(outcome.faults)]
            note.text = "\n".join(map(visible, lines))
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"
