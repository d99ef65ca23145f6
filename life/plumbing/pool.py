"""Threads for work that lets go of the interpreter's lock."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from life.plumbing.cores import cores

if TYPE_CHECKING:
    from concurrent.futures import Executor

Part = TypeVar("Part")
Result = TypeVar("Result")


def on_all_cores(work: Callable[[Part], Result], parts: Iterable[Part]) -> list[Result]:
    """The result for each part. The caller takes the first, as waking a thread takes a while."""
    first, *others = parts
    results = _pool().map(work, others)
    return [work(first), *results]


@cache
def _pool() -> Executor:
    from concurrent.futures import ThreadPoolExecutor  # slow to load, and most jobs need none

    return ThreadPoolExecutor(cores())


if hasattr(os, "register_at_fork"):  # a child process inherits the pool without its threads
    os.register_at_fork(after_in_child=_pool.cache_clear)
