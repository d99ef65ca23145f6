"""Finding a C compiler, and the flags to give it."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec

FLAGS = ["-O1", "-pipe", "-shared", "-fPIC", "-fno-stack-protector"]
if sys.platform == "linux":
    FLAGS.append("-nostdlib")  # linking is quicker without the C library, which no kernel uses


class CompilerError(ImportError):
    """Why the native engine is not to be had."""


def commands() -> list[list[str]]:
    """The commands to try in turn: for this very CPU, and for any that the compiler knows."""
    compiler = find_compiler()
    is_arm = hasattr(os, "uname") and os.uname().machine in ("aarch64", "arm64")
    return [[*compiler, *FLAGS, "-mcpu=native" if is_arm else "-march=native"], [*compiler, *FLAGS]]


def find_compiler() -> list[str]:
    """`$CC`, else the first of `cc`, `gcc` and `clang`, else the one that `fast` installs."""
    if chosen := os.environ.get("CC", "").strip():
        try:
            return shlex.split(chosen, posix=os.name == "posix")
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
