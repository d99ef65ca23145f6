"""Cells at positions: the form in which files, engines and pictures hand boards to each other.

A region holds state numbers, and an `Alphabet` says which cells they are. State 0 is the
background, which also fills the plane beyond the region's bounds. There are three forms:

- `Dense` has a byte for each square of a box. It suits a bounded board.
- `Tree` is a quadtree whose memory follows its distinct content. It suits the open plane.
- `Scatter` lists its cells one by one, and alone can hold states above 255.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from .box import Box, Square

LEAF = 4  # the level of a quadtree's leaf
SIDE = 1 << LEAF  # of a *tile*, the square of states that a leaf holds
SAME = bytes(range(256))  # the table that changes no state


class Region(ABC):
    """Immutable. Two are equal when their bounds and their states are, whatever their forms."""

    bounds: Box
    is_compact = False  # whether it costs no more to go through every square of the bounds

    @abstractmethod
    def counts(self) -> dict[int, int]:
        """For each state that occurs within the bounds, how many squares have it."""

    @abstractmethod
    def cells(self) -> Iterator[tuple[Square, int]]:
        """Each square that isn't background, with its state."""

    @abstractmethod
    def window(self, box: Box, zoom: int = 0, table: Sequence[int] = SAME) -> bytes:
        """A byte for each square of a box, row after row: `table[state]`, or 0 past the bounds.

        With a zoom, the box is measured in dots that are 2^zoom squares across. A dot shows any
        of its squares that isn't 0, so that a lone cell stays visible.
        """

    @abstractmethod
    def renumbered(self, table: Sequence[int]) -> Region:
        """The region with `table[state]` in place of each state."""

    @abstractmethod
    def moved(self, down: int, right: int) -> Region:
        """The same cells in another place."""

    @abstractmethod
    def cropped(self) -> Region:
        """The region with bounds that just hold all but the background."""

    @abstractmethod
    def flipped(self) -> Region:
        """The region with left and right exchanged. Its position is unspecified."""

    @abstractmethod
    def transposed(self) -> Region:
        """The region with rows and columns exchanged. Its position is unspecified."""

    @abstractmethod
    def overlaid(self, over: Region) -> Region:
        """The region with another's cells on top. A tree grows to hold them; the others don't."""

    @abstractmethod
    def with_state(self, squares: list[Square], state: int) -> Region:
        """The region with some squares set. In a dense region, they must lie within the bounds."""

    def filled(self) -> int:
        """How many squares aren't background."""
        return sum(count for state, count in self.counts().items() if state)

    def population(self, alive: Sequence[bool]) -> int:
        """How many squares have a state that lives."""
        return sum(count for state, count in self.counts().items() if alive[state])

    @abstractmethod
    def tiles(self) -> dict[Square, bytes]:
        """The states of each tile that isn't blank, by its top left. One starts at the origin."""

    def at_origin(self) -> Region:
        """Moved so that the bounds start at row 0 and column 0."""
        return self.moved(-self.bounds.top, -self.bounds.left)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Region) or self.bounds != other.bounds:
            return False
        return self.counts() == other.counts() and self._has_the_cells_of(other)

    def _has_the_cells_of(self, other: Region) -> bool:
        return dict(self.cells()) == dict(other.cells())


def byte_table(table: Sequence[int]) -> bytes:
    """A table in the form that `bytes.translate` takes."""
    return bytes(table[:256]) + SAME[len(table) :]
