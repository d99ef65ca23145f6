"""HashLife within a budget of memory.

The arena only ever grows. When it is full, the boards that are still in use are copied out to
ordinary `Tree` regions, and a fresh arena takes its place. That drops every unused node and every
remembered result. A jump that doesn't fit even a fresh arena is made in shorter ones.
"""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock
from typing import NamedTuple
from weakref import WeakSet, WeakValueDictionary

from life.engine.automaton import Automaton
from life.engine.board import OutgrownError
from life.engine.plane.arena import Arena, ArenaFullError
from life.engine.plane.bits import BitsArena
from life.space.box import Box
from life.space.forest import MAX_LEVEL
from life.space.nodes import NODES, Node
from life.space.region import Region
from life.space.sketch import tree_of
from life.space.tree import Tree

BUDGET = 1_000_000_000  # bytes: half for the arena, and half for the pattern as a `Tree`
BYTES_A_TREE_NODE = 700
# An arena that many small jumps have filled this far is mostly litter, as in a viewer.
MANY_JUMPS, LITTER = 1000, 32_000_000
LONGEST_JUMP = 2 ** (MAX_LEVEL - 10)

ArenaMaker = Callable[[Automaton, int], Arena]


class Root(NamedTuple):
    """A tree in an arena."""

    node: int
    level: int


class Cells:
    """One generation: as a region, as a root in the current arena, or as both."""

    def __init__(self, region: Region | None, root: Root | None = None) -> None:
        self.region, self.root = region, root


class Universe:
    """The arena that all the generations of a run share, also across copies and threads."""

    _arena: Arena
    _in_arena: WeakSet[Cells]
    _copied_out: WeakValueDictionary[int, Node]
    _latest: Node  # the last tree copied out, whose nodes are the likeliest to be needed again

    def __init__(self, automaton: Automaton, make_arena: ArenaMaker = BitsArena) -> None:
        self.automaton, self.native = automaton, make_arena is not BitsArena
        self._make_arena, self._lock = make_arena, RLock()
        self.longest_jump = LONGEST_JUMP  # that is likely to fit the arena
        self._start_afresh()

    def after(self, cells: Cells, steps: int) -> Cells:
        """The cells some generations later."""
        with self._lock:
            while steps:
                if self._jumps > MANY_JUMPS and self._arena.size() > LITTER:
                    self._collect()
                jump = min(steps, self.longest_jump)
                try:
                    cells = self._jump(cells, jump)
                    steps -= jump
                except ArenaFullError:
                    if not self._jumps:  # the arena held nothing else, so the jump is too long
                        if jump == 1:
                            raise _too_large() from None
                        self.longest_jump = jump // 2
                    self._collect()
            return cells

    def region(self, cells: Cells) -> Region:
        """Copies only those nodes out of the arena that the last such region didn't have."""
        with self._lock:
            if cells.region is None:
                node, level = self._root_of(cells)
                self._latest = NODES.copied(self._arena, node, level, self._copied_out)
                cells.region = Tree(self._latest)
            return cells.region

    def population(self, cells: Cells) -> int:
        """The number of live cells."""
        with self._lock:
            if cells.root:
                return self._arena.population(*cells.root)
            alive = self.automaton.alphabet.alive
            return sum(n for state, n in self.region(cells).counts().items() if alive[state])

    def bounds(self, cells: Cells) -> Box:
        """The smallest box that holds all but the background."""
        with self._lock:
            if cells.region is None:
                return self._arena.bounds(*self._root_of(cells))
            return cells.region.bounds

    def fingerprint(self, cells: Cells) -> object:
        """Equal cells have the same root, as long as the arena is the same."""
        with self._lock:
            return (self._era, cells.root) if cells.root else object()

    def _jump(self, cells: Cells, steps: int) -> Cells:
        root, size = self._root_of(cells), self._arena.size()
        if root.level >= MAX_LEVEL - 2:
            raise OutgrownError(f"the pattern has spread past 2^{MAX_LEVEL - 4} squares")
        later = Cells(None, Root(*self._arena.after(*root, steps)))
        self._in_arena.add(later)
        self._jumps += 1
        if steps == self.longest_jump and self._arena.size() - size < BUDGET // 8:
            self.longest_jump = min(2 * steps, LONGEST_JUMP)
        return later

    def _root_of(self, cells: Cells) -> Root:
        if not cells.root:
            root = tree_of(self.region(cells)).root
            self._in_arena.add(cells)
            cells.root = Root(self._arena.copied(NODES, root, root.level, {}), root.level)
        return cells.root

    def _collect(self) -> None:
        in_use = [cells for cells in self._in_arena if cells.root]
        for cells in in_use:
            if cells.region is None:
                nodes = self._arena.distinct_nodes(*self._root_of(cells))
                if nodes * BYTES_A_TREE_NODE > BUDGET // 2:
                    raise _too_large()
                self.region(cells)
        for cells in in_use:
            cells.root = None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._arena = self._make_arena(self.automaton, BUDGET // 2)
        self._era, self._jumps = object(), 0
        self._in_arena = WeakSet()
        self._copied_out = WeakValueDictionary()


def _too_large() -> OutgrownError:
    return OutgrownError(f"the pattern has outgrown the memory budget of {BUDGET / 1e9:g} GB")
