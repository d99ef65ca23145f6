"""How one file or one run came out, and the pieces that reports are made of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from life.plumbing import visible

MOST = 20  # causes that a summary counts


class Reason(NamedTuple):
    """A category of fault, and its cause if one was found, worded alike wherever it occurs."""

    category: str
    cause: str = ""

    def __str__(self) -> str:
        return f"{self.category}: {self.cause}" if self.cause else self.category


class Score(NamedTuple):
    """The cases that were printed rightly, and those whose cells and populations were."""

    right: int = 0
    partial: int = 0


class Outcome(NamedTuple):
    """What `check` and `judge` print, and write as JUnit."""

    name: str
    status: Literal["passed", "failed", "skipped"]
    summary: str = ""
    details: Sequence[str] = ()
    categories: Sequence[str] = ()  # of the faults
    reasons: Sequence[Reason] = ()
    likeness: str = ""  # failures that share this are repeats of one
    test: str = ""  # its name in JUnit, if `name` won't do
    seconds: float = 0
    score: Score = Score()
    is_older: bool = False  # it was skipped only for being in the course's older format


def ranking(groups: Iterable[Iterable[str]]) -> list[str]:
    """A line for each of the commonest texts, with the number of groups that have it."""
    counts = Counter(text for group in groups for text in dict.fromkeys(group))
    lines = [f"{count:5,}  {text}" for text, count in counts.most_common(MOST)]
    return [*lines, f"       and {len(counts) - MOST} more"] if len(counts) > MOST else lines


def junit(suite: str, group: str, outcomes: Sequence[Outcome]) -> bytes:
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
            note = ElementTree.SubElement(test, tag, message=visible(outcome.summary))
            lines = [f"{outcome.name}: {outcome.summary}", *outcome.details]
            note.text = "\n".join(map(visible, lines))
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"


def contrasted(expected: str, found: str) -> list[str]:
    """Two texts around their first difference, with line ends and tabs spelled out."""
    at = len(commonprefix([expected, found]))  # noqa: RUF071 (these are no paths)
    start = max(0, at - 40)
    stop, cut = start + 50, "..." if start else ""
    right, wrong = (
        cut + ascii(text[start:stop]) + ("..." if text[stop:] else "") for text in (expected, found)
    )
    caret = " " * (len(cut) + len(ascii(found[start:at])) - 1) + "^"
    return [f"  expected {right}", f"  found    {wrong}", f"           {caret}"]


def listed(items: Sequence[object], most: int) -> str:
    """Such as "1, 2, 3 and 9 more"."""
    text = ", ".join(map(str, items[:most]))
    return f"{text} and {len(items) - most:,} more" if items[most:] else text


def sentence(text: str) -> str:
    """With a capital letter and a full stop."""
    return f"{text[0].upper()}{text[1:]}."
