"""JUnit XML, which GitLab shows as a test report."""

from collections.abc import Sequence
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from life.plumbing.text import visible


class Outcome(NamedTuple):
    """How one file or run came out."""

    name: str
    status: Literal["passed", "failed", "skipped"]
    summary: str = ""
    details: Sequence[str] = ()
    seconds: float = 0


def junit(suite: str, outcomes: Sequence[Outcome]) -> bytes:
    """One suite with a test for each outcome."""
    statuses = [outcome.status for outcome in outcomes]
    counts = {"failures": statuses.count("failed"), "skipped": statuses.count("skipped")}
    root = ElementTree.Element("testsuites")
    tests = ElementTree.SubElement(
        root, "testsuite", name=suite, tests=str(len(outcomes)), errors="0"
    )
    tests.attrib |= {name: str(count) for name, count in counts.items()}
    for name, status, summary, details, seconds in outcomes:
        test = ElementTree.SubElement(
            tests, "testcase", classname=suite, name=visible(name), time=f"{seconds:.3f}"
        )
        if status != "passed":
            tag = "failure" if status == "failed" else "skipped"
            note = ElementTree.SubElement(test, tag, message=visible(summary))
            note.text = "\n".join(map(visible, [summary, *details]))
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"
