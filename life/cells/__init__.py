"""The rules. No other part of the package states one."""

from life.cells.abstract import NEIGHBORHOODS, AbstractCell, Neighbors
from life.cells.brain import BriansBrainCell
from life.cells.conway import ConwayCell, SeedsCell
from life.cells.fredkin import FredkinCell, ModifiedFredkinCell
from life.cells.handle import AnyCell, Cell, Kind
from life.cells.names import KINDS, kind_named, rule

__all__ = [
    "KINDS",
    "NEIGHBORHOODS",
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
    "kind_named",
    "rule",
]
