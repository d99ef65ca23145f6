"""Running work on several cores. Where nothing can be started, the caller's own thread does it."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import lru_cache
from threading import Event
from typing import Any, TypeVar

from .sharing import cores

Part = TypeVar("Part")
Result = TypeVar("Result")


class Threads(Executor):
    """A `ThreadPoolExecutor` that does a job in the calling thread if it has no others."""

    def __init__(self, size: int) -> None:
        """Starts all threads now. One that failed to start later would leave its job queued."""
        self._pool: Executor | None = None
        all_started = Event()
        try:
            from concurrent.futures import ThreadPoolExecutor  # fails while Python is exiting

            pool = ThreadPoolExecutor(size)
            for _ in range(size):
                pool.submit(all_started.wait)  # keeps a thread busy, so the next job starts another
            self._pool = pool
        except RuntimeError:
            pass
        finally:
            all_started.set()

    def submit(self, work: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        if self._pool:
            with suppress(RuntimeError):  # the threads stop when the main thread ends
                return self._pool.submit(work, *args, **kwargs)
        future: Future[Result] = Future()
        future.set_result(work(*args, **kwargs))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)


def in_order(work: Callable[[Part], Result], parts: Iterable[Part], size: int) -> Iterator[Result]:
    """The result for each part, from `size` threads that run only a little ahead of the reader."""
    pool = Threads(size)
    waiting: deque[Future[Result]] = deque()
    try:
        for part in parts:
            waiting.append(pool.submit(work, part))
            if len(waiting) > 2 * size:
                yield waiting.popleft().result()
        for future in waiting:
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def on_all_cores(work: Callable[[Part], Result], parts: Iterable[Part]) -> list[Result]:
    """The result for each part. The caller takes the first, as waking a thread takes a while."""
    first, *others = parts
    futures = [_threads_of(os.getpid()).submit(work, part) for part in others]
    return [work(first), *(future.result() for future in futures)]


@lru_cache(maxsize=1)
def _threads_of(_process: int) -> Threads:
    """A forked process needs a pool of its own, since it inherits no threads."""
    return Threads(cores())
