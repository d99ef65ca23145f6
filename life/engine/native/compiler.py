"""One run of the C compiler, beside our own work, that leaves no file or process behind."""

import atexit
import os
import shutil
import signal
import struct
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic, sleep

from life.engine.native.toolchain import CompilerError, commands

KERNELS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "c")
TIME_LIMIT = 60  # seconds


class Compilation:
    """Builds a shared library in a private folder. `close` removes that, and stops the compiler."""

    def __init__(self, sources: Sequence[str]) -> None:
        self._commands = commands()
        self._name = self._commands[0][0]
        self._process: subprocess.Popen[bytes] | None = None
        self._owner, self._began = os.getpid(), monotonic()
        with _uninterrupted():
            self._folder = os.path.abspath(tempfile.mkdtemp(prefix="life-"))
            atexit.register(self.close)
        self._files = [self._path(f"unit{number}.c") for number in range(len(sources))]
        try:
            for file, source in zip(self._files, sources, strict=True):
                with open(file, "w") as unit:
                    unit.write(source)
            self._start_next_command()
        except BaseException:
            self.close()
            raise

    def library(self, patience: float) -> str | None:
        """The library's path, or None if the compiler is still at work at the age `patience`."""
        if os.getpid() != self._owner:
            raise CompilerError("the C compiler was started by the parent of this process")
        while self._process and (status := self._process.poll()) != 0:
            age = monotonic() - self._began
            if status and not self._commands:
                raise CompilerError(f"the C compiler {self._name} failed: {self._complaint()}")
            if status:
                self._start_next_command()
            elif age >= TIME_LIMIT:
                raise CompilerError(f"the C compiler {self._name} took over {TIME_LIMIT} s")
            elif age >= patience:
                return None
            else:
                sleep(0.002)  # `wait` with a time limit would sleep for up to 50 ms at a time
        _check_whole(self._path("kernels.so"))
        return self._path("kernels.so")

    def close(self) -> None:
        """A library that has been loaded stays usable without its file."""
        if os.getpid() == self._owner:
            with _uninterrupted():
                self._stop()
                shutil.rmtree(self._folder, ignore_errors=True)
        atexit.unregister(self.close)

    def _start_next_command(self) -> None:
        command = [*self._commands.pop(0), "-I", KERNELS, "-o", self._path("kernels.so")]
        # The compiler's own temporary files and caches go into our folder too.
        folders = ("TMPDIR", "ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR")
        with open(self._path("log"), "wb") as log, _uninterrupted():
            self._stop()
            try:
                self._process = subprocess.Popen(
                    [*command, "-x", "c", *self._files],  # so that g++ will do as well
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    env=os.environ | dict.fromkeys(folders, self._folder),
                    start_new_session=True,
                )
            except OSError as error:
                cause = error.strerror
                raise CompilerError(f"the C compiler {self._name} can't start: {cause}") from None

    def _stop(self) -> None:
        if self._process:
            with suppress(OSError):
                if hasattr(os, "killpg"):  # a compiler starts programs of its own
                    os.killpg(self._process.pid, signal.SIGKILL)
                self._process.kill()
            self._process.wait()
            self._process = None

    def _complaint(self) -> str:
        with open(self._path("log"), errors="replace") as log:
            lines = [line.strip() for line in log.read(10_000).splitlines() if line.strip()]
        errors = [line for line in lines if "error" in line.lower()] or lines
        return errors[0][:200] if errors else "it gave no reason"

    def _path(self, name: str) -> str:
        return os.path.join(self._folder, name)


def _check_whole(path: str) -> None:
    """Other junk is refused when it is loaded, but an ELF file that is cut short would crash us."""
    with open(path, "rb") as file:
        header = file.read(64).ljust(64)
    magic, table, entry_size, entries = struct.unpack("<5s35xQ10xHH2x", header)
    if magic == b"\x7fELF\2" and os.path.getsize(path) < table + entry_size * entries:
        raise CompilerError("the C compiler wrote a library that is cut short")


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that nothing is made without being noted, or is only half removed."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    former = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, former)
