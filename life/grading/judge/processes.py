"""The processes that a program starts. Linux shows them all; elsewhere, only their group."""

import ctypes
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_LINUX = sys.platform == "linux"
_SET_CHILD_SUBREAPER = 36


class Family:
    """Every descendant of this process that wasn't there when the family was made."""

    def __init__(self) -> None:
        self.leader = 0  # the program, which leads a process group
        self._strangers: set[int] = set()
        self._strangers = set(self._members())

    def resident(self) -> int:
        """The bytes of memory in use, or 0 where that can't be seen."""
        now, peak = 0, 0
        for pid in self._members():
            with suppress(OSError, KeyError):
                lines = Path(f"/proc/{pid}/status").read_bytes().splitlines()
                sizes = {
                    line[:5]: int(line.split()[1])
                    for line in lines
                    if line[:5] in (b"VmRSS", b"VmHWM")
                }
                now, peak = now + sizes[b"VmRSS"], max(peak, sizes[b"VmHWM"])
        return 1024 * max(now, peak)

    def running(self) -> bool:
        """Whether any member is left, once the leader has been waited for."""
        if _LINUX:
            return any(state != b"Z" for state in self._members().values())
        with suppress(OSError):  # pragma: no cover
            os.killpg(self.leader, 0)
            return True
        return False  # pragma: no cover

    def end(self) -> None:
        """Kill them all, and wait for all but the leader."""
        if self.leader:
            with suppress(OSError):
                os.killpg(self.leader, signal.SIGKILL)
        while others := self._members().keys() - {self.leader}:
            for pid in others:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            for pid in others:
                with suppress(ChildProcessError):
                    os.waitpid(pid, 0)

    def _members(self) -> dict[int, bytes]:
        """Each one's state, by process number."""
        children: dict[int, list[tuple[int, bytes]]] = {}
        for name in filter(str.isdigit, os.listdir("/proc") if _LINUX else []):
            with suppress(OSError, ValueError), open(f"/proc/{name}/stat", "rb") as stat:
                state, parent, *_ = stat.read().rpartition(b")")[2].split()
                children.setdefault(int(parent), []).append((int(name), state))
        members, parents = {}, [os.getpid()]
        for parent_pid in parents:
            for pid, state in children.get(parent_pid, ()):
                if pid not in self._strangers:
                    members[pid] = state
                    parents.append(pid)
        return members


@contextmanager
def adopting() -> Iterator[Family]:
    """While this lasts, orphans become our children, so none can slip away unseen."""

    def adopt(orphans: bool) -> None:
        if _LINUX:
            ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, ctypes.c_ulong(orphans), 0, 0, 0)

    adopt(True)
    family = Family()
    try:
        yield family
    finally:
        if not family.leader:  # interrupted while the program was starting
            family.end()
        adopt(False)
