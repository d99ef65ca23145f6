"""Small helpers: copies of objects, caches, reports of progress, and the number of cores."""

import os
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int], object]  # is told of each amount of work that is done


def ignore(_news: object) -> None:
    """A callback that does nothing."""


class CancelledError(Exception):
    """Ends a job whose result is no longer wanted."""


def copy_with(original: T, **changes: object) -> T:
    """An object with the same attributes, but for the changes."""
    copy = object.__new__(type(original))
    copy.__dict__ = original.__dict__ | changes
    return copy


def cores() -> int:
    """The cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


# A cache for what is worked out once for a kind. It is bounded, as a program may make many kinds.
cached: Callable[[T], T] = lru_cache(maxsize=256)  # type: ignore[assignment]
