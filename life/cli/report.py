"""Printing outcomes, for `check` and `judge`."""

import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Sequence
from io import TextIOWrapper

from life.cli.options import Parser, drop_output
from life.grading.junit import Outcome, junit
from life.plumbing.files import replacing
from life.plumbing.text import read_bytes, visible

_COLORS = {"passed": 32, "failed": 31, "skipped": 33}


def add_junit(parser: Parser) -> None:
    """Add `--junit`."""
    parser.add_argument(
        "--junit", type=_report_path, metavar="FILE", help="also write the results as JUnit XML"
    )


def show(outcome: Outcome, label: str, remark: str) -> None:
    """A labelled line for the outcome, and its details indented."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        label = f"\x1b[{_COLORS[outcome.status]}m{label}\x1b[0m"
    title = f"{label}  {visible(outcome.name)}"
    if remark:
        title += f": {visible(remark)}"
    _print(title, *(f"      {visible(line)}".rstrip() for line in outcome.details))


def conclude(command: str, outcomes: Sequence[Outcome], summary: str, path: str | None) -> int:
    """Print the summary, write the JUnit file, and give the exit status."""
    statuses = {outcome.status for outcome in outcomes}
    if statuses <= {"skipped"}:
        cause = "every file was skipped" if outcomes else "there are no .in or .out files"
        raise ValueError(f"found nothing to {command}: {cause}")
    _print(summary)
    if path:
        with replacing(path) as file:
            file.write(junit(f"life {command}", outcomes))
    return int("failed" in statuses)


def _print(*lines: str) -> None:
    """A reader that has gone must not change the exit status, so the work goes on."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        print(*lines, sep="\n", flush=True)
    except BrokenPipeError:
        drop_output()


def _report_path(path: str) -> str:
    """`--junit *.in`, with the report's name forgotten, must not cost a file."""
    if os.path.isfile(path) and read_bytes(path, 1)[0] not in (b"", b"<"):
        raise ArgumentTypeError(f"{path} exists and is no XML report, so it is left alone")
    return path
