"""HashLife within a budget of memory.

The arena only ever grows. When it is full, the boards that are still in use are copied out to
ordinary `Tree` regions, and a fresh arena takes its place. That drops every unused node and every
remembered result. A jump that doesn't fit even a fresh arena is made in shorter ones.
"""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock
from typing import NamedTuple

from life.engine.automaton import Automaton
from life.engine.board import OutgrownError
from life.engine.plane.arena import Arena, ArenaFullError
from life.engine.plane.bits import BitsArena
from life.plumbing.weak import WeakValues
from life.space.box import Box
from life.space.forest import MAX_LEVEL
from life.space.nodes import NODES, Node
from life.space.region import Region
from life.space.sketch import tree_of
from life.space.tree import Tree

BUDGET = 1_000_000_000  # bytes, in thirds: the arena, and two generations as a `Tree`
BYTES_A_TREE_NODE = 900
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


class Era:
    """One arena, and all that means something only there. It is replaced as a whole."""

    def __init__(self, arena: Arena) -> None:
        self.arena, self.jumps = arena, 0
        self.name = object()  # stands for the era without keeping its memory
        self.residents: WeakValues[Cells] = WeakValues()  # those that have a root here
        self.copied_out: WeakValues[Node] = WeakValues()
        self.latest: Node | None = None  # kept, since the next generation shares most of its nodes


class Universe:
    """The arena that all the generations of a run share, also across copies and threads."""

    def __init__(self, automaton: Automaton, make_arena: ArenaMaker = BitsArena) -> None:
        self.automaton, self.native = automaton, make_arena is not BitsArena
        self.longest_jump = LONGEST_JUMP  # that is likely to fit the arena
        self._make_arena, self._lock = make_arena, RLock()
        self._era = Era(make_arena(automaton, BUDGET // 3))

    @property
    def _arena(self) -> Arena:
        return self._era.arena

    def after(self, cells: Cells, steps: int) -> Cells:
        """The cells some generations later."""
        with self._lock:
            while steps:
                if self._era.jumps > MANY_JUMPS and self._arena.size() > LITTER:
                    self._collect()
                jump = min(steps, self.longest_jump)
                if later := self._jump(cells, jump):
                    cells, steps = later, steps - jump
                    continue
                if not self._era.jumps:  # the arena held nothing else, so the jump is too long
                    if jump == 1:
                        raise _too_large()
                    self.longest_jump = jump // 2
                self._collect()
            return cells

    def region(self, cells: Cells) -> Region:
        """Copies only those nodes out of the arena that the last such region didn't have."""
        with self._lock:
            if cells.region is None:
                node, level = self._root_of(cells)
                self._era.latest = NODES.copied(self._arena, node, level, self._era.copied_out)
                cells.region = Tree(self._era.latest)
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
        """Within an era, equal cells have the same root. Cells with no root equal no others."""
        with self._lock:
            return (self._era.name, cells.root) if cells.root else cells

    def _jump(self, cells: Cells, steps: int) -> Cells | None:
        """None if the arena fills up on the way."""
        try:
            root, size = self._root_of(cells), self._arena.size()
            if root.level >= MAX_LEVEL - 2:
                raise OutgrownError(f"the pattern has spread past 2^{MAX_LEVEL - 4} squares")
            later = Cells(None, Root(*self._arena.after(*root, steps)))
        except ArenaFullError:
            return None
        self._era.residents[id(later)] = later
        self._era.jumps += 1
        if steps == self.longest_jump and self._arena.size() - size < BUDGET // 12:
            self.longest_jump = min(2 * steps, LONGEST_JUMP)
        return later

    def _root_of(self, cells: Cells) -> Root:
        if not cells.root:
            root = tree_of(self.region(cells)).root
            _check_size(NODES.distinct_nodes(root, root.level))
            self._era.residents[id(cells)] = cells
            cells.root = Root(self._arena.copied(NODES, root, root.level, {}), root.level)
        return cells.root

    def _collect(self) -> None:
        """Ctrl-C may come at any point, so the era changes only once nothing needs it."""
        residents = self._era.residents.values()
        for cells in residents:
            if cells.region is None:
                _check_size(self._arena.distinct_nodes(*self._root_of(cells)))
                self.region(cells)
        for cells in residents:
            cells.root = None
        self._era = Era(self._make_arena(self.automaton, BUDGET // 3))


def _check_size(nodes: int) -> None:
    if nodes * BYTES_A_TREE_NODE > BUDGET // 3:
        raise _too_large()


def _too_large() -> OutgrownError:
    return OutgrownError(f"the pattern has outgrown the memory budget of {BUDGET / 1e9:g} GB")
