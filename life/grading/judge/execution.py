"""Running a program on an input, within limits."""

import errno
import os
import select
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from tempfile import TemporaryFile
from threading import Event
from time import monotonic
from typing import NamedTuple

from life.plumbing import decode, quoted, read_bytes
from life.plumbing.sharing import CancelledError

from ..outcome import Verdict
from .processes import Descendants

MEGABYTE = 1 << 20
TICK = 0.02  # seconds between looks at the processes, for each 512 MB that they may use
ERRORS = 100_000  # bytes that are kept from each end of stderr
MOST_PROCESSES = 256  # at once, so that a program that forks for ever can't stall the machine
CANNOT_START = 126, 127  # the statuses with which a shell or `env` says so
UNDEFINED = 86  # the status with which we have UBSan stop a program, to tell that from a warning
# Without the first two, no stack is shown for an uncaught exception or for undefined behavior.
_SANITIZERS = {
    "ASAN_OPTIONS": "handle_abort=1",
    "UBSAN_OPTIONS": f"print_stacktrace=1:exitcode={UNDEFINED}",
}
# What the system means when it refuses a file that is there.
_REFUSALS: dict[int | None, str] = {
    errno.ENOEXEC: "it is neither a program for this machine nor a script with a #! line",
    errno.ENOENT: "it was built for another system, whose loader this one lacks",
}


class Limits(NamedTuple):
    """Seconds of processor time, and bytes of memory and of output."""

    time: float
    memory: int
    output: int = 0
    overtime: int = 1  # a program that is too slow is stopped only at this many times the limit

    @property
    def hang(self) -> float:
        """The seconds that a program may spend asleep or blocked."""
        return 2 * self.time + 2


class Command(NamedTuple):
    """A program, where it runs, and the event that calls off all its runs."""

    words: Sequence[str]
    folder: str = "."
    environment: Mapping[str, str] = os.environ
    sandbox: Sequence[str] = ()  # the words before its own, which shut it in
    cancelled: Event = Event()


class Run(NamedTuple):
    """What happened. `verdict` is None if the output decides."""

    verdict: Verdict | None
    reason: str
    output: bytes
    errors: bytes  # only their start and end
    seconds: float  # of processor time
    memory: int
    status: int = 0  # a signal's is negative


class StartError(ValueError):
    """A command can't be started at all."""


def execute(command: Command, data: bytes, limits: Limits) -> Run:
    """Run a program with `data` on its stdin, and end the processes that it leaves."""
    descendants = Descendants()
    try:
        with _started(command, data) as process:
            descendants.leader = process.pid
            run = _Watch(process, descendants, limits).run(command)
    except (KeyboardInterrupt, SystemExit):  # which may come before the watch has begun
        descendants.end()
        raise
    program = command.words[0]
    if command.sandbox and run.errors.startswith(b"bwrap: "):
        raise OSError(f"the sandbox failed: {decode(run.errors).strip()}")
    if run.status in CANNOT_START and (why := _why_no_start(program, command.folder)):
        raise StartError(f"cannot start {program}: {why}")
    return run


def _started(command: Command, data: bytes) -> "subprocess.Popen[bytes]":
    program, environment = command.words[0], dict(command.environment)
    for name, options in _SANITIZERS.items():  # the user's own come later, and so win
        environment[name] = f"{options}:{environment.get(name, '')}"
    with TemporaryFile() as stdin:
        stdin.write(data)
        stdin.seek(0)
        try:
            return subprocess.Popen(
                [*command.sandbox, *command.words],
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=command.folder,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.ENOMEM, errno.EMFILE):  # not the program's fault
                raise
            why = _why_no_start(program, command.folder) or _REFUSALS.get(error.errno)
            raise StartError(f"cannot start {program}: {why or error.strerror}") from None


class _Watch:
    def __init__(
        self, process: "subprocess.Popen[bytes]", descendants: Descendants, limits: Limits
    ) -> None:
        self._process, self._descendants, self._limits = process, descendants, limits
        self._output, self._errors = bytearray(), bytearray()
        streams = (process.stdout, self._output), (process.stderr, self._errors)
        self._pipes = {pipe.fileno(): received for pipe, received in streams if pipe}
        self._tick = TICK * min(max(1, limits.memory / (512 * MEGABYTE)), 10)
        self._looked = monotonic()
        self._seconds = self._idle = 0.0
        self._memory = self._length = self._count = 0

    def run(self, command: Command) -> Run:
        # Measure early, to catch a brief run's memory. A sandbox would still be starting then.
        if not command.sandbox:
            self._looked -= self._tick * 3 / 4
        try:
            while not (breach := self._breach()) and not self._exited():
                if command.cancelled.is_set():
                    raise CancelledError
                if (wait := self._looked + self._tick - monotonic()) <= 0:
                    self._look()
                self._read(max(wait, 0))
        finally:
            self._descendants.end()
        while not (breach := breach or self._breach()) and self._read(0):
            pass
        status = self._process.returncode or 0  # it has none yet if we stopped it
        if command.sandbox and 128 < status < 160:  # which is how the sandbox reports a signal
            status = 128 - status
        verdict, reason = breach or _ending(status)
        output, errors = bytes(self._output), bytes(self._errors)
        return Run(verdict, reason, output, errors, self._seconds, self._memory, status)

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
        del self._errors[ERRORS:-ERRORS]
        return bool(ready)

    def _look(self) -> None:
        """Measure the processes."""
        now = monotonic()
        usage = self._descendants.usage(self._limits.memory)
        self._seconds = max(self._seconds, usage.seconds)
        self._memory = max(self._memory, usage.memory)
        self._count = usage.processes
        # It isn't to blame for waiting for a processor, or for us to empty its pipe. And a long
        # time between two looks means that the machine was suspended, or we were.
        if not usage.runnable and len(self._output) - self._length < select.PIPE_BUF * 8:
            self._idle += min(now - self._looked, 5 * self._tick)
        self._looked, self._length = now, len(self._output)

    def _exited(self) -> bool:
        import resource  # which Windows lacks, where `judge` must still say that it can't run

        pid, status, usage = os.wait4(self._process.pid, os.WNOHANG)
        if pid:
            self._process.returncode = os.waitstatus_to_exitcode(status)
            self._seconds = max(self._seconds, usage.ru_utime + usage.ru_stime)
            # A child's peak starts at its parent's, so only a higher one is surely its own.
            ours = resource.getrusage(resource.RUSAGE_SELF)
            if usage.ru_maxrss > ours.ru_maxrss or sys.platform != "linux":
                unit = 1 if sys.platform == "darwin" else 1024
                self._memory = max(self._memory, usage.ru_maxrss * unit)
        return bool(pid)

    def _breach(self) -> tuple[Verdict, str] | None:
        time, memory, output, overtime = self._limits
        if self._memory > memory:
            return Verdict.MLE, f"it used more than {memory // MEGABYTE} MB"
        if len(self._output) > output:
            return Verdict.OLE, "it printed far more than the answer has"
        if self._count > MOST_PROCESSES:
            return Verdict.RTE, f"it started more than {MOST_PROCESSES} processes at once"
        has_exited = self._process.returncode is not None
        if self._seconds > (time if has_exited else time * overtime):
            return Verdict.TLE, f"it used more than the limit of {time:g} s of processor time"
        if self._idle > self._limits.hang:
            return Verdict.TLE, f"it hung, asleep or blocked for more than {self._limits.hang:g} s"
        return None


def _ending(status: int) -> tuple[Verdict | None, str]:
    if status < 0:
        return Verdict.RTE, f"it was killed by signal {-status} ({signal.strsignal(-status)})"
    return (Verdict.RTE, f"it exited with status {status}") if status else (None, "")


def _why_no_start(program: str, folder: str) -> str:
    """Why a program can't start, as far as its file and its `#!` line show."""
    if not os.path.isdir(folder):
        return "the submission has deleted its own folder"
    local = os.path.join(folder, program)
    path = local if os.sep in program else shutil.which(program)
    if not path or not os.path.exists(path):
        advice = f"; try ./{program}" if os.path.isfile(local) else ""
        return os.strerror(errno.ENOENT) + advice
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return ""
    if not os.access(path, os.X_OK):
        return f"it is not executable; try chmod +x {program}"
    line = decode(read_bytes(path, 256)[0], exact=True).partition("\n")[0]
    words = line[2:].split()
    if not line.startswith("#!") or not words:
        return ""
    if line.endswith("\r"):
        return r"its #! line ends in \r\n; save it with Unix line ends (LF, not CRLF)"
    if not os.path.exists(os.path.join(folder, words[0])):
        missing = words[0]
    elif os.path.basename(words[0]) == "env" and len(words) == 2 and not shutil.which(words[1]):
        missing = words[1]
    else:
        return ""
    return f"its #! line names the interpreter {quoted(missing)}, which is not installed"
