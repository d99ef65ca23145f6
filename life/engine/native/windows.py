"""A workshop's crew on Windows, which has job objects in place of process groups."""

import ctypes
import os
import struct
import subprocess
import sys
from collections.abc import Sequence
from ctypes import c_void_p
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

assert sys.platform == "win32"

# Our pipe closes a moment before our library is unloaded, so the janitor may have to try again.
_JANITOR = """
import os, shutil, sys, time
sys.stdin.read()
for _ in range(500):
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    if not os.path.exists(sys.argv[1]):
        break
    time.sleep(0.02)
"""
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000
_LIMITS = struct.pack("16xI124x", _KILL_ON_JOB_CLOSE)  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
_NO_CONSOLE = subprocess.CREATE_NO_WINDOW  # and so no Ctrl-C

_kernel32 = ctypes.WinDLL("kernel32")
_kernel32.CreateJobObjectW.restype = c_void_p


class Crew:
    """A janitor, and a job whose programs the system ends when we end."""

    def __init__(self, folder: str) -> None:
        self._job = c_void_p(_kernel32.CreateJobObjectW(None, None))
        _kernel32.SetInformationJobObject(self._job, _EXTENDED_LIMITS, _LIMITS, len(_LIMITS))
        self.janitor = Popen(
            [sys.executable, "-I", "-S", "-c", _JANITOR, folder],
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=DEVNULL,
            cwd=os.path.dirname(folder),  # the user's folder could not be deleted meanwhile
            creationflags=_NO_CONSOLE,
        )

    def start(self, command: Sequence[str], **options: Any) -> Popen[bytes]:
        """Start one more program."""
        program = Popen(command, creationflags=_NO_CONSOLE, **options)
        handle = c_void_p(program._handle)  # type: ignore[attr-defined]  # noqa: SLF001
        _kernel32.AssignProcessToJobObject(self._job, handle)
        return program

    def stop(self) -> None:
        """End the programs, and whatever they have started."""
        _kernel32.TerminateJobObject(self._job, 1)
