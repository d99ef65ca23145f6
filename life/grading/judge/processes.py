"""The processes that a program starts. Linux shows them; elsewhere there is only their group.

They are its descendants, and those in its session. In the sandbox that is all of them, since an
orphan is adopted by the sandbox's process 1. Outside it, an orphan in a new session is lost.
"""

import os
import signal
import sys
from collections import defaultdict
from contextlib import suppress
from glob import glob
from typing import NamedTuple


class Usage(NamedTuple):
    """What the processes use, as far as that can be seen."""

    processes: int
    seconds: float
    memory: int
    runnable: bool  # one is at work, or would be if it had a processor


class _Status(NamedTuple):
    state: bytes
    parent: int
    session: int
    ticks: int  # of processor time, its finished children's included
    threads: int


class Descendants:
    """Make one just before the program starts, and then set its `leader`."""

    def __init__(self) -> None:
        self.leader = 0  # the program, which leads a session
        self._older = _process_numbers()  # skipping these makes measuring ten times quicker
        self._shared = 0

    def usage(self, memory_limit: int) -> Usage:
        """The memory is the largest process's, unless all of them together may pass the limit."""
        members = self._members()
        living, runnable = [], False
        for pid, status in members.items():
            threads = _threads(pid) if status.threads > 1 else {f"/proc/{pid}": status}
            # A process shows its memory only through a thread that lives, which its first may not.
            living += [path for path, each in threads.items() if each.state != b"Z"][:1]
            runnable |= any(each.state == b"R" for each in threads.values())
        peaks = [_size(f"{path}/status", b"VmHWM:") for path in living]
        shared = 0
        if sum(peaks) > memory_limit:  # this counts a shared page once, but is slow to read
            shared = sum(_size(f"{path}/smaps_rollup", b"Pss:") for path in living)
        # A fork or an exit during a measurement can count a page twice, so take the lesser of two.
        memory, self._shared = max([*peaks, min(shared, self._shared)]), shared
        seconds = sum(each.ticks for each in members.values()) / os.sysconf("SC_CLK_TCK")
        return Usage(len(members), seconds, memory, runnable)

    def end(self) -> None:
        """Kill them all."""
        members = self._members()
        if self.leader:
            with suppress(OSError):
                os.killpg(self.leader, signal.SIGKILL)
        for pid in members:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)

    def _members(self) -> dict[int, _Status]:
        numbers = _process_numbers()
        self._older &= numbers  # a number that is free may be used again
        newer = {pid: each for pid in numbers - self._older if (each := _status(f"/proc/{pid}"))}
        children = defaultdict(list)
        for pid, each in newer.items():
            children[each.parent].append(pid)
        if self.leader:
            found = [pid for pid, each in newer.items() if each.session == self.leader]
        else:  # we were interrupted while it was starting, so it is among our own new children
            found = children.pop(os.getpid(), [])
        for parent in found:  # the list grows as children turn up
            found += children.pop(parent, [])
        return {pid: newer[pid] for pid in found}


def _process_numbers() -> set[int]:
    names = os.listdir("/proc") if sys.platform == "linux" else []
    return {int(name) for name in names if name.isdigit()}


def _read(path: str) -> bytes:
    """The content of a file in /proc, or nothing if its process has gone."""
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read()
    return b""


def _status(folder: str) -> _Status | None:
    """Parse the stat file of a process or a thread. `fields` starts at the third of proc(5)."""
    fields = _read(f"{folder}/stat").rpartition(b")")[2].split()
    if not fields:
        return None
    ticks = sum(map(int, fields[11:15]))
    return _Status(fields[0], int(fields[1]), int(fields[3]), ticks, int(fields[17]))


def _threads(pid: int) -> dict[str, _Status]:
    return {path: each for path in glob(f"/proc/{pid}/task/*") if (each := _status(path))}


def _size(path: str, field: bytes) -> int:
    kilobytes = _read(path).partition(b"\n" + field)[2].split(maxsplit=1)
    return 1024 * int(kilobytes[0]) if kilobytes else 0
