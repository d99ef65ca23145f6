"""Running a Python function in other processes, where it doesn't hold this one's global lock.

`ProcessPoolExecutor` hangs if a worker is killed while it sends a result, as by `timeout`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")


@contextmanager
def in_processes(work: Callable[[Part], Result], size: int) -> Iterator[Callable[[Part], Result]]:
    """A function that runs `work` in one of `size` workers. It is `work` itself if none starts."""
    workers, idle = [], SimpleQueue[Connection]()

    def in_a_worker(part: Part) -> Result:
        pipe = idle.get()
        try:
            pipe.send(part)
            result: Result | Exception = pipe.recv()
        except (EOFError, OSError):
            raise OSError("a worker process was killed, perhaps for lack of memory") from None
        finally:
            idle.put(pipe)
        if isinstance(result, Exception):
            raise result
        return result

    try:
        with suppress(OSError):
            for _ in range(size):
                ours, theirs = Pipe()
                with theirs:
                    worker = Process(target=_serve, args=(work, theirs, ours), daemon=True)
                    worker.start()
                workers.append(worker)
                idle.put(ours)
        yield in_a_worker if workers else work
    finally:
        for worker in workers:
            worker.kill()


def _serve(work: Callable[[Any], object], pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()  # so that the pipe ends when the parent does, however that happens
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            part = pipe.recv()
            try:
                pipe.send(work(part))
            except Exception as error:
                pipe.send(error)
