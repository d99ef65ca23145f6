"""Running a program on an input, within limits. This is no sandbox."""

import os
import resource
import select
import signal
import subprocess
import sys
from collections.abc import Sequence
from enum import Enum
from tempfile import TemporaryFile
from time import monotonic
from typing import NamedTuple

from life.grading.judge.processes import Family, adopting

TICK = 0.02  # seconds between looks at the memory
GRACE = 0.2  # seconds for children to end after the program has
MEGABYTE = 1 << 20


class Verdict(Enum):
    """The usual abbreviations of programming contests."""

    AC = "accepted"
    WA = "wrong answer"
    TLE = "time limit"
    MLE = "memory limit"
    OLE = "output limit"
    RTE = "run-time error"


class Limits(NamedTuple):
    """Seconds on the clock, and bytes of memory and of output."""

    time: float
    memory: int
    output: int = 0


class Run(NamedTuple):
    """What happened. `verdict` is None if the output decides."""

    verdict: Verdict | None
    reason: str
    output: bytes
    errors: bytes  # only the end of them
    seconds: float
    memory: int


def execute(command: Sequence[str], data: bytes, limits: Limits) -> Run:
    """Run with no shell, and leave no process behind. A command that can't start is an error."""
    with TemporaryFile() as stdin, adopting() as family:
        stdin.write(data)
        stdin.seek(0)
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                command, stdin=stdin, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            is_here = os.sep not in command[0] and os.path.isfile(command[0])
            hint = f"; try ./{command[0]}" if is_here else ""
            raise ValueError(f"cannot start {command[0]}: {error.strerror}{hint}") from None
        with process:
            family.leader = process.pid
            try:
                return _Watch(process, family, limits).run()
            finally:
                family.end()


class _Watch:
    def __init__(self, process: "subprocess.Popen[bytes]", family: Family, limits: Limits) -> None:
        self._process, self._family, self._limits = process, family, limits
        self._output, self._errors = bytearray(), bytearray()
        streams = (process.stdout, self._output), (process.stderr, self._errors)
        self._pipes = {pipe.fileno(): received for pipe, received in streams if pipe}
        self._began = monotonic()
        self._seconds = self._next_look = 0.0
        self._memory = 0

    def run(self) -> Run:
        while not (breach := self._breach()) and not self._exited():
            self._read(TICK / 4)
        deadline = monotonic() + GRACE
        while not breach and self._family.running() and monotonic() < deadline:
            self._read(TICK)
        orphans = not breach and self._family.running()
        self._family.end()
        while not (breach := breach or self._breach()) and self._read(0):
            pass
        verdict, reason = breach or self._crash(orphans)
        return Run(
            verdict, reason, bytes(self._output), bytes(self._errors), self._seconds, self._memory
        )

    def _read(self, seconds: float) -> bool:
        """Take what has been written, waiting a little for it."""
        # With both pipes closed, the exit is about to come.
        wait = seconds if self._pipes else min(seconds, 0.001)
        ready = select.select(list(self._pipes), [], [], wait)[0]
        for pipe in ready:
            if data := os.read(pipe, MEGABYTE):
                self._pipes[pipe] += data
            else:
                del self._pipes[pipe]
        del self._errors[:-2000]
        return bool(ready)

    def _exited(self) -> bool:
        pid, status, usage = os.wait4(self._process.pid, os.WNOHANG)
        self._seconds = monotonic() - self._began
        if pid:
            self._process.returncode = os.waitstatus_to_exitcode(status)
            # A child's peak starts at its parent's, so only a higher one is surely its own.
            if (
                usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
                or sys.platform != "linux"
            ):
                unit = 1 if sys.platform == "darwin" else 1024
                self._memory = max(self._memory, usage.ru_maxrss * unit)
        elif self._seconds >= self._next_look:
            self._next_look = self._seconds + min(TICK, self._seconds)
            self._memory = max(self._memory, self._family.resident())
        return bool(pid)

    def _breach(self) -> tuple[Verdict, str] | None:
        time, memory, output = self._limits
        if self._memory > memory:
            return Verdict.MLE, f"it used more than {memory // MEGABYTE} MB"
        if len(self._output) > output:
            return (
                Verdict.OLE,
                f"it printed more than {output:,} bytes, far more than the answer has",
            )
        if self._seconds > time:
            return Verdict.TLE, f"it ran for more than {time:g} s"
        return None

    def _crash(self, orphans: bool) -> tuple[Verdict | None, str]:
        status = self._process.returncode
        if status < 0:
            return Verdict.RTE, f"it was killed by signal {-status} ({signal.strsignal(-status)})"
        if status:
            return Verdict.RTE, f"it exited with status {status}"
        return (Verdict.RTE, "it left a process running") if orphans else (None, "")
