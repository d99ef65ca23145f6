"""The processes that a program starts. Linux shows them; elsewhere there is only their group.

They are its descendants, and those in its session. In the sandbox that is all of them, since an
orphan stays below the sandbox's first process. Outside it, an orphan in a new session is lost.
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


class Descendants:
    """Make one just before the program starts, and then set its `leader`."""

    def __init__(self) -> None:
        self.leader = 0  # the program, which leads a session
        self._older = _process_numbers()  # passing these over makes a look ten times quicker
        self._shared = 0

    def usage(self) -> Usage:
        """A page that several processes share, as after a fork, counts once."""
        members = self._members()
        living, runnable = [], False
        for pid in members:
            # A process shows its memory only through a thread that lives, which its first may not.
            states = {path: _status(path) for path in glob(f"/proc/{pid}/task/*")}
            living += [path for path, each in states.items() if each and each.state != b"Z"][:1]
            runnable |= any(each and each.state == b"R" for each in states.values())
        peak = max((_size(f"{path}/status", b"VmHWM:") for path in living), default=0)
        shared = sum(_size(f"{path}/smaps_rollup", b"Pss:") for path in living) if living[1:] else 0
        # A fork or an exit in the midst of one look can count a page twice, but hardly in two.
        memory, self._shared = max(peak, min(shared, self._shared)), shared
        seconds = sum(each.ticks for each in members.values()) / os.sysconf("SC_CLK_TCK")
        return Usage(len(members), seconds, memory, runnable)

    def end(self) -> None:
        """Kill them all."""
        members = self._members()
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
        found = [pid for pid, each in newer.items() if each.session == self.leader]
        for parent in found:  # the list grows as children turn up
            found += children.pop(parent, [])
        return {pid: newer[pid] for pid in found}


def _process_numbers() -> set[int]:
    names = os.listdir("/proc") if sys.platform == "linux" else []
    return {int(name) for name in names if name.isdigit()}


def _read(path: str) -> bytes:
    """Nothing if the process has gone."""
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read()
    return b""


def _status(folder: str) -> _Status | None:
    """Of a process or a thread. The fields are those of proc(5), from the third on."""
    fields = _read(f"{folder}/stat").rpartition(b")")[2].split()
    if not fields:
        return None
    return _Status(fields[0], int(fields[1]), int(fields[3]), sum(map(int, fields[11:15])))


def _size(path: str, field: bytes) -> int:
    kilobytes = _read(path).partition(b"\n" + field)[2].split(maxsplit=1)
    return 1024 * int(kilobytes[0]) if kilobytes else 0
