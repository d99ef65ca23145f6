"""The circuit on Python integers, one integer for each bit plane.

Square (r, c) is bit r * (columns + 1) + c. The extra column is always 0, so every
neighbor is one shift away; in text, that column holds the newlines.

`PackedBoard` is what this engine shares with `native`.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any, Generic, NamedTuple, Self, TypeVar

from life.plumbing import cached, copy_with
from life.space import SAME, Box, Dense, Edges, Region

from .automaton import Automaton
from .bitplanes import pack, repitch, unpack
from .board import Board, cost_on_bits
from .circuit import synthesize

BitPlanes = TypeVar("BitPlanes")


class Geometry(NamedTuple):
    """The shifts and masks that a board's size decides. The last four are for a torus."""

    pitch: int
    inside: int
    across: int = 0
    down: int = 0
    first_row: int = 0
    first_column: int = 0


class PackedBoard(Board, Generic[BitPlanes]):
    """A board with dead or wrapped edges. Each subclass has its own way to hold the bit planes."""

    def __init__(self, automaton: Automaton, region: Region, edges: Edges) -> None:
        """The region's states are those of the automaton."""
        self.alphabet, self.edges = automaton.alphabet, edges
        self._automaton, self._box = automaton, region.bounds
        self._bitplanes = self._pack(region.window(self._box, table=automaton.codes))
        self.cost = cost_on_bits(self._box.area)

    def bounds(self) -> Box:
        return self._box

    def region(self) -> Dense:
        return self._rows(self._box)

    def window(self, box: Box, zoom: int = 0, table: Sequence[int] = SAME) -> bytes:
        return self._rows(self._box & box.zoomed_in(zoom)).window(box, zoom, table)

    def fingerprint(self) -> object:
        return self._bitplanes

    def text(self) -> bytes | bytearray:
        symbols = self._automaton.symbols
        return self._unpack(symbols, 0, self._box.rows, True) if symbols else super().text()

    def _rows(self, part: Box) -> Dense:
        """The whole rows that a part of the board touches."""
        start = part.top - self._box.top if part.area else 0
        states = self._unpack(self._automaton.states, start, start + part.rows, False)
        return Dense(self._box._replace(top=part.top, rows=part.rows), bytes(states))

    @abstractmethod
    def _pack(self, codes: bytes) -> BitPlanes:
        """The bit planes for a code on each square."""

    @abstractmethod
    def _unpack(self, table: bytes, start: int, stop: int, newlines: bool) -> bytearray:
        """`table[code]` for each square of some rows, perhaps with a newline after each row."""


class BitsBoard(PackedBoard[tuple[int, ...]]):
    """The default board, which needs only the standard library."""

    stride = 30

    def after(self, steps: int) -> Self:
        step = stepper(self._automaton, self.edges == "wrap")
        geometry = _geometry(self._box.rows, self._box.columns)
        skipped = self._rows_to_skip(steps) * geometry.pitch
        if not skipped:
            return copy_with(self, _bitplanes=step(steps, *self._bitplanes, *geometry))
        bitplanes = step(steps, *[bitplane >> skipped for bitplane in self._bitplanes], *geometry)
        return copy_with(self, _bitplanes=tuple([bitplane << skipped for bitplane in bitplanes]))

    def population(self) -> int:
        return self._bitplanes[0].bit_count()

    def _rows_to_skip(self, steps: int) -> int:
        """How many empty rows at the top no cell can reach in so many steps.

        `after` leaves them out, which makes the integers shorter. Empty rows at the bottom are the
        high bits, and cost nothing anyway. Cells near the bottom edge must keep their place.
        """
        cells, pitch = reduce(or_, self._bitplanes), self._box.columns + 1
        is_near_bottom = cells.bit_length() > (self._box.rows - steps) * pitch
        if is_near_bottom or not self._automaton.has_still_background:
            return 0
        lowest_bit = (cells ^ (cells - 1)).bit_length() - 1
        return max(0, lowest_bit // pitch - steps)

    def _pack(self, codes: bytes) -> tuple[int, ...]:
        _, _, rows, columns = self._box
        return tuple(pack(repitch(codes, rows, columns, columns + 1), self._automaton.bitplanes))

    def _unpack(self, table: bytes, start: int, stop: int, newlines: bool) -> bytearray:
        rows, columns = stop - start, self._box.columns
        bitplanes = (
            [bitplane >> start * (columns + 1) for bitplane in self._bitplanes]
            if start
            else self._bitplanes
        )
        squares = unpack(bitplanes, rows * (columns + 1)).translate(table)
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


_EXPRESSIONS = {
    "inside": "inside",
    "and": "{0} & {1}",
    "or": "{0} | {1}",
    "xor": "{0} ^ {1}",
    "but": "{0} ^ {0} & {1}",  # ~ would make a negative integer, which is slow
    "west": "{0} << 1",
    "east": "{0} >> 1",
    "above": "{0} << pitch",
    "below": "{0} >> pitch",
}
_ON_A_TORUS = _EXPRESSIONS | {
    "west": "{0} << 1 | {0} >> across & first_column",
    "east": "{0} >> 1 | ({0} & first_column) << across",
    "above": "{0} << pitch | {0} >> down",
    "below": "{0} >> pitch | ({0} & first_row) << down",
}


@cached
def stepper(automaton: Automaton, wrap: bool) -> Callable[..., tuple[int, ...]]:
    """`step(steps, *bitplanes, *geometry)`, which returns the bit planes some generations later.

    For Conway's rule, its loop begins with `s2 = s0 << 1`, `s3 = s0 >> 1` and `s4 = s2 ^ s3`.
    """
    gates, outputs = synthesize(automaton)
    expressions = _ON_A_TORUS if wrap else _EXPRESSIONS
    last_use = {source: signal for signal, gate in gates.items() for source in gate.inputs}
    names = {bitplane: f"s{bitplane}" for bitplane in range(automaton.bitplanes)}
    bitplanes = ", ".join(names.values())
    lines = [
        f"def step(steps, {bitplanes}, {', '.join(Geometry._fields)}):",
        " for _ in range(steps):",
    ]
    spare: list[str] = []  # reusing spent variables keeps few large integers in memory
    for signal, (operation, inputs) in gates.items():
        if operation != "bitplane":
            spare += [names[i] for i in set(inputs) if last_use[i] == signal and i not in outputs]
            names[signal] = spare.pop() if spare else f"s{signal}"
            expression = expressions[operation].format(*(names[i] for i in inputs))
            lines.append(f"  {names[signal]} = {expression}")
    lines += [f"  {bitplanes} = {', '.join(names[i] for i in outputs)}", f" return {bitplanes},"]
    scope: dict[str, Any] = {}
    exec("\n".join(lines), scope)
    step: Callable[..., tuple[int, ...]] = scope["step"]
    return step
