"""Small helpers: copies of objects, caches, reports of progress, and the number of cores."""

import os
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


def cores() -> int:
    """The cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


# For what is worked out once for a kind of cell. It has a bound, since kinds can be made for ever.
remembered: Callable[[T], T] = lru_cache(maxsize=256)  # type: ignore[assignment]
