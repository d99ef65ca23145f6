"""The leaves of a tree in Python, and the step from four of them to the one in their middle.

HashLife ends in this step. `native/c/blocks.c` does the same in C for a circuit, and `lookup.c` for
a lookup. Four leaves make a *block*. Cells beyond the block's edges need more than
half a leaf's side in generations to reach the leaf in its middle.
"""

from __future__ import annotations

from collections.abc import Sequence
from struct import Struct
from typing import TYPE_CHECKING

from life.space.region import LEAF, SIDE

from ..automaton import Automaton
from ..bitplanes import pack, unpack
from ..bits import Geometry, stepper

if TYPE_CHECKING:
    from ..lookup import Lookup

PITCH = 2 * SIDE  # the side of a block
_ONE_BITPLANE = (1 << PITCH**2) - 1
_GEOMETRY = Geometry(PITCH, inside=_ONE_BITPLANE)
_MIDDLE = SIDE // 2 * (PITCH + 1)  # the bit at which the middle of a block starts
_ROWS = Struct(f"{SIDE}s" * SIDE)  # which cuts or joins all of them in one call
_PADDED_ROWS = Struct(f"{SIDE}s{SIDE}x" * SIDE)


class BitBlocks:
    """A leaf is an integer. Square (r, c) of bit plane p is its bit (p * PITCH + r) * PITCH + c.

    Its rows and bit planes lie as far apart as a block's do, so that shifts alone make a block.
    """

    level = LEAF

    def __init__(self, automaton: Automaton) -> None:
        self._automaton, self._step = automaton, stepper(automaton, wrap=False)
        self.bytes_a_node = 130 + 30 * automaton.bitplanes
        self._starts = range(0, automaton.bitplanes * PITCH**2, PITCH**2)  # of the bit planes
        one_leaf = sum((1 << SIDE) - 1 << row * PITCH for row in range(SIDE))
        self._leaf_mask = self._together([one_leaf] * automaton.bitplanes)

    def leaf(self, tile: bytes) -> int:
        """The leaf with these states."""
        rows = _ROWS.unpack(tile.translate(self._automaton.codes))
        return self._together(pack(_PADDED_ROWS.pack(*rows), len(self._starts)))

    def tile(self, leaf: int) -> bytes:
        """A leaf's states."""
        rows = _PADDED_ROWS.unpack(unpack(self._apart(leaf), _PADDED_ROWS.size))
        return _ROWS.pack(*rows).translate(self._automaton.states)

    def living(self, leaf: int) -> int:
        """A leaf's live cells."""
        return (leaf & _ONE_BITPLANE).bit_count()

    def middle(self, nw: int, ne: int, sw: int, se: int, steps: int) -> int:
        """The leaf in the middle of four, up to 8 generations later."""
        block = nw | ne << SIDE | (sw | se << SIDE) << SIDE * PITCH
        if block and len(self._starts) == 1:
            (block,) = self._step(steps, block, *_GEOMETRY)
        elif block and steps:
            block = self._together(self._step(steps, *self._apart(block), *_GEOMETRY))
        return block >> _MIDDLE & self._leaf_mask

    def _apart(self, block: int) -> list[int]:
        return [block >> start & _ONE_BITPLANE for start in self._starts]

    def _together(self, bitplanes: Sequence[int]) -> int:
        return sum(
            bitplane << start for bitplane, start in zip(bitplanes, self._starts, strict=True)
        )


class ByteBlocks:
    """Leaves for a rule that has a lookup: 4x4 bytes, since larger ones repeat too seldom."""

    level = 2
    bytes_a_node = 160

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup

    def leaf(self, tile: bytes) -> bytes:
        return tile

    def tile(self, leaf: bytes) -> bytes:
        return leaf

    def living(self, leaf: bytes) -> int:
        return sum(map(self._lookup.alphabet.alive.__getitem__, leaf))

    def middle(self, nw: bytes, ne: bytes, sw: bytes, se: bytes, steps: int) -> bytes:
        west, east, side = nw + sw, ne + se, 8
        block = b"".join([west[at : at + 4] + east[at : at + 4] for at in range(0, 32, 4)])
        for _ in range(steps):
            block, side = self._lookup.step_inside(block, side), side - 2
        first = (side - 4) // 2 * (side + 1)
        return b"".join([block[at : at + 4] for at in range(first, first + 4 * side, side)])
