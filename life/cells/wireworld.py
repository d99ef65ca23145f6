"""Electrons that run along wires."""

from typing import ClassVar

from .abstract import AbstractCell
from .neighbors import Neighbors
from .symbols import SymbolCell

EMPTY, HEAD, TAIL, WIRE = SYMBOLS = ".Ht="


class WireWorld(SymbolCell):
    """A head becomes a tail, a tail becomes wire, and wire beside 1 or 2 heads becomes a head."""

    symbols = SYMBOLS
    colors: ClassVar = {HEAD: "#3d9bff", TAIL: "#ffffff", WIRE: "#d9822b"}

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        if self == HEAD:
            return type(self)(TAIL)
        if self == TAIL:
            return type(self)(WIRE)
        if self == WIRE and neighbors.cells.count(HEAD) in (1, 2):
            return type(self)(HEAD)
        return self
