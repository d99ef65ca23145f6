"""Finding a C compiler, and running it beside our own work."""

import os
import shlex
import shutil
import struct
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from subprocess import Popen
from time import monotonic, sleep

from .workshop import Workshop

KERNELS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "c")

TIME_LIMIT = 60  # seconds


class CompilerError(ImportError):
    """Why the native engine is not to be had."""


def commands() -> list[list[str]]:
    """The commands to try in turn: for this very CPU, and for any that the compiler knows."""
    compiler = find_compiler()
    command = [*compiler, *flags_for(compiler, sys.platform)]
    is_arm = hasattr(os, "uname") and os.uname().machine in ("aarch64", "arm64")
    return [[*command, "-mcpu=native" if is_arm else "-march=native"], command]


def flags_for(compiler: list[str], system: str) -> list[str]:
    """No kernel uses the C library. Linking is quicker without it, and zig would first build it."""
    flags = ["-O1", "-pipe", "-shared", "-fno-stack-protector", "-I", KERNELS]
    flags += ["-x", "c"]  # so that g++ will do as well
    is_zig = any(os.path.basename(word).lower().startswith("zig") for word in compiler)
    if system != "win32":
        flags.append("-fPIC")
    if system == "linux" or is_zig:
        flags.append("-nostdlib")
    if system == "win32" and is_zig:
        flags += ["-fno-builtin", os.path.join(KERNELS, "windows.c")]
    return flags


def find_compiler() -> list[str]:
    """`$CC`, else the first of `cc`, `gcc` and `clang`, else the one that `fast` installs."""
    if chosen := os.environ.get("CC", "").strip():
        if shutil.which(chosen):  # a path with a space in it needs no quotes
            return [chosen]
        try:
            # Between the folders of a Windows path, a backslash escapes nothing.
            return shlex.split(chosen.replace("\\", "/") if os.name == "nt" else chosen)
        except ValueError as error:
            raise CompilerError(f"$CC is not a command: {error}") from None
    for name in ("cc", "gcc", "clang"):
        path = shutil.which(name)
        if path and not _only_offers_to_install(path):
            return [path]
    if find_spec("ziglang"):
        return [sys.executable, "-m", "ziglang", "cc"]
    raise CompilerError("no C compiler was found")


def _only_offers_to_install(path: str) -> bool:
    """A Mac without the command line tools has stand-ins in /usr/bin that open a dialog."""
    if sys.platform != "darwin" or os.path.dirname(os.path.realpath(path)) != "/usr/bin":
        return False
    asked = subprocess.run(["/usr/bin/xcode-select", "--print-path"], capture_output=True)
    return asked.returncode != 0 or not os.path.isdir(asked.stdout.strip())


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
