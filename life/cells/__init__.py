"""The rules. Begin with `abstract`, then `conway`, `fredkin` and `handle`.

Every engine is derived from these classes. `families` and `history` have those behind rule
strings, and `rulefile` the one behind Golly's files. `symbols` is the base of cells with many
states.
"""

from .abstract import AbstractCell
from .brain import BriansBrainCell
from .conway import ConwayCell, SeedsCell
from .fredkin import FredkinCell, ModifiedFredkinCell
from .handle import AnyCell, Cell, Kind
from .neighbors import Neighbors
from .symbols import SymbolCell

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
    "SymbolCell",
]

# List a new cell class here, and every command, file and menu knows it by name. The help for
# `--cell` gives examples, which it may join.
KINDS: tuple[Kind, ...] = (
    ConwayCell,
    FredkinCell,
    Cell,
    ModifiedFredkinCell,
    SeedsCell,
    BriansBrainCell,
)
