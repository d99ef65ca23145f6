"""Why a command can't start. The system's own message often blames the wrong file."""

import errno
import os
import shutil

from life.plumbing.text import decode, quoted, read_bytes


class StartError(ValueError):
    """A command can't be started at all."""


def why_not(program: str, folder: str, error: OSError) -> str:
    """The message for a program that the system refused."""
    path = os.path.join(folder, program)
    reason = fault_of_script(program, folder) or error.strerror
    if os.sep not in program:
        if os.path.isfile(path) and not shutil.which(program):
            reason = f"{error.strerror}; try ./{program}"
    elif reason == error.strerror and os.path.isfile(path):
        reason = {
            errno.EACCES: f"it is not executable; try chmod +x {program}",
            errno.ENOEXEC: "it is neither a program for this machine nor a script with a #! line",
            errno.ENOENT: "it was built for another system, whose loader this one lacks",
        }.get(error.errno or 0, reason)
    return f"cannot start {program}: {reason}"


def fault_of_script(program: str, folder: str) -> str:
    """What is wrong with the `#!` line of a script, if anything."""
    path = os.path.join(folder, program) if os.sep in program else shutil.which(program)
    if not (path and os.path.isfile(path) and os.access(path, os.R_OK)):
        return ""
    line = decode(read_bytes(path, 256)[0], exact=True).partition("\n")[0]
    words = line[2:].split()
    if not line.startswith("#!") or not words:
        return ""
    if line.endswith("\r"):
        return r"its #! line ends in \r\n; save it with Unix line ends (LF, not CRLF)"
    if not os.path.exists(os.path.join(folder, words[0])):
        return f"its #! line names the interpreter {quoted(words[0])}, which is not installed"
    if os.path.basename(words[0]) == "env" and len(words) == 2 and not shutil.which(words[1]):
        return f"its #! line names the interpreter {quoted(words[1])}, which is not installed"
    return ""
