"""Printing outcomes, for `check`, `judge` and `grade`."""

import os
import re
import shlex
import sys
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable
from io import TextIOWrapper
from subprocess import list2cmdline

from life.grading.files import OLDER_FORMAT
from life.grading.outcome import Outcome
from life.grading.phrases import listed
from life.grading.scores import score_line, scored
from life.grading.views import Label, explained, junit, ranking, summary
from life.pages.rendering import environment, mark_of
from life.plumbing import counted, visible
from life.plumbing.files import is_replaceable, try_out, write_file

from .options import Parser
from .streams import drop, reader_has_gone

_COLORS = {"passed": 32, "failed": 31, "skipped": 33}
_INDENT = " " * 6
NAMED = 3  # files, in a line that counts many


def add_reporting(parser: Parser) -> None:
    """Add `--quiet`, `--junit` and `--html`."""
    parser.add_argument("--quiet", action="store_true", help="one line for each file, and no more")
    parser.add_argument(
        "--junit",
        type=report_path(b'<testsuite name="life '),
        metavar="FILE",
        help="also write the results as JUnit XML",
    )
    parser.add_argument(
        "--html",
        type=report_path(mark_of("report")),
        metavar="FILE",
        help="also write the report as a web page",
    )


def add_ignore_whitespace(parser: Parser) -> None:
    """Add `--ignore-whitespace`."""
    parser.add_argument(
        "--ignore-whitespace",
        action="store_true",
        help="pass an output that differs only in spaces, blank lines and line ends",
    )


def colored(text: str, status: str) -> str:
    """The text in the status's color, if stdout is a terminal and NO_COLOR is not set."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        return f"\x1b[{_COLORS[status]}m{text}\x1b[0m"
    return text


class Console:
    """Stdout, where a failure must cost neither the verdict nor the files still to be written."""

    def __init__(self) -> None:
        self._failure: OSError | None = None
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")

    def print(self, *lines: str) -> None:
        """The work goes on if this fails."""
        # `decode` kept each byte that isn't UTF-8 as a surrogate, and this shows it as the byte.
        text = re.sub(r"\\udc([89a-f][0-9a-f])", r"\\x\1", "".join(f"{line}\n" for line in lines))
        try:
            print(text, end="", flush=True)
        except OSError as error:
            drop(sys.stdout)
            self._failure = None if reader_has_gone(error) else error

    def close(self) -> None:
        """Raise the error that lost some lines, unless their reader had only gone away."""
        if self._failure:
            raise self._failure


class Report:
    """Prints outcomes as they come, but only counts skipped files and repeats of one failure."""

    def __init__(self, command: str, arguments: Namespace, label: Label) -> None:
        self._command, self._label = command, label
        self._quiet, self._junit, self._html = arguments.quiet, arguments.junit, arguments.html
        self._command_line = _as_typed(arguments.command_line)
        paths = filter(None, [self._junit, self._html, vars(arguments).get("save")])
        for path, count in Counter(map(os.path.realpath, paths)).items():
            if count > 1:
                raise ValueError(f"two flags would write the same file, {path}")
        if self._html:
            environment()
        self._console = Console()
        self._outcomes: list[Outcome] = []
        self._skipped: dict[str, list[Outcome]] = {}
        self._alike: dict[str, list[Outcome]] = {}

    def add(self, outcome: Outcome) -> None:
        """Take in the next outcome."""
        self._outcomes.append(outcome)
        if self._quiet:
            self._show(outcome)
        elif outcome.skipped:
            self._skipped.setdefault(outcome.skipped, []).append(outcome)
        elif outcome.likeness in self._alike:
            self._alike[outcome.likeness].append(outcome)
        else:
            self._show(outcome)
            if outcome.likeness:
                self._alike[outcome.likeness] = [outcome]

    def conclude(self, title: str, totals: str, group: str) -> int:
        """Print the summary, write the files, and give the exit status."""
        self._show_counted()
        outcomes = self._outcomes
        if all(each.skipped and each.skipped != OLDER_FORMAT for each in outcomes):
            cause = "every file was skipped" if outcomes else "there are no .in or .out files"
            raise ValueError(f"found nothing to {self._command}: {cause}")
        failed = [each for each in outcomes if each.status == "failed"]
        if len(failed) > 1 and not self._quiet:
            self._show_ranking(failed)
        if scored(outcomes) and not self._quiet:
            self._console.print(score_line(outcomes))
        self._console.print(totals)
        if self._junit:
            write_file(self._junit, junit(f"life {self._command}", group, outcomes, self._label))
        if self._html:
            from life.grading.page import report_page

            page = report_page(title, {"": outcomes}, self._label, command=self._command_line)
            write_file(self._html, page)
        self._console.close()
        return 1 if failed else 0

    def _show(self, outcome: Outcome) -> None:
        label, remark = self._label(outcome)
        if self._quiet and outcome.status == "failed":
            remark = summary(outcome.faults)
            causes = dict.fromkeys(cause for fault in outcome.faults for cause in fault.causes)
            remark += f" ({'; '.join(causes)})" if causes else ""
        title = f"{outcome.name}: {remark}" if remark else outcome.name
        details = [] if self._quiet else explained(outcome.faults)
        self._line(label, outcome, title)
        self._console.print(*(f"{_INDENT}{visible(line)}".rstrip() for line in details))

    def _line(self, label: str, outcome: Outcome, text: str) -> None:
        self._console.print(f"{colored(label, outcome.status)}  {visible(text)}")

    def _show_counted(self) -> None:
        noun = "file" if self._command == "check" else "input"
        for first, *repeats in self._alike.values():
            if repeats:
                count = counted(len(repeats), f"more {noun}")
                names = listed([each.name for each in repeats], NAMED)
                label = self._label(first)[0].split()[0].ljust(4)
                self._line(label, first, f"{count} like {first.name}: {names}")
        for reason, skipped in self._skipped.items():
            names = listed([each.name for each in skipped], NAMED)
            count = f"{len(skipped)} files, " if len(skipped) > 1 else ""
            self._line("skip", skipped[0], f"{count}{names}: {reason}")

    def _show_ranking(self, failed: list[Outcome]) -> None:
        counts = Counter[str]()
        for each in failed:
            counts.update(dict.fromkeys((fault.category for fault in each.faults), 1))
        listing = ", ".join(f"{count} {category}" for category, count in counts.most_common())
        self._console.print(f"Faults: {listing}.")
        known = ([f"{f.category}: {c}" for f in each.faults for c in f.causes] for each in failed)
        if causes := ranking(known):
            self._console.print("Causes:", *causes)


def _as_typed(words: list[str]) -> str:
    return list2cmdline(words) if os.name == "nt" else shlex.join(words)


def report_path(mark: bytes) -> Callable[[str], str]:
    """The type of a flag that names a report. Only a file that has our mark is replaced."""

    def checked(path: str) -> str:
        if not is_replaceable(path, mark):
            raise ArgumentTypeError(f"{path} exists and is not Life's report, so it is left alone")
        try_out(path)
        return path

    return checked
