"""Cellular automata on a generic grid. These names are public; every submodule is internal."""

from life.cells import (
    AbstractCell,
    BriansBrainCell,
    Cell,
    ConwayCell,
    FredkinCell,
    ModifiedFredkinCell,
    Neighbors,
    SeedsCell,
    rule,
)
from life.grid import Generation, Life

__version__ = "1.0.0"
__all__ = [
    "AbstractCell",
    "BriansBrainCell",
    "Cell",
    "ConwayCell",
    "FredkinCell",
    "Generation",
    "Life",
    "ModifiedFredkinCell",
    "Neighbors",
    "SeedsCell",
    "rule",
]
