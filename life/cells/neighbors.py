"""What a cell is told about the eight squares around it."""

from __future__ import annotations

from typing import NamedTuple

# Rows down and columns to the right.
SIDES = (-1, 0), (0, -1), (0, 1), (1, 0)
CORNERS = (-1, -1), (-1, 1), (1, -1), (1, 1)
AROUND = SIDES + CORNERS

# An *arrangement* is a number whose bit n tells whether the neighbor at AROUND[n] lives.
ARRANGEMENTS = range(256)
SIDE_BITS = 0b1111
# An arrangement for each pair of counts, which stands for all the others with those counts.
EXAMPLES = [sides | corners << 4 for sides in (0, 1, 3, 7, 15) for corners in (0, 1, 3, 7, 15)]


class _Counts(NamedTuple):
    orthogonal: int
    diagonal: int


def _direction(down: int, right: int) -> property:
    """A field of `Neighbors` that notes when it is read."""
    bit = AROUND.index((down, right))

    def lives(neighbors: Neighbors) -> int:
        if neighbors._arrangement is None:
            raise AttributeError("Neighbors that are made from two counts have no directions")
        neighbors._told_a_direction = True
        return neighbors._arrangement >> bit & 1

    return property(lives)


class Neighbors(_Counts):
    """How many cells live beside a cell's edges and at its corners, and 0 or 1 for each direction.

    It unpacks, compares and hashes as the two counts alone.
    """

    northwest, north, northeast = _direction(-1, -1), _direction(-1, 0), _direction(-1, 1)
    west, east = _direction(0, -1), _direction(0, 1)
    southwest, south, southeast = _direction(1, -1), _direction(1, 0), _direction(1, 1)

    _arrangement: int | None = None
    _told_a_direction = False

    @property
    def total(self) -> int:
        """The live cells among all eight."""
        return self.orthogonal + self.diagonal


def arranged(arrangement: int) -> Neighbors:
    """What a cell is told about an arrangement."""
    neighbors = Neighbors((arrangement & SIDE_BITS).bit_count(), (arrangement >> 4).bit_count())
    neighbors._arrangement = arrangement
    return neighbors
