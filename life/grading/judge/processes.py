"""The processes that a program starts. Linux shows them all; elsewhere, only their group.

This process may have other children meanwhile: another student's program, or the C compiler. So a
process is a member only if it shares the program's session, descends from a member, or has
inherited the mark that the program was given in its environment.
"""

import ctypes
import os
import secrets
import signal
import sys
from contextlib import suppress
from glob import glob
from threading import Lock
from typing import ClassVar, NamedTuple, Self

_LINUX = sys.platform == "linux"
_SET_CHILD_SUBREAPER = 36
_MARK = "LIFE_JUDGE_RUN"


class Usage(NamedTuple):
    """What the processes use, as far as that can be seen."""

    seconds: float
    memory: int
    runnable: bool  # a member is at work, or would be if it had a processor


class _Process(NamedTuple):
    state: bytes
    parent: int
    session: int
    ticks: int  # of processor time, its finished children's included


class Descendants:
    """While one exists, orphans become our children, so none can slip away unseen."""

    _existing: ClassVar[set["Descendants"]] = set()
    _lock = Lock()

    def __init__(self) -> None:
        self.leader = 0  # the program, which leads a session
        self._mark = secrets.token_hex(8)
        self._older = _process_numbers()  # passing these over makes a look ten times quicker
        self._known: set[int] = set()
        self._shared = 0

    def __enter__(self) -> Self:
        with self._lock:
            self._existing.add(self)
            _adopt_orphans(True)
        return self

    def __exit__(self, *_: object) -> None:
        if not self.leader:  # interrupted while the program was starting
            self.end()
        with self._lock:
            self._existing.discard(self)
            _adopt_orphans(bool(self._existing))

    def environment(self) -> dict[str, str]:
        """For the program."""
        return {**os.environ, _MARK: self._mark}

    def usage(self) -> Usage:
        """A page that several members share, as after a fork, counts once."""
        members = self._members()
        peak = max((_size(pid, "status", b"VmHWM:") for pid in members), default=0)
        shared = (
            sum(_size(pid, "smaps_rollup", b"Pss:") for pid in members) if len(members) > 1 else 0
        )
        # A fork or an exit in the midst of one look can count a page twice, but hardly in two.
        memory, self._shared = max(peak, min(shared, self._shared)), shared
        seconds = sum(each.ticks for each in members.values()) / os.sysconf("SC_CLK_TCK")
        return Usage(seconds, memory, any(map(_is_runnable, members)))

    def running(self) -> bool:
        """Whether any member is left, once the leader has been waited for."""
        if _LINUX:
            return any(each.state != b"Z" for each in self._members().values())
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

    def _members(self) -> dict[int, _Process]:
        numbers = _process_numbers()
        self._older &= numbers  # a number that is free may be used again
        newer = {pid: each for pid in numbers - self._older if (each := _process(pid))}
        found = [pid for pid, each in newer.items() if self._is_own(pid, each)]
        for parent in found:  # the list grows as children turn up
            found += [
                pid for pid, each in newer.items() if each.parent == parent and pid not in found
            ]
        self._known = set(found)
        return {pid: newer[pid] for pid in found}

    def _is_own(self, pid: int, process: _Process) -> bool:
        if pid in self._known or (self.leader and process.session == self.leader):
            return True
        return process.parent == os.getpid() and self._mark.encode() in _read(pid, "environ")


def _adopt_orphans(adopt: bool) -> None:
    if _LINUX:
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, ctypes.c_ulong(adopt), 0, 0, 0)


def _process_numbers() -> set[int]:
    return {int(name) for name in os.listdir("/proc") if name.isdigit()} if _LINUX else set()


def _read(pid: int, name: str) -> bytes:
    """Nothing if the process has gone."""
    with suppress(OSError), open(f"/proc/{pid}/{name}", "rb") as file:
        return file.read()
    return b""


def _process(pid: int, name: str = "stat") -> _Process | None:
    """The fields are those of proc(5), from the third on."""
    fields = _read(pid, name).rpartition(b")")[2].split()
    if not fields:
        return None
    return _Process(fields[0], int(fields[1]), int(fields[3]), sum(map(int, fields[11:15])))


def _is_runnable(pid: int) -> bool:
    """Whether any of its threads is. The state of a process is only that of its first."""
    threads = (_process(pid, name) for name in glob("task/*/stat", root_dir=f"/proc/{pid}"))
    return any(thread and thread.state == b"R" for thread in threads)


def _size(pid: int, name: str, field: bytes) -> int:
    kilobytes = _read(pid, name).partition(b"\n" + field)[2].split(maxsplit=1)
    return 1024 * int(kilobytes[0]) if kilobytes else 0
