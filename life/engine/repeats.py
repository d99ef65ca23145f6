"""Noticing that a run has come back to an earlier state."""

from collections import deque
from copy import copy
from typing import Self

from life.plumbing.copies import twin_of


class Repeats:
    """Remembers the latest few states, and one *landmark* that moves up ever more rarely.

    The latest states show a short period at its first repeat. The landmark shows a period of any
    length in constant memory, once the time between its moves exceeds it (Brent's method).
    """

    def __init__(self, memory: int) -> None:
        self._states: deque[object] = deque(maxlen=memory)
        self._numbers: deque[int] = deque(maxlen=memory)
        self._landmark: object = None
        self._landmark_number = 0

    def see(self, number: int, state: object) -> int:
        """Take in a generation. Gives the time since an equal state, or 0 if none is known."""
        period = 0
        if state in self._states:
            period = number - self._numbers[self._states.index(state)]
        elif state == self._landmark:
            period = number - self._landmark_number
        self._states.appendleft(state)
        self._numbers.appendleft(number)
        if number >= 2 * self._landmark_number:
            self._landmark, self._landmark_number = state, number
        return period

    def __copy__(self) -> Self:
        return twin_of(self, _states=copy(self._states), _numbers=copy(self._numbers))
