"""Finding a C compiler, and the flags to give it."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec

KERNELS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "c")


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
