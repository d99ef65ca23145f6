"""Leaves as Python integers, and the step from four of them to the one in their middle.

HashLife ends in this step. `native/c/blocks.c` is its twin.

Four leaves make a *block*. Whatever comes in from beyond the block's edges needs over 8 generations
to reach the leaf in its middle. A leaf's rows and planes lie as far apart as a block's do, so that
shifts are all it takes to make a block.
"""

from collections.abc import Sequence
from struct import Struct

from life.space.forest import SIDE

from ..automaton import Automaton
from ..bitplanes import pack, unpack
from ..bits import Geometry, stepper

PITCH = 2 * SIDE  # the side of a block
_ONE_PLANE = (1 << PITCH**2) - 1
_GEOMETRY = Geometry(PITCH, inside=_ONE_PLANE)
_MIDDLE = SIDE // 2 * (PITCH + 1)  # the bit at which the middle of a block starts
_ROWS = Struct(f"{SIDE}s" * SIDE)  # which cuts or joins all of them in one call
_PADDED_ROWS = Struct(f"{SIDE}s{SIDE}x" * SIDE)


class Blocks:
    """Square (r, c) of plane p is bit (p * PITCH + r) * PITCH + c."""

    def __init__(self, automaton: Automaton) -> None:
        self._automaton, self._step = automaton, stepper(automaton, wrap=False)
        self._starts = range(0, automaton.planes * PITCH**2, PITCH**2)  # of the planes
        one_leaf = sum((1 << SIDE) - 1 << row * PITCH for row in range(SIDE))
        self._leaf_mask = self._together([one_leaf] * automaton.planes)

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
        return (leaf & _ONE_PLANE).bit_count()

    def middle(self, nw: int, ne: int, sw: int, se: int, steps: int) -> int:
        """The leaf in the middle of four, up to 8 generations later."""
        block = nw | ne << SIDE | (sw | se << SIDE) << SIDE * PITCH
        if block and len(self._starts) == 1:
            (block,) = self._step(steps, block, *_GEOMETRY)
        elif block and steps:
            block = self._together(self._step(steps, *self._apart(block), *_GEOMETRY))
        return block >> _MIDDLE & self._leaf_mask

    def _apart(self, block: int) -> list[int]:
        return [block >> start & _ONE_PLANE for start in self._starts]

    def _together(self, planes: Sequence[int]) -> int:
        return sum(plane << start for plane, start in zip(planes, self._starts, strict=True))
