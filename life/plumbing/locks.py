"""A lock that neither a fork nor a pickle can take along."""

import os
from _thread import RLock  # `threading` would add a millisecond to each solve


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
