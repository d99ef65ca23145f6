"""What the two fast engines share: a box of codes, packed into one plane for each bit."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from life.engine.automaton import Automaton
from life.engine.board import Board, pace_of_bits
from life.space.box import Box, Edges
from life.space.dense import Dense
from life.space.region import SAME, Region

Planes = TypeVar("Planes")


class PackedBoard(Board, Generic[Planes]):
    """A board with dead or wrapped edges. Each subclass has its own way to hold the planes."""

    def __init__(self, automaton: Automaton, region: Region, edges: Edges) -> None:
        """The region's states are those of the automaton."""
        self.alphabet, self.edges = automaton.alphabet, edges
        self._automaton, self._box = automaton, region.bounds
        self._planes = self._pack(region.window(self._box, table=automaton.codes))
        self.pace = pace_of_bits(self._box.area)

    def bounds(self) -> Box:
        return self._box

    def region(self) -> Dense:
        return self._rows(self._box)

    def window(self, box: Box, zoom: int = 0, table: Sequence[int] = SAME) -> bytes:
        return self._rows(self._box & box.zoomed_in(zoom)).window(box, zoom, table)

    def fingerprint(self) -> object:
        return self._planes

    def text(self) -> bytes | bytearray:
        symbols = self._automaton.symbols
        return self._unpack(symbols, 0, self._box.rows, True) if symbols else super().text()

    def _rows(self, part: Box) -> Dense:
        """The whole rows that a part of the board touches."""
        start = part.top - self._box.top if part.area else 0
        states = self._unpack(self._automaton.states, start, start + part.rows, False)
        return Dense(self._box._replace(top=part.top, rows=part.rows), bytes(states))

    @abstractmethod
    def _pack(self, codes: bytes) -> Planes:
        """The planes for a code on each square."""

    @abstractmethod
    def _unpack(self, table: bytes, start: int, stop: int, newlines: bool) -> bytearray:
        """`table[code]` for each square of some rows, perhaps with a newline after each row."""
