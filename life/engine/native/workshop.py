"""A private folder and the programs that work in it, none of which outlast this process.

A process can't always tidy up after itself: a `multiprocessing` pool ends its workers without
warning. So a *janitor* process waits on a pipe from us. It closes however we and our forks end, and
the janitor then stops the programs and removes the folder. If we get there first, we dismiss it.
"""

import atexit
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

if sys.platform == "win32":
    from .windows import Crew
else:

    class Crew:
        """A janitor, and the programs in its process group. Ctrl-C reaches none of them."""

        def __init__(self, folder: str) -> None:
            # Wait for the pipe to close, ask the group to end, remove the folder, and then insist.
            script = 'trap "" TERM; read _; kill 0; command -p rm -rf "$0"; kill -9 0'
            command = ["/bin/sh", "-c", script, folder]
            self.janitor = Popen(
                command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
            )

        def start(self, command: Sequence[str], **options: Any) -> Popen[bytes]:
            """Start one more program."""
            return Popen(command, process_group=self.janitor.pid, **options)

        def stop(self) -> None:
            """End them all, and whatever they have started."""
            with suppress(OSError):
                os.killpg(self.janitor.pid, signal.SIGKILL)


class Workshop:
    """Its janitor is there before its folder is, so no moment is unguarded."""

    def __init__(self) -> None:
        name = f"life-{os.urandom(8).hex()}"
        self._folder = os.path.abspath(os.path.join(tempfile.gettempdir(), name))
        self._owner, self._crew = os.getpid(), Crew(self._folder)
        self._programs: list[Popen[bytes]] = []
        atexit.register(self.close)
        os.mkdir(self._folder, 0o700)

    def path(self, name: str) -> str:
        """Of a file in the folder."""
        return os.path.join(self._folder, name)

    def start(self, command: Sequence[str]) -> Popen[bytes]:
        """It writes to the file `log`. Its temporary files and caches go into the folder too."""
        folders = ("TMPDIR", "TMP", "ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR")
        variables = os.environ | dict.fromkeys(folders, self._folder)
        with open(self.path("log"), "wb") as log:
            program = self._crew.start(
                command, stdin=DEVNULL, stdout=log, stderr=log, env=variables
            )
        self._programs.append(program)
        return program

    def close(self) -> None:
        """Windows keeps a library that is loaded. There the janitor stays, to remove it later."""
        if os.getpid() != self._owner:
            return
        shutil.rmtree(self._folder, ignore_errors=True)  # while the janitor still stands by
        self._crew.stop()
        for program in self._programs:
            with suppress(OSError):
                program.kill()  # in case it has left the crew
            program.wait()
        shutil.rmtree(self._folder, ignore_errors=True)  # with what they have written since
        if not os.path.exists(self._folder):
            self._crew.janitor.communicate()
            atexit.unregister(self.close)
