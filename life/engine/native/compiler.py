"""Finding a C compiler, and running it."""

import os
import shlex
import shutil
import sys
from importlib.util import find_spec

KERNELS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "c")

TIMEOUT = 30  # seconds


class CompilerError(ImportError):
    """Says why the native engine is not available."""


def commands() -> list[list[str]]:
    """The commands to try in turn: one tuned for this CPU, and one for the default target."""
    compiler = find_compiler()
    command = [*compiler, *flags_for(compiler, sys.platform)]
    is_arm = hasattr(os, "uname") and os.uname().machine in ("aarch64", "arm64")
    return [[*command, "-mcpu=native" if is_arm else "-march=native"], command]


def flags_for(compiler: list[str], system: str) -> list[str]:
    """No kernel uses the C library. Linking is quicker without it, and zig would first build it."""
    flags = ["-O2", "-pipe", "-shared", "-fno-stack-protector", "-I", KERNELS]
    flags.append("-Wno-psabi")  # a needless warning about vectors, which would hide a real cause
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
    import subprocess

    asked = subprocess.run(["/usr/bin/xcode-select", "--print-path"], capture_output=True)
    return asked.returncode != 0 or not os.path.isdir(asked.stdout.strip())


def version_of(command: list[str]) -> list[tuple[str, int, int]]:
    """The path, size and time of each program in a command: quicker to get than `--version`."""
    files = [shutil.which(word) for word in command if not word.startswith("-")]
    if "ziglang" in command and (package := find_spec("ziglang")):
        files.append(package.origin)
    paths = [os.path.realpath(file) for file in files if file]
    return [(path, os.path.getsize(path), os.stat(path).st_mtime_ns) for path in paths]


def build(source: str, folder: str) -> str:
    """Compile C into a shared library, and give its path. All files go into the folder."""
    import subprocess  # not at the top, since a run with a warm cache has no use for it

    unit, library = os.path.join(folder, "unit.c"), os.path.join(folder, "kernels.so")
    with open(unit, "w") as file:
        file.write(source)
    folders = ("TMPDIR", "TMP", "ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR")
    for command in commands():
        compiler = f"the C compiler {command[0]}"
        try:
            done = subprocess.run(
                [*command, "-o", library, unit],
                env=os.environ | dict.fromkeys(folders, folder),
                input="",
                capture_output=True,
                errors="replace",
                timeout=TIMEOUT,
            )
        except subprocess.TimeoutExpired:
            raise CompilerError(f"{compiler} took over {TIMEOUT} s") from None
        except OSError as error:
            raise CompilerError(f"{compiler} can't start: {error.strerror}") from None
        if done.returncode == 0:
            return library
    raise CompilerError(f"{compiler} failed: {_first_error(done.stderr or done.stdout)}")


def _first_error(log: str) -> str:
    """The first line that says "error", and the two before it, where a linker gives the cause."""
    lines = []
    for line in log.strip().splitlines():
        lines.append(line.strip()[:200])
        if "error" in line.lower():
            break
    return "; ".join(lines[-3:]) or "it gave no reason"
