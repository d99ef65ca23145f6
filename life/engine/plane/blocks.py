"""Leaves as Python integers, and the step from four of them to the one in their middle.

Both shapes of the plane are built on it. `native/c/blocks.c` is its twin.

The middle leaf and a margin of 8 squares make a *block*. Whatever comes in from beyond the block's
edges needs over 8 generations to reach the leaf. A leaf's rows and planes lie as far apart as a
block's do, so that masks and shifts are all it takes to make a block.
"""

from collections.abc import Sequence
from struct import Struct

from ..automaton import Automaton
from ..bitplanes import pack, unpack
from ..bits import Geometry, stepper

MARGIN = 8


class Blocks:
    """For leaves of one side. Square (r, c) of plane p is bit (p * pitch + r) * pitch + c."""

    def __init__(self, automaton: Automaton, side: int) -> None:
        pitch = side + 2 * MARGIN
        self._automaton, self._side, self._pitch = automaton, side, pitch
        self._rows = Struct(f"{side}s" * side)  # which cuts or joins all of them in one call
        self._padded_rows = Struct(f"{side}s{2 * MARGIN}x" * side)
        self._step = stepper(automaton, wrap=False)
        self._starts = range(0, automaton.planes * pitch**2, pitch**2)  # of the planes
        self._one_plane = (1 << pitch**2) - 1
        self._geometry = Geometry(pitch, inside=self._one_plane)
        self._whole = self._square(0, 0, side)
        # The block takes a square of half its side from the inner corner of each leaf.
        self._cut = side - pitch // 2
        corners = (self._cut, 0)
        self._masks = [self._square(top, left, pitch // 2) for top in corners for left in corners]

    def leaf(self, tile: bytes) -> int:
        """The leaf with these states."""
        rows = self._rows.unpack(tile.translate(self._automaton.codes))
        return self._together(pack(self._padded_rows.pack(*rows), len(self._starts)))

    def tile(self, leaf: int) -> bytes:
        """A leaf's states."""
        rows = self._padded_rows.unpack(unpack(self._apart(leaf), self._padded_rows.size))
        return self._rows.pack(*rows).translate(self._automaton.states)

    def living(self, leaf: int) -> int:
        """A leaf's live cells."""
        return (leaf & self._one_plane).bit_count()

    def middle(self, nw: int, ne: int, sw: int, se: int, steps: int) -> int:
        """The leaf in the middle of four, up to 8 generations later."""
        east, diagonal = self._side, self._pitch + 1
        from_nw, from_ne, from_sw, from_se = self._masks
        north = nw & from_nw | (ne & from_ne) << east
        south = sw & from_sw | (se & from_se) << east
        block = (north | south << east * self._pitch) >> self._cut * diagonal
        if block and len(self._starts) == 1:
            (block,) = self._step(steps, block, *self._geometry)
        elif block and steps:
            block = self._together(self._step(steps, *self._apart(block), *self._geometry))
        return block >> MARGIN * diagonal & self._whole

    def _square(self, top: int, left: int, side: int) -> int:
        """The mask for a square in every plane."""
        row = (1 << side) - 1 << left
        plane = sum(row << y * self._pitch for y in range(top, top + side))
        return self._together([plane] * len(self._starts))

    def _apart(self, block: int) -> list[int]:
        return [block >> start & self._one_plane for start in self._starts]

    def _together(self, planes: Sequence[int]) -> int:
        return sum(plane << start for plane, start in zip(planes, self._starts, strict=True))
