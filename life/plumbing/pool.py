"""How many threads the machine allows, and running work on them that lets go of Python's lock.

Where none can start, the caller does the work. `ThreadPoolExecutor` would fail there, and leave
the failed job in its queue to be done twice.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

from .sharing import CalledOffError, Progress

_Given = TypeVar("_Given")
Result = TypeVar("Result")

# The address space that allows one thread. Each reserves a stack and a heap, which the job may
# need. And one that gets no heap makes a system call for each allocation.
ROOM = 2 << 30

AHEAD = 1 << 21  # bytes that a stream may make before they are taken


def cores() -> int:
    """The cores that this process may run on."""
    with suppress(AttributeError, OSError):  # only Linux tells, and a sandbox may forbid asking
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def address_space() -> int:
    """The bytes that this process may reserve. Under `ulimit -v` or `-d`, unused ones count."""
    with suppress(ImportError, OSError):  # Windows has no such limits
        from resource import RLIM_INFINITY, RLIMIT_AS, RLIMIT_DATA, getrlimit

        limits = {getrlimit(RLIMIT_AS)[0], getrlimit(RLIMIT_DATA)[0]}
        return min(limits - {RLIM_INFINITY}, default=sys.maxsize)
    return sys.maxsize


class _Job(Generic[Result]):
    def __init__(self, work: Callable[[], Result]) -> None:
        self._work = work
        self._outcome: SimpleQueue[Result | BaseException] = SimpleQueue()

    def run(self) -> None:
        try:
            self._outcome.put(self._work())
        except BaseException as error:
            self._outcome.put(error)

    def result(self) -> Result:
        while True:
            with suppress(Empty):  # on Windows, Ctrl-C is noticed only between two waits
                outcome = self._outcome.get(timeout=0.2)
                break
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome


class Pool:
    """As many `threads` as the system allows, up to `size`. There may be none."""

    def __init__(self, size: int) -> None:
        self.threads: list[Thread] = []
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._closed = False
        with suppress(RuntimeError):
            for _ in range(min(size, address_space() // ROOM)):
                thread = Thread(target=self._serve, daemon=True)
                thread.start()
                self.threads.append(thread)

    def submit(self, work: Callable[[_Given], Result], part: _Given) -> Callable[[], Result]:
        """Gives a function to call once for the result. With no threads, that does the work."""
        if not self.threads:
            return partial(work, part)
        job = _Job(partial(work, part))
        self._jobs.put(job.run)
        return job.result

    def close(self) -> None:
        """Drop the jobs that haven't begun, and wait for the others."""
        self._closed = True
        for _ in self.threads:
            self._jobs.put(None)
        for thread in self.threads:
            thread.join()

    def _serve(self) -> None:
        while (job := self._jobs.get()) and not self._closed:
            job()
            del job  # an idle thread must not keep a large board alive


def on_all_cores(work: Callable[[_Given], Result], parts: Iterable[_Given]) -> list[Result]:
    """The result for each part. The caller takes the first, as waking a thread takes a while."""
    first, *others = parts
    results = [_shared_pool().submit(work, part) for part in others]
    return [work(first), *(result() for result in results)]


@cache
def _shared_pool() -> Pool:
    return Pool(cores())


if hasattr(os, "register_at_fork"):  # a child process inherits the pool without its threads
    os.register_at_fork(after_in_child=_shared_pool.cache_clear)


def in_order(
    stream: Callable[[int, Progress], Iterator[bytes]], count: int, progress: Progress
) -> Iterator[bytes]:
    """The pieces of streams 0 to `count` - 1, in turn.

    A stream must report progress often: that is where it is stopped if the reader gives up.
    """
    stopped, reporting = Event(), Lock()

    def report(amount: int) -> None:
        if stopped.is_set():
            raise CalledOffError
        with reporting:
            progress(amount)

    streams = (stream(number, report) for number in range(count))
    pool = Pool(cores())
    try:
        running = deque((s, pool.submit(_take, s)) for s in islice(streams, 2 * cores()))
        while running:
            current, result = running.popleft()
            pieces, more = result()
            if more:
                running.appendleft((current, pool.submit(_take, current)))
            elif following := next(streams, None):
                running.append((following, pool.submit(_take, following)))
            yield from pieces
    finally:
        stopped.set()
        pool.close()


def _take(stream: Iterator[bytes]) -> tuple[list[bytes], bool]:
    """The next pieces, and whether there may be more."""
    pieces, size = [], 0
    for piece in stream:
        pieces.append(piece)
        size += len(piece)
        if size >= AHEAD:
            return pieces, True
    return pieces, False
