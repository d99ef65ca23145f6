"""Sharing between copies, threads and processes: objects, caches, and news of progress."""

import os
from _thread import RLock  # `threading` would add a millisecond to each solve
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int], object]  # is told of each amount of work that is done


def unwatched(_news: object) -> None:
    """Stands in where nobody wants to be told."""


class CalledOffError(Exception):
    """Ends a job whose result is no longer wanted."""


def twin_of(original: T, **changes: object) -> T:
    """An object with the same attributes, but for the changes."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__ | changes
    return twin


class Lazy:
    """For a class with cached properties, which one thread may add while another pickles it."""

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__.copy()


class Lock:
    """Each process has its own. One that a thread held at a fork would never be free."""

    def __init__(self) -> None:
        self._by_process: dict[int, RLock] = {}

    def here(self) -> RLock:
        """For a `with` statement."""
        process = os.getpid()
        return self._by_process.get(process) or self._by_process.setdefault(process, RLock())

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Lock, ()


# For what is worked out once for a kind of cell. It has a bound, since kinds can be made for ever.
remembered: Callable[[T], T] = lru_cache(maxsize=256)  # type: ignore[assignment]
