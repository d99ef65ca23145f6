"""The open plane, as a board with dead edges that the pattern is never allowed to reach.

Nothing spreads faster than a square a generation, so a margin of n blank squares is good for
n generations. When those are spent the pattern is measured again, and moved to a board of a
better size if need be.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from life.engine.automaton import Automaton
from life.engine.board import Board
from life.engine.packed import PackedBoard
from life.space.box import MAX_CELLS, Box, check_extent
from life.space.region import Region


class GrowingBoard(Board):
    """`room` is the generations that the inner board is surely good for."""

    edges = "open"

    def __init__(self, automaton: Automaton, inner: PackedBoard[Any], room: int) -> None:
        self.alphabet, self.stride = automaton.alphabet, inner.stride
        self._automaton, self._inner, self._room = automaton, inner, room

    @staticmethod
    def of(automaton: Automaton, region: Region, packed: type[PackedBoard[Any]]) -> GrowingBoard:
        """A board for a region, around an inner board of this class."""
        region = region.cropped()
        box = region.bounds
        if box.area > MAX_CELLS:
            raise ValueError(
                f"the pattern has grown to {box}, past the limit of {MAX_CELLS:,} cells"
            )
        check_extent(box.rows, box.columns)
        room = _margin(box)
        return GrowingBoard(automaton, packed.of(automaton, region, box.padded(room), "dead"), room)

    def after(self, steps: int) -> Board:
        board = self
        while steps:
            board, done = board.further(steps)
            steps -= done
        return board

    def further(self, most: int) -> tuple[GrowingBoard, int]:
        """The board as many generations later as there is room for, and their number."""
        room = self._room or self._room_left()
        if not room:
            return GrowingBoard.of(self._automaton, self.region(), type(self._inner)), 0
        steps = min(most, room)
        return GrowingBoard(self._automaton, self._inner.after(steps), room - steps), steps

    def population(self) -> int:
        return self._inner.population()

    def region(self) -> Region:
        return _content(self._inner)

    def fingerprint(self) -> object:
        return self._inner.bounds(), self._inner.fingerprint()

    def _room_left(self) -> int:
        """The narrowest gap around the pattern, or 0 if the inner board no longer suits it.

        A board that still suits is kept, so that a repeating pattern repeats its fingerprint.
        """
        outer = self._inner.bounds()
        quick_guess = _margin(outer) // 5 + 1
        if self._inner.surely_clear(quick_guess):
            return quick_guess
        box = self.bounds()
        gaps = [box.top - outer.top, box.left - outer.left]
        gaps += [outer.bottom - box.bottom, outer.right - box.right]
        return min(gaps) if _margin(box) // 2 < min(gaps) and max(gaps) <= 4 * _margin(box) else 0


@lru_cache(maxsize=1)  # asked for several times in a row, and too large to keep with each board
def _content(inner: Board) -> Region:
    return inner.region().cropped()


def _margin(box: Box) -> int:
    """In proportion to the pattern, so that moves grow rare; thin where it is very long."""
    affordable = MAX_CELLS // 8 // (box.rows + box.columns + 1)
    return max(1, min(8 + min(box.rows, box.columns) // 8, affordable))
