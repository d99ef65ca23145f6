"""JUnit XML, which GitLab shows as a test report."""

from collections.abc import Sequence
from xml.etree import ElementTree

from life.grading.outcome import Outcome
from life.plumbing.text import visible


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
