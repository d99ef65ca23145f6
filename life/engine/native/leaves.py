"""Queued leaves: the open plane, stepped only where something moves. `c/leaves.c` has the loops.

The plane is cut into square leaves twice over. The second *grid* is moved by half a leaf down and
across, so each leaf of one grid is the middle of four of the other. A *turn* finds the leaves of
one grid from those of the other, up to 8 generations later, and the next turn goes back.

A turn overwrites leaves that are two turns old. If a leaf comes out as it was, the four that
overlap it would come out as they are, too. So only a leaf that has changed puts those four in the
*queue*, and a turn steps nothing else. Blank space, still lifes and blinkers cost nothing.

That holds while all turns are equally long. When their length changes, the latest generation
starts afresh, with all its leaves and all that overlap them in the queues.

Each leaf lies in a *spot* of a table. That changes in place, but a board's cells must not.
Copying the table for each board would cost more than a turn does. So many boards in a row share one
*spare* table, and each runs it up to its own generation. They also share a *checkpoint*: an earlier
table that nothing changes any more. A board starts from a copy of the checkpoint if the spare is
in use, or is already past its generation.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import Structure, byref, c_int64, create_string_buffer, sizeof
from functools import partial
from struct import iter_unpack
from typing import Any, Self

from life.plumbing import cached, copy_with, cores
from life.space import Box
from life.space.raster import reframed
from life.space.region import SAME, SIDE, Region, byte_table
from life.space.sketch import region_of

from ..automaton import Automaton
from ..board import Board
from ..kernels import Kernels, tile_of
from ..plane.tree import MOST_TILES, TreeBoard, over_budget

# Work, in the unit that `choice` explains.
WORK_A_TURN = 20_000  # the fixed cost, however short the queue
WORK_A_STEP = 35  # for one generation of one bit plane of a leaf; a fetch or a store costs as much
REPLAY = 20_000  # the work for each spot since the checkpoint, after which a new one is made
LONG_TURN = 1_500_000  # the work from which a turn is shared between cores

# The bytes that a spot takes.
BITPLANE = 32  # for each bit plane of its leaf
LINKS = 40  # for its position, neighbors and flags
LISTED = 12  # for its entries in the three lists
REACH = Box().padded(1 << 60)  # where leaves may start, so that C can number their squares
EVERYWHERE = REACH.zoomed_in(1)  # all that cells can reach from there


class _Table(Structure):
    """The header of `table` in leaves.c. It lies at the start of its `memory`."""

    _fields_ = [
        *((name, c_int64) for name in ("room", "used", "grid")),
        *((name, c_int64 * 2) for name in ("queued", "population")),
    ]


class _History:
    """The checkpoint and the spare table that a series of boards share."""

    def __init__(self, checkpoint: _Table, turn: int) -> None:
        self.checkpoint, self.turn = checkpoint, turn
        # The spare table and the turns that it has taken. The list is empty while it is in use.
        self.spare: list[tuple[_Table, int]] = []


@cached
def turn_for(steps: int) -> int:
    """The generations in each turn: the largest divisor of `steps` that is at most 8."""
    return next(turn for turn in range(SIDE // 2, 0, -1) if steps % turn == 0)


class NativeLeaves(Board):
    """A board of the open plane as queued leaves. Its rows and columns must fit in 64 bits."""

    kernels: Kernels
    edges = "open"
    stride = 240

    def __init__(self, kernels: Kernels, automaton: Automaton, region: Region) -> None:
        self.alphabet, self._automaton = automaton.alphabet, automaton
        self.kernels, self._spot_size = kernels, BITPLANE * automaton.bitplanes + LINKS
        tiles = region.tiles()
        table = self._empty(len(tiles))
        for corner, tile in tiles.items():
            kernels.put(byref(table), tile.translate(automaton.codes), *corner)
        self._history = _History(table, turn=0)
        self._turns = self._work = 0  # since the checkpoint
        self._population: int = table.population[0]

    def after(self, steps: int) -> Self:
        table, turn = self._taken(), turn_for(steps)
        history, turns, work = self._history, self._turns, self._work
        if turn != history.turn or work > REPLAY * table.used:
            history, turns, work = _History(table, turn), 0, 0
            table = self._refilled(table)
        table, new_work = self._turned(table, turn, steps // turn)
        turns += steps // turn
        population = table.population[table.grid]
        history.spare = [(table, turns)]
        return copy_with(
            self,
            _history=history,
            _turns=turns,
            _work=work + new_work,
            _population=population,
            cost=new_work / steps,
        )

    def population(self) -> int:
        return self._population

    def fingerprint(self) -> object:
        """A value that equals no other. A run that repeats soon becomes a tree, which notices."""
        return object()

    def __reduce__(self) -> tuple[Any, ...]:
        """Machine code cannot be pickled. The copy moves to it again when it is stepped."""
        return TreeBoard, (self._automaton, self.region())

    def size(self, most: float) -> int:
        with self._borrowed() as table:
            return int(table.used) // 2

    def region(self) -> Region:
        with self._borrowed() as table:
            table = self._refilled(table)
        # On the offset grid, a turn of 0 generations aligns the leaves to multiples of 16.
        table, _ = self._turned(table, 0, turns=table.grid)
        tiles = {}
        spots = table.memory[sizeof(table) :][: table.used * self._spot_size]
        for leaf, top, left in iter_unpack(f"{self._spot_size - LINKS}s2q24x", spots):
            if top % SIDE == 0 and any(leaf):
                tiles[top, left] = tile_of(self.kernels, self._automaton, leaf)
        return region_of(tiles)

    def bounds(self) -> Box:
        return self._drawn(Box(), 0, SAME)[0]

    def window(self, box: Box, zoom: int = 0, table: Sequence[int] = SAME) -> bytes:
        part = box & EVERYWHERE.zoomed_out(zoom)
        return reframed(self._drawn(part, min(zoom, 63), table)[1], part, box)

    def _drawn(self, box: Box, zoom: int, shades: Sequence[int]) -> tuple[Box, bytes]:
        """The bounds, and a window."""
        sides = (c_int64 * 4)(EVERYWHERE.bottom, EVERYWHERE.right, *EVERYWHERE.top_left)
        dots = create_string_buffer(box.area)
        by_code = self._automaton.states.translate(byte_table(shades))
        with self._borrowed() as table:
            self.kernels.draw(byref(table), sides, dots, by_code, *box, zoom)
        return Box.between(*sides), dots.raw

    def _taken(self) -> _Table:
        """A table with this generation, for the caller alone."""
        history = self._history
        try:
            table, done = history.spare.pop()  # a copy in another thread may want it too
        except IndexError:
            table, done = None, 0
        if table is None or done > self._turns:
            table, done = self._refilled(history.checkpoint), 0
        if done < self._turns:
            table, _ = self._turned(table, history.turn, self._turns - done)
        return table

    @contextmanager
    def _borrowed(self) -> Iterator[_Table]:
        table = self._taken()
        yield table
        self._history.spare = [(table, self._turns)]

    def _turned(self, table: _Table, turn: int, turns: int) -> tuple[_Table, int]:
        """The table after some turns, which is another if it had to grow, and the work it took."""
        kernels, total = self.kernels, 0
        work_a_spot = (turn + 2) * self._automaton.bitplanes * WORK_A_STEP
        for _ in range(turns):
            while not kernels.wake(byref(table)):
                if table.used > 2 * MOST_TILES:
                    raise over_budget()
                table = self._refilled(table)
            work = WORK_A_TURN + table.queued[table.grid] * work_a_spot
            if work < LONG_TURN:
                gain = kernels.turn(byref(table), turn, 1, 0)
            else:
                from life.plumbing.pool import on_all_cores

                step = partial(kernels.turn, byref(table), turn, cores())
                gain = sum(on_all_cores(step, range(cores())))
            table.population[table.grid] += gain
            total += work
        return table, total

    def _refilled(self, old: _Table) -> _Table:
        table = self._empty(old.used)
        self.kernels.refill(byref(old), byref(table))
        return table

    def _empty(self, spots: int) -> _Table:
        room = 2 * spots + 64
        memory = bytearray(sizeof(_Table) + room * (self._spot_size + LISTED))
        table = _Table.from_buffer(memory)
        table.memory, table.room, table.used = memory, room, 1
        return table
