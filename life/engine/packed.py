"""What the two fast engines share: a box of codes, packed into one plane for each bit."""

from __future__ import annotations

from abc import abstractmethod
from typing import Generic, Self, TypeVar

from life.engine.automaton import Automaton
from life.engine.board import Board
from life.space.box import Box, Edges
from life.space.dense import Dense
from life.space.region import Region

Planes = TypeVar("Planes")


class PackedBoard(Board, Generic[Planes]):
    """A board with dead or wrapped edges. Each subclass has its own way to hold the planes."""

    def __init__(self, automaton: Automaton, box: Box, edges: Edges, planes: Planes) -> None:
        self.alphabet, self.edges = automaton.alphabet, edges
        self._automaton, self._box, self._planes = automaton, box, planes

    @classmethod
    def of(cls, automaton: Automaton, region: Region, box: Box, edges: Edges) -> Self:
        """A board for the part of a region in a box. The states are those of the automaton."""
        codes = region.window(box, table=automaton.codes)
        return cls(automaton, box, edges, cls._pack(codes, box, automaton))

    @abstractmethod
    def after(self, steps: int) -> PackedBoard[Planes]: ...

    def bounds(self) -> Box:
        return self._box

    def region(self) -> Dense:
        return Dense(self._box, bytes(self._unpack(self._automaton.states, newlines=False)))

    def fingerprint(self) -> object:
        return self._planes

    def text(self) -> bytes | bytearray:
        symbols = self._automaton.symbols
        return self._unpack(symbols, newlines=True) if symbols else super().text()

    def surely_clear(self, border: int) -> bool:
        """Whether a quick look finds only background this near to the edges."""
        return False

    @staticmethod
    @abstractmethod
    def _pack(codes: bytes, box: Box, automaton: Automaton) -> Planes:
        """The planes for a code on each square."""

    @abstractmethod
    def _unpack(self, table: bytes, newlines: bool) -> bytearray:
        """`table[code]` for each square, perhaps with a newline after each row."""
