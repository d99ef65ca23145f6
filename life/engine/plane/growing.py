"""The open plane, as a board with dead edges that the pattern is never allowed to reach.

Nothing spreads faster than a square a generation, so a margin of n blank squares is good for
n generations. When those are spent the pattern is measured again, and moved to a board of a
better size if need be.
"""

from __future__ import annotations

from functools import lru_cache
from time import perf_counter
from typing import Any

from life.engine.board import Board
from life.engine.packed import PackedBoard
from life.space.box import MAX_CELLS, Box
from life.space.region import Region


class GrowingBoard(Board):
    """`room` is the generations that the inner board is known to be good for."""

    edges = "open"

    def __init__(self, inner: PackedBoard[Any], room: int = 0, seconds: float = 0) -> None:
        self.alphabet, self.stride, self.native = inner.alphabet, inner.stride, inner.native
        self._inner, self._room = inner, room
        self.seconds = seconds  # that its generations as a box have taken

    def after(self, steps: int) -> GrowingBoard:
        began, inner, room = perf_counter(), self._inner, self._room
        while steps:
            room = room or _room_on(inner)
            if not room:
                content = _content(inner)
                inner = inner.reframed(content, frame_for(content.bounds))
                room = _margin(content.bounds)
            batch = min(steps, room)
            inner = inner.after(batch)
            steps, room = steps - batch, room - batch
        return GrowingBoard(inner, room, self.seconds + perf_counter() - began)

    def frame(self) -> Box:
        """All the squares that are stepped."""
        return self._inner.bounds()

    def population(self) -> int:
        return self._inner.population()

    def region(self) -> Region:
        return _content(self._inner)

    def fingerprint(self) -> object:
        return self.frame(), self._inner.fingerprint()


def frame_for(box: Box) -> Box:
    """The board to give a pattern with these bounds."""
    return box.padded(_margin(box))


def _room_on(inner: PackedBoard[Any]) -> int:
    """The narrowest gap around the pattern, or 0 if the board no longer suits it.

    A board that still suits is kept, so that a repeating pattern repeats its fingerprint.
    """
    frame = inner.bounds()
    guess = _margin(frame) // 5 + 1
    if inner.surely_clear(guess):
        return guess
    box = _content(inner).bounds
    gaps = [box.top - frame.top, box.left - frame.left]
    gaps += [frame.bottom - box.bottom, frame.right - box.right]
    suits = _margin(box) // 2 < min(gaps) and max(gaps) <= 4 * _margin(box)
    return min(gaps) if suits else 0


@lru_cache(maxsize=1)  # asked for several times in a row, and too large to keep with each board
def _content(inner: Board) -> Region:
    return inner.region().cropped()


def _margin(box: Box) -> int:
    """In proportion to the pattern, so that moves grow rare; thin where it is very long."""
    affordable = MAX_CELLS // 8 // (box.rows + box.columns + 1)
    return max(1, min(8 + min(box.rows, box.columns) // 8, affordable))
