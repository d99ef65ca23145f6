"""Queued leaves: the open plane, stepped only where something moves.

The plane is cut into square leaves twice over. The second *grid* is moved by half a leaf down and
across, so each leaf of one grid is the middle of four of the other. A *turn* finds the leaves of
one grid from those of the other, up to 8 generations later, and the next turn goes back.

A turn overwrites leaves that are two turns old. If a leaf comes out as it was, the four that
overlap it would come out as they are, too. So only a leaf that has changed puts those four in the
*queue*, and a turn steps nothing else. Blank space, still lifes and blinkers cost nothing.

That holds while all turns are equally long. When their length changes, the latest generation
starts afresh, with all its leaves and all that overlap them in the queues.
"""

from functools import lru_cache
from typing import Any, Self

from life.plumbing import remembered, twin_of
from life.space import Box, Region, Square
from life.space.sketch import region_of

from ..automaton import Automaton
from ..board import pace_of_bits
from .blocks import MARGIN, Blocks
from .tree import MOST_TILES, PlaneBoard, TreeBoard, over_budget

SIDE = 128  # Python pays for each operation, so its leaves are larger than those of C
REACH = Box().padded(1 << 60)  # where leaves may start, so that C can number their squares
TILES = (SIDE // 16) ** 2  # the tiles of 16x16 squares in a leaf
USUAL_TILES = TILES // 4  # those that usually have cells


@remembered
def turn_for(steps: int) -> int:
    """The longest turn that adds up to so many generations."""
    return next(turn for turn in range(MARGIN, 0, -1) if steps % turn == 0)


class Leaves(PlaneBoard):
    """What the leaves of both engines share."""

    def fingerprint(self) -> object:
        """Equal to no other. A run that repeats will soon be a tree, which can tell."""
        return object()

    def __reduce__(self) -> tuple[Any, ...]:
        """Code cannot be pickled. The copy takes its shape again when it is stepped."""
        return TreeBoard, (self._automaton, self.region())


class BitsLeaves(Leaves):
    """The twin of `native/c/leaves.c`. A grid has its leaves by their top left, and no blanks."""

    stride = 48

    def __init__(self, automaton: Automaton, region: Region) -> None:
        super().__init__(automaton)
        self._blocks = _blocks_for(automaton)
        latest = {corner: self._blocks.leaf(tile) for corner, tile in region.tiles(SIDE).items()}
        self._grids: tuple[dict[Square, int], ...] = latest, {}
        self._queues: tuple[set[Square], ...] = set(), set()  # for the next two turns
        self._turn = 0

    def after(self, steps: int) -> Self:
        turn, stepped = turn_for(steps), 0
        latest, other = map(dict, self._grids)
        queue, next_queue = map(set, self._queues)
        if turn != self._turn:
            other, queue, next_queue = {}, set().union(*map(_overlapping, latest)), set(latest)
        for _ in range(steps // turn):
            for corner in queue:
                around = _overlapping(corner)
                nw, ne, sw, se = [latest.get(each, 0) for each in around]
                leaf = self._blocks.middle(nw, ne, sw, se, turn)
                if leaf != other.pop(corner, 0):
                    next_queue.update(around)
                if leaf:
                    other[corner] = leaf
            if len(other) * TILES > MOST_TILES:
                raise over_budget()
            stepped += len(queue)
            latest, other, queue, next_queue = other, latest, next_queue, set()
        pace = pace_of_bits(stepped * (turn + 2) * SIDE**2 // steps)
        return twin_of(
            self, _grids=(latest, other), _queues=(queue, next_queue), _turn=turn, pace=pace
        )

    def population(self) -> int:
        return sum(map(self._blocks.living, self._grids[0].values()))

    @lru_cache(maxsize=1)  # noqa: B019 (asked for several times in a row, and too large to keep)
    def region(self) -> Region:
        tiles = {corner: self._blocks.tile(leaf) for corner, leaf in self._grids[0].items()}
        return region_of(tiles, SIDE)

    def size(self, most: float) -> int:
        return len(self._grids[0]) * USUAL_TILES


@remembered
def _blocks_for(automaton: Automaton) -> Blocks:
    return Blocks(automaton, SIDE)


def _overlapping(corner: Square) -> list[Square]:
    top, left = corner[0] - SIDE // 2, corner[1] - SIDE // 2
    return [(top, left), (top, left + SIDE), (top + SIDE, left), (top + SIDE, left + SIDE)]
