"""The circuit on Python integers, one integer for each plane.

Square (r, c) is bit r * (columns + 1) + c. The extra column is always 0, so every
neighbor is one shift away; in text, that column holds the newlines.
"""

from functools import lru_cache
from typing import Self

from life.engine.bitplanes import pack, repitch, unpack
from life.engine.packed import PackedBoard
from life.engine.stepper import Geometry, stepper
from life.plumbing.copies import twin_of


class BitsBoard(PackedBoard[tuple[int, ...]]):
    """The default board, which needs only the standard library."""

    stride = 30

    def after(self, steps: int) -> Self:
        step = stepper(self._automaton, self.edges == "wrap")
        geometry = _geometry(self._box.rows, self._box.columns)
        return twin_of(self, _planes=step(steps, *self._planes, *geometry))

    def population(self) -> int:
        return self._planes[0].bit_count()

    def _pack(self, codes: bytes) -> tuple[int, ...]:
        rows, columns = self._box.rows, self._box.columns
        return tuple(pack(repitch(codes, rows, columns, columns + 1), self._automaton.planes))

    def _unpack(self, table: bytes, start: int, stop: int, newlines: bool) -> bytearray:
        rows, columns = stop - start, self._box.columns
        planes = (
            [plane >> start * (columns + 1) for plane in self._planes] if start else self._planes
        )
        squares = unpack(planes, rows * (columns + 1)).translate(table)
        if not newlines:
            return repitch(squares, rows, columns + 1, columns)
        squares[columns :: columns + 1] = b"\n" * rows
        return squares


@lru_cache(maxsize=4)
def _geometry(rows: int, columns: int) -> Geometry:
    pitch = columns + 1
    first_column = int("1".zfill(pitch) * rows, 2)
    return Geometry(
        pitch=pitch,
        inside=(first_column << columns) - first_column,
        across=columns - 1,
        down=(rows - 1) * pitch,
        first_row=(1 << pitch) - 1,
        first_column=first_column,
    )
