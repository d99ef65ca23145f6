"""The circuit on Python integers, one integer for each plane.

Square (r, c) is bit r * (columns + 1) + c. The extra column is always 0, so every
neighbor is one shift away; in text, that column holds the newlines.
"""

from functools import lru_cache

from life.engine.automaton import Automaton
from life.engine.integers import stepper
from life.engine.packed import PackedBoard
from life.engine.planes import pack, repitch, unpack
from life.space.box import Box


class BitsBoard(PackedBoard[tuple[int, ...]]):
    """The default board, which needs only the standard library."""

    stride = 30

    def after(self, steps: int) -> "BitsBoard":
        step = stepper(self._automaton, self.edges == "wrap")
        planes = step(steps, *self._planes, **_geometry(self._box.rows, self._box.columns))
        return BitsBoard(self._automaton, self._box, self.edges, planes)

    def population(self) -> int:
        return self._planes[0].bit_count()

    @staticmethod
    def _pack(codes: bytes, box: Box, automaton: Automaton) -> tuple[int, ...]:
        return tuple(pack(repitch(codes, box.rows, box.columns, box.columns + 1), automaton.planes))

    def _unpack(self, table: bytes, newlines: bool) -> bytearray:
        rows, columns = self._box.rows, self._box.columns
        squares = unpack(self._planes, rows * (columns + 1)).translate(table)
        if not newlines:
            return repitch(squares, rows, columns + 1, columns)
        squares[columns :: columns + 1] = b"\n" * rows
        return squares


@lru_cache(maxsize=4)
def _geometry(rows: int, columns: int) -> dict[str, int]:
    """The shifts and masks that `stepper` names."""
    pitch = columns + 1
    first_column = int("1".zfill(pitch) * rows, 2)
    return {
        "pitch": pitch,
        "inside": (first_column << columns) - first_column,
        "across": columns - 1,
        "down": (rows - 1) * pitch,
        "first_row": (1 << pitch) - 1,
        "first_column": first_column,
    }
