"""The cells behind rule strings such as B36/S23. Each family has its own view of the neighbors."""

from collections.abc import Hashable
from typing import ClassVar

from life.cells.abstract import AbstractCell
from life.cells.conway import ConwayCell
from life.cells.neighbors import Neighbors


class RuleCell(ConwayCell):
    """A two-state cell whose subclass lists the *situations* that give birth and survival."""

    _born: ClassVar[frozenset[Hashable]]
    _survives: ClassVar[frozenset[Hashable]]

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return self._with(alive=self._will_live(neighbors))

    def _will_live(self, neighbors: Neighbors) -> bool:
        return self._situation(neighbors) in (self._survives if self._alive else self._born)

    def _situation(self, around: Neighbors) -> Hashable:
        return around.total


class OrthogonalCell(RuleCell):
    """Counts the four neighbors beside its edges: B13/S13V."""

    def _situation(self, around: Neighbors) -> Hashable:
        return around.orthogonal


class HexagonalCell(RuleCell):
    """Counts six neighbors, as on a honeycomb that is sheared into squares: B245/S3H."""

    def _situation(self, around: Neighbors) -> Hashable:
        count: int = around.total - around.northeast - around.southwest
        return count


class MapCell(RuleCell):
    """Tells all of its 512 situations apart."""

    def _situation(self, around: Neighbors) -> Hashable:
        above = around.northwest, around.north, around.northeast
        below = around.southwest, around.south, around.southeast
        return *above, around.west, self._alive, around.east, *below


class HexagonalMapCell(MapCell):
    """The same, with six neighbors."""

    def _situation(self, around: Neighbors) -> Hashable:
        above, below = (around.northwest, around.north), (around.south, around.southeast)
        return *above, around.west, self._alive, around.east, *below


class OrthogonalMapCell(MapCell):
    """The same, with four."""

    def _situation(self, around: Neighbors) -> Hashable:
        return around.north, around.west, self._alive, around.east, around.south
