"""What a cell is told about the eight squares around it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

Offset = tuple[int, int]  # rows down and columns to the right
SIDES = (-1, 0), (0, -1), (0, 1), (1, 0)
CORNERS = (-1, -1), (-1, 1), (1, -1), (1, 1)
AROUND = SIDES + CORNERS
DIRECTIONS = "north", "west", "east", "south", "northwest", "northeast", "southwest", "southeast"
CLOCKWISE = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)

# An *arrangement* is a number whose bit n tells whether the neighbor at AROUND[n] lives.
ARRANGEMENTS = range(256)
SIDE_BITS = 0b1111
# An arrangement for each pair of counts, which stands for all the others with those counts.
EXAMPLES = [sides | corners << 4 for sides in (0, 1, 3, 7, 15) for corners in (0, 1, 3, 7, 15)]


class NeighborCells(NamedTuple):
    """The cells around a square, clockwise. Beyond a dead edge lies the background."""

    north: Any
    northeast: Any
    east: Any
    southeast: Any
    south: Any
    southwest: Any
    west: Any
    northwest: Any


def _direction(name: str) -> property:
    """A field of `Neighbors` that notes when it is read."""
    bit = DIRECTIONS.index(name)

    def lives(neighbors: Neighbors) -> int:
        if neighbors._arrangement is None:
            raise AttributeError(
                "Neighbors made from counts lack directions: use Neighbors(north=1)"
            )
        neighbors._told_a_direction = True
        return neighbors._arrangement >> bit & 1

    return property(lives)


def _refuse(*_arguments: object) -> NoReturn:
    raise TypeError(
        "Neighbors is no number, collection or key: write neighbors.total for the count of live "
        "cells, neighbors.orthogonal or .diagonal for part of them, neighbors.north and so on, or "
        "neighbors.cells for the cells themselves"
    )


class Neighbors:
    """How many cells live beside a cell's edges and at its corners, and 0 or 1 for each direction.

    Make one from counts, as `Neighbors(1, 2)`, or from directions, as `Neighbors(north=1, east=1)`.
    To have `cells`, give it cells: `Neighbors(north=ConwayCell(True))`.
    """

    northwest, north, northeast = map(_direction, ("northwest", "north", "northeast"))
    west, east = map(_direction, ("west", "east"))
    southwest, south, southeast = map(_direction, ("southwest", "south", "southeast"))

    _arrangement: int | None
    _cell_at: Callable[[Offset], Any] | None = None
    _asked_for_cells = False

    def __init__(self, orthogonal: int = 0, diagonal: int = 0, **directions: Any) -> None:
        if orthogonal not in range(5) or diagonal not in range(5):
            raise ValueError(f"each count must be from 0 to 4, not {orthogonal!r}, {diagonal!r}")
        if directions and (orthogonal or diagonal):
            raise TypeError("give Neighbors either counts or directions")
        has_cells = any(hasattr(value, "tally") for value in directions.values())
        arrangement = 0
        for name, value in directions.items():
            is_sound = hasattr(value, "tally") if has_cells else value in (0, 1)
            if name not in DIRECTIONS or not is_sound:
                expected = "a cell" if has_cells else "0 or 1"
                raise TypeError(
                    f"expected {expected} for a direction like north, not {name}={value!r}"
                )
            lives = value.tally(0) if has_cells else value
            arrangement |= int(lives) << DIRECTIONS.index(name)
        self._cell_at = _among(directions) if has_cells else None
        self._arrange(arrangement)
        if orthogonal or diagonal:
            self.orthogonal, self.diagonal, self._arrangement = orthogonal, diagonal, None

    @property
    def total(self) -> int:
        """The live cells among all eight."""
        return self.orthogonal + self.diagonal

    @property
    def cells(self) -> NeighborCells:
        """The neighboring cells themselves."""
        return NeighborCells(*self._cells_at(CLOCKWISE))

    def __repr__(self) -> str:
        if self._arrangement is None:
            return f"Neighbors(orthogonal={self.orthogonal}, diagonal={self.diagonal})"
        return f"Neighbors({', '.join(f'{name}=1' for name in DIRECTIONS if getattr(self, name))})"

    def __deepcopy__(self, _memo: object = None) -> Neighbors:
        return self  # a copy would not tell the engine that a direction was read

    __copy__ = __deepcopy__

    def _cells_at(self, offsets: tuple[Offset, ...]) -> list[Any]:
        if not self._cell_at:
            self._asked_for_cells = True
            raise AttributeError("these Neighbors lack cells: use Neighbors(north=cell)")
        return [self._cell_at(offset)._unwrapped() for offset in offsets]

    def _arrange(self, arrangement: int) -> None:
        self.orthogonal = (arrangement & SIDE_BITS).bit_count()
        self.diagonal = (arrangement >> 4).bit_count()
        self._arrangement = arrangement
        self._told_a_direction = False

    # What a beginner tries first would otherwise be wrong in silence, or fail with no advice.
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = __index__ = _refuse
    __iter__ = __len__ = __getitem__ = __contains__ = __add__ = __radd__ = __mod__ = _refuse
    count = property(_refuse)


Sequence.register(Neighbors)  # or `case (a, b)` would fail to match, in silence


def _among(cells: dict[str, Any]) -> Callable[[Offset], Any]:
    """Finds these cells by their offsets. In the other directions lies their background."""
    background = next(iter(cells.values())).alphabet()[0]
    return lambda offset: cells.get(DIRECTIONS[AROUND.index(offset)], background)


def arranged(arrangement: int, cell_at: Callable[[Offset], Any] | None = None) -> Neighbors:
    """What a cell is told about an arrangement, and perhaps about the cells that make it."""
    neighbors = object.__new__(Neighbors)
    neighbors._arrange(arrangement)
    neighbors._cell_at = cell_at
    return neighbors
