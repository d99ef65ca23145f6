"""Running work on several cores, in threads or in processes.

Where the system lets none of them start, the caller's own thread does the work.
"""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from functools import lru_cache
from threading import Event, Thread
from typing import Any, TypeVar

from .sharing import cores

Part = TypeVar("Part")
Result = TypeVar("Result")


class _NoWorkers(Executor):
    """Does each job as it is submitted."""

    def submit(self, work: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(work(*args, **kwargs))
        return future


def thread_pool(size: int) -> Executor:
    """Starts all its threads now. One that failed to start later would leave its job queued."""
    pool, all_started = ThreadPoolExecutor(size), Event()
    try:
        for _ in range(size):
            pool.submit(all_started.wait)  # keeps a thread busy, so the next job starts another
    except RuntimeError:
        return _NoWorkers()
    finally:
        all_started.set()
    return pool


def process_pool(size: int) -> Executor:
    """For work that holds Python's global lock."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    try:
        pool = ProcessPoolExecutor(size, initializer=_prepare_worker)
        pool.submit(os.getpid).result(timeout=10)  # shows whether the workers can start
    except (OSError, RuntimeError):
        for worker in active_children():
            worker.kill()
        return _NoWorkers()
    return pool


def _prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


def in_order(
    pool: Executor, work: Callable[[Part], Result], parts: Iterable[Part], ahead: int
) -> Iterator[Result]:
    """Like `pool.map`, but only `ahead` results wait for a slow reader. Shuts the pool down."""
    waiting: deque[Future[Result]] = deque()
    try:
        for part in parts:
            waiting.append(pool.submit(work, part))
            if len(waiting) > ahead:
                yield waiting.popleft().result()
        for future in waiting:
            yield future.result()
    except BrokenExecutor:
        raise OSError("a worker process was killed, perhaps for want of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def on_all_cores(work: Callable[[Part], Result], parts: Iterable[Part]) -> list[Result]:
    """The result for each part. The caller takes the first, as waking a thread takes a while."""
    first, *others = parts
    futures = [_threads_of(os.getpid()).submit(work, part) for part in others]
    return [work(first), *(future.result() for future in futures)]


@lru_cache(maxsize=1)
def _threads_of(_process: int) -> Executor:
    """A forked process needs a pool of its own, since it inherits no threads."""
    return thread_pool(cores())
