"""A region with a byte for each square."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from life.plumbing import copy_with

from .box import Box, Square
from .region import SAME, Region, byte_table


class Dense(Region):
    """`states` holds the squares of `bounds`, row after row."""

    is_compact = True

    def __init__(self, bounds: Box, states: bytes) -> None:
        self.bounds, self.states = bounds, states

    def counts(self) -> dict[int, int]:
        return self._counts

    @cached_property
    def _counts(self) -> dict[int, int]:
        # Deleting one state at a time is far quicker than counting square by square. But most
        # squares have state 0 or 1, and deleting those together is quicker still.
        rest = self.states.translate(None, b"\0\1")
        ones = self.states.count(1)
        counts = {0: len(self.states) - len(rest) - ones, 1: ones}
        while rest:
            others = rest.translate(None, rest[:1])
            counts[rest[0]] = len(rest) - len(others)
            rest = others
        return {state: count for state, count in counts.items() if count}

    def cells(self) -> Iterator[tuple[Square, int]]:
        top, left, _, columns = self.bounds
        for filled in re.finditer(rb"[^\0]", self.states):  # which skips the background at once
            row, column = divmod(filled.start(), columns)
            yield (top + row, left + column), filled[0][0]

    def window(self, box: Box, zoom: int = 0, table: Sequence[int] = SAME) -> bytes:
        shades = byte_table(table)
        if box == self.bounds and not zoom:
            return self.states if shades == SAME else self.states.translate(shades)
        from .raster import window

        return window(self.states, self.bounds, box, zoom, shades)

    def renumbered(self, table: Sequence[int]) -> Dense:
        states = byte_table(table)
        if all(states[state] == state for state in self.counts()):
            return self
        return Dense(self.bounds, self.states.translate(states))

    def moved(self, down: int, right: int) -> Dense:
        return copy_with(self, bounds=self.bounds.moved(down, right))  # which keeps the counts

    def cropped(self) -> Dense:
        from .raster import filled_part

        box = filled_part(self.states, self.bounds)
        return self if box == self.bounds else Dense(box, self.window(box))

    def flipped(self) -> Dense:
        from .raster import rows_of

        rows = rows_of(self.states, self.bounds.columns)
        return Dense(self.bounds, b"".join(row[::-1] for row in rows))

    def transposed(self) -> Dense:
        _, _, rows, columns = self.bounds
        states = b"".join(self.states[column::columns] for column in range(columns))
        return Dense(Box(0, 0, columns, rows), states)

    def overlaid(self, over: Region) -> Dense:
        from .raster import overlay

        return Dense(self.bounds, overlay([over.window(self.bounds), self.states]))

    def with_state(self, squares: list[Square], state: int) -> Dense:
        box, states = self.bounds, bytearray(self.states)
        for row, column in squares:
            states[(row - box.top) * box.columns + column - box.left] = state
        return Dense(box, bytes(states))

    def tiles(self) -> dict[Square, bytes]:
        from .raster import tiles_of

        return tiles_of(self.states, self.bounds)

    def _has_the_cells_of(self, other: Region) -> bool:
        return self.states == other.window(self.bounds)
