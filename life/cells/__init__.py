"""The rules. Begin with `abstract`, then `conway`, `fredkin` and `handle`.

Every engine is derived from these classes. `families` has those behind rule strings.
"""

from life.cells.abstract import AbstractCell
from life.cells.brain import BriansBrainCell
from life.cells.conway import ConwayCell, SeedsCell
from life.cells.fredkin import FredkinCell, ModifiedFredkinCell
from life.cells.handle import AnyCell, Cell, Kind
from life.cells.neighbors import Neighbors

__all__ = [
    "KINDS",
    "AbstractCell",
    "AnyCell",
    "BriansBrainCell",
    "Cell",
    "ConwayCell",
    "FredkinCell",
    "Kind",
    "ModifiedFredkinCell",
    "Neighbors",
    "SeedsCell",
]

# List a new cell class here, and every command, file and menu knows it by name.
KINDS: tuple[Kind, ...] = (
    ConwayCell,
    FredkinCell,
    Cell,
    ModifiedFredkinCell,
    SeedsCell,
    BriansBrainCell,
)
