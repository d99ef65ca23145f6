"""Printing outcomes, for `check` and `judge`."""

import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from life.cli.options import Parser
from life.formats.files import replacing
from life.formats.junit import Outcome, junit
from life.formats.scanner import visible

_COLORS = {"passed": 32, "failed": 31, "skipped": 33}


def add_junit(parser: Parser) -> None:
    """Add `--junit`."""
    parser.add_argument("--junit", metavar="FILE", help="also write the results as JUnit XML")


def show(outcome: Outcome, label: str, remark: str) -> None:
    """A labelled line for the outcome, and its details indented."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        label = f"\x1b[{_COLORS[outcome.status]}m{label}\x1b[0m"
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    title = f"{label}  {visible(outcome.name)}" + f": {visible(remark)}" * bool(remark)
    print(
        title,
        *(f"      {visible(line)}".rstrip() for line in outcome.details),
        sep="\n",
        flush=True,
    )


def conclude(command: str, outcomes: Sequence[Outcome], summary: str, path: str | None) -> int:
    """Print the summary, write the JUnit file, and give the exit status."""
    statuses = {outcome.status for outcome in outcomes}
    if statuses <= {"skipped"}:
        raise ValueError(f"found nothing to {command}: it takes Life's .in and .out files")
    print(summary)
    if path:
        with replacing(path) as file:
            file.write(junit(f"life {command}", outcomes))
    return int("failed" in statuses)
