"""Running several streams of output on all cores, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from threading import Event, Lock

from life.engine.timeline import Progress
from life.plumbing.machine import cores
from life.plumbing.pool import CalledOffError, Pool

AHEAD = 1 << 21  # bytes that a stream may make before they are taken


def in_order(
    stream: Callable[[int, Progress], Iterator[bytes]], count: int, progress: Progress | None
) -> Iterator[bytes]:
    """The pieces of streams 0 to `count` - 1, in turn.

    A stream must report progress often: that is where it is stopped if the reader gives up.
    """
    stopped, reporting = Event(), Lock()

    def report(amount: int) -> None:
        if stopped.is_set():
            raise CalledOffError
        if progress:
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
