"""Building a student's programs afresh in their copy, and finding the cause if that fails."""

import os
import re
import shlex
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from life.plumbing import decode, read_bytes

from ..judge.execution import MEGABYTE, Command, Limits, Run, execute
from ..outcome import Fault, Verdict, fault_of
from ..phrases import listed
from .projects import PROGRAM_NAMES

PLACEHOLDER = "{kind}"
LIMITS = Limits(time=120, memory=4096 * MEGABYTE, output=16 * MEGABYTE)
LOG_LINES = 5000  # of each build
REPORT_LINES, WIDTH = 30, 500  # of a failed build, and the characters of each
FROM_ERROR = 10  # of those lines, the first error and what follows it

# How files begin: Linux's programs and objects, libraries, precompiled headers, and a Mac's files.
_ELF = b"\x7fELF"
_COMPILED = _ELF, b"!<arch>\n", b"gpch", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
# The line that says why a build failed: the compiler's, the linker's, or else make's or the
# shell's. The first form passes over quoted source, which is indented, the compiler's bare "the
# link failed", and cppcheck's findings, which end in a name in brackets.
_ERRORS = [
    r"(?!\s|collect2|.*warning:|.*linker command failed|.*\[\w+\]$)(.*\berror:.*)",
    r"(?!.*warning:).*?((?:undefined reference|multiple definition)[^;]*|\S+: file not recog.*)",
    r"\S*\bld(?:\.\w+)?: (?!.*warning:|.*in function)(.*)",
    r"(.*(?:\*\*\* |: not found|No such file).*)",
]


def is_local(program: str) -> bool:
    """Whether a command's first word names a file of the submission."""
    return "/" in program and not os.path.isabs(program)


class Builder:
    """Builds in one copy. `log` has all that the builds printed."""

    def __init__(self, shell: Command, top: Path) -> None:
        """`shell` has the folder to build in, and `top` is that of the whole copy."""
        self._shell, self._folder = shell, Path(shell.folder)
        self._failures: dict[str, Fault | None] = {}  # of each script that has been run
        self._notes = _remove_compiled(top)
        self._made: dict[str, set[Path]] = {"": set()}  # the files that each script added
        self.log = [f"The project is in {self._folder.relative_to(top)}/", *self._notes]

    def program(self, kind: str, command: Sequence[str], build: str | None) -> Command | Fault:
        """One kind's program, or why there is none. Without a command, it has a course's name."""
        commands = [command] if command else [[f"./{name}"] for name in PROGRAM_NAMES]
        failures = []
        for template in commands:
            words = [word.replace(PLACEHOLDER, kind) for word in template]
            path, target = self._folder / words[0], os.path.normpath(words[0])
            make = f"make {shlex.quote(target)}" if is_local(words[0]) else ""
            script = build.replace(PLACEHOLDER, kind) if build else make
            failure = self._run(script)
            is_there = is_local(words[0]) and os.path.isfile(path)
            # A build may make this program, and then fail at another or at the unit tests.
            if path in self._made[script] or (not failure and (is_there or command)):
                return self._shell._replace(words=words)
            if not failure:
                cause = "the build leaves no program of the right name in the project's folder"
                failures.append(fault_of(Verdict.CE, cause, self.contents()))
            elif not failure.causes[0].endswith(f"make target '{target}'.  Stop."):
                failures.append(failure)
        if failures:
            return failures[0]
        return fault_of(Verdict.CE, f"make can build no program from {self._names()}", self._notes)

    def contents(self) -> list[str]:
        """Hints on why a program is missing."""
        return [f"The folder holds {self._names()}.", *self._notes]

    def _names(self) -> str:
        return listed(sorted(path.name for path in self._folder.glob("[!.]*")), 20) or "nothing"

    def _run(self, script: str) -> Fault | None:
        """Run a script, unless that has been done."""
        if script and script not in self._failures:
            command = self._shell._replace(words=["/bin/sh", "-c", f"exec 2>&1\n{script}"])
            before = set(self._folder.rglob("*"))
            run = execute(command, b"", LIMITS)
            self._made[script] = set(self._folder.rglob("*")) - before
            text = re.sub(r"\x1b\[[0-9;]*[mK]", "", decode(run.output + run.errors))  # colors
            text = text.replace(f"{self._folder}/", "")  # which differs for each student
            lines = [line[:WIDTH] for line in text.strip().splitlines()[:LOG_LINES]]
            self.log += [f"$ {script}", *lines]
            self._failures[script] = self._failure(run, lines) if run.verdict else None
        return self._failures.get(script)

    def _failure(self, run: Run, lines: list[str]) -> Fault:
        error = _first_error(lines) if run.verdict is Verdict.RTE else None
        end = lines.index(error.string) + FROM_ERROR if error else len(lines)
        shown = [f"    {line}" for line in lines[:end][-REPORT_LINES:]]
        details = [f"The build failed: {run.reason}.", *shown, *self._notes]
        return fault_of(Verdict.CE, error[1] if error else run.reason, details)


def _first_error(lines: list[str]) -> re.Match[str] | None:
    # Make goes on after a step that it is told to ignore, such as a missing cppcheck.
    grave = [line for line, after in pairwise([*lines, ""]) if not after.endswith("(ignored)")]
    for form in _ERRORS:
        for line in grave:
            if error := re.match(form, line):
                return error
    return None


def _remove_compiled(top: Path) -> list[str]:
    """See to it that nothing which was built before is used. Gives a note on what was removed."""
    removed = []
    for path in sorted(top.rglob("*")):
        if path.is_symlink() or not path.is_file():
            continue
        start = read_bytes(str(path), 8)[0]
        is_foreign_object = path.suffix == ".o" and not start.startswith(_ELF)
        if start.startswith(_COMPILED) and not is_foreign_object:
            path.unlink()
            removed.append(path.relative_to(top))
        elif is_foreign_object or re.fullmatch(r"(?:run_|Run)Life\w+", path.name):
            os.utime(path, (1, 1))  # so old that make builds it again, if it can
    note = f"These were compiled already, and are not used: {listed(removed, 10)}."
    return [note] if removed else []
