"""One run of the C compiler, beside our own work."""

import os
import struct
from collections.abc import Sequence
from subprocess import Popen
from time import monotonic, sleep

from life.engine.native.toolchain import CompilerError, commands
from life.engine.native.workshop import Workshop

TIME_LIMIT = 60  # seconds


class Compilation:
    """Builds a shared library in a workshop. `close` removes that, and stops the compiler."""

    def __init__(self, sources: Sequence[str]) -> None:
        self._commands = commands()
        self._name = self._commands[0][0]
        self._began, self._workshop = monotonic(), Workshop()
        self._library = self._workshop.path("kernels.so")
        self._files = [self._workshop.path(f"unit{number}.c") for number in range(len(sources))]
        try:
            for file, source in zip(self._files, sources, strict=True):
                with open(file, "w") as unit:
                    unit.write(source)
            self._process = self._next_command()
        except BaseException:
            self.close()
            raise

    def library(self, patience: float) -> str | None:
        """The library's path, or None if the compiler is still at work at the age `patience`."""
        while (status := self._process.poll()) != 0:
            age = monotonic() - self._began
            if status and not self._commands:
                raise CompilerError(f"the C compiler {self._name} failed: {self._complaint()}")
            if status:
                self._process = self._next_command()
            elif age >= TIME_LIMIT:
                raise CompilerError(f"the C compiler {self._name} took over {TIME_LIMIT} s")
            elif age >= patience:
                return None
            else:
                sleep(0.002)  # `wait` with a time limit would sleep for up to 50 ms at a time
        _check_whole(self._library)
        return self._library

    def close(self) -> None:
        """A library that has been loaded stays usable."""
        self._workshop.close()

    def _next_command(self) -> Popen[bytes]:
        try:
            return self._workshop.start([*self._commands.pop(0), "-o", self._library, *self._files])
        except OSError as error:
            cause = error.strerror
            raise CompilerError(f"the C compiler {self._name} can't start: {cause}") from None

    def _complaint(self) -> str:
        with open(self._workshop.path("log"), errors="replace") as log:
            lines = [line.strip() for line in log.read(10_000).splitlines() if line.strip()]
        errors = [line for line in lines if "error" in line.lower()] or lines
        return errors[0][:200] if errors else "it gave no reason"


def _check_whole(path: str) -> None:
    """Other junk is refused when it is loaded, but an ELF file that is cut short would crash us."""
    with open(path, "rb") as file:
        header = file.read(64).ljust(64)
    magic, table, entry_size, entries = struct.unpack("<5s35xQ10xHH2x", header)
    if magic == b"\x7fELF\2" and os.path.getsize(path) < table + entry_size * entries:
        raise CompilerError("the C compiler wrote a library that is cut short")
