"""The open plane's budget of memory, and the board that HashLife steps within it.

All the trees of a rule share one arena, so a kept snapshot costs no more than its own nodes. Each
thread steps in an arena of its own, which needs no lock.

An arena only ever grows. When it is full, the boards that are still in use are copied out to
ordinary `Tree` regions, and a fresh arena takes its place. That drops every unused node and every
cached result. A jump that doesn't fit even a fresh arena is made in shorter ones.
"""

from __future__ import annotations

from contextlib import suppress
from threading import get_ident
from typing import TYPE_CHECKING, Any

from life.kinds import Alphabet
from life.plumbing import copy_with
from life.space import Box, Region
from life.space.forest import MAX_LEVEL, NODES, Node, WeakValues
from life.space.tree import Tree

from ..automaton import Automaton
from ..board import Board, OutgrownError
from .arena import Arena, ArenaFullError, PythonArena
from .blocks import BitBlocks, ByteBlocks

if TYPE_CHECKING:
    from ..lookup import Lookup

BUDGET = 1_000_000_000  # bytes, in thirds: what is being stepped, and two generations as regions
MOST_TILES = BUDGET // 1800  # for queued leaves, so that a tree of them would still fit

BYTES_A_TREE_NODE = 900
# An arena that many small jumps have filled this far is mostly garbage, so it is replaced.
MANY_JUMPS, GARBAGE = 1000, 32_000_000
LONGEST_JUMP = 2 ** (MAX_LEVEL - 10)
WORK_A_JUMP = 200_000  # the fixed cost, even if every result is known


def over_budget() -> OutgrownError:
    """The error for a generation that takes more than its share of the memory."""
    return OutgrownError(f"the pattern has outgrown the memory budget of {BUDGET / 1e9:g} GB")


class SharedArena:
    """A store of nodes, and the boards that refer to it. It is freed with its last board."""

    def __init__(self, arena: Arena) -> None:
        self.arena, self.jumps, self.is_full = arena, 0, False
        self.name = object()  # identifies it in a fingerprint, without keeping it alive
        self.boards: WeakValues[TreeBoard] = WeakValues()
        self.copied_out: WeakValues[Node] = WeakValues()
        self.latest: Node | None = None  # the last copy, whose nodes the next one mostly reuses


_shared_arenas: WeakValues[SharedArena] = WeakValues()  # by rule, kernels and thread


class TreeBoard(Board):
    """A board that HashLife steps, in ever longer jumps.

    Its cells are held as a region, as a root in an arena, or as both.
    """

    edges = "open"
    is_tree = True
    stride = 8

    def __init__(self, rule: Automaton | Lookup, region: Region) -> None:
        """The region's states are those of the rule."""
        self._rule = rule
        self._region: Region | None = region.cropped()
        self._root: tuple[SharedArena, int, int] | None = None  # with its node and its level

    @property
    def alphabet(self) -> Alphabet:  # type: ignore[override]  # a lookup's may grow
        return self._rule.alphabet

    def after(self, steps: int) -> TreeBoard:
        board, longest = self, steps
        while steps:
            jump, shared = min(steps, longest), self._shared_arena()
            try:
                board, steps = board._jumped(shared, jump), steps - jump
            except ArenaFullError:
                if not shared.jumps:  # the arena held nothing else, so the jump is too long
                    longest = jump // 2
                shared.is_full = True
                for other in shared.boards.values():
                    with suppress(OutgrownError):  # raised again if that board is stepped
                        other.move_out()
                if not longest:
                    raise over_budget() from None
        return board

    def population(self) -> int:
        if root := self._root:
            shared, node, level = root
            return shared.arena.population(node, level)
        return super().population()

    def region(self) -> Region:
        """Copies only those nodes out of the arena that the last such region didn't have."""
        if (root := self._root) and not self._region:
            shared, node, level = root
            shared.latest = copy = NODES.copied(shared.arena, node, level, shared.copied_out)
            self._region = Tree(copy)
        assert self._region
        return self._region

    def bounds(self) -> Box:
        if root := self._root:
            shared, node, level = root
            return shared.arena.bounds(node, level)
        return self.region().bounds

    def size(self, most: float) -> int:
        if root := self._root:
            shared, node, level = root
            return shared.arena.filled_nodes(node, level, most)
        return self.population()

    def fingerprint(self) -> object:
        """In one arena, equal cells have the same root."""
        root = self._root
        return (root[0].name, root[1]) if root else object()

    def __reduce__(self) -> tuple[Any, ...]:
        """An arena cannot be pickled. The copy moves into one when it is stepped."""
        return TreeBoard, (self._rule, self.region())

    def _new_arena(self, budget: int) -> Arena:
        if isinstance(self._rule, Automaton):
            return PythonArena(BitBlocks(self._rule), budget)
        return PythonArena(ByteBlocks(self._rule), budget)

    def _shared_arena(self) -> SharedArena:
        key = self._rule, self.kernels, get_ident()
        shared = _shared_arenas.get(key)
        if not shared or shared.is_full:
            _shared_arenas[key] = shared = SharedArena(self._new_arena(BUDGET // 3))
        return shared

    def _jumped(self, shared: SharedArena, steps: int) -> TreeBoard:
        arena = shared.arena
        if shared.jumps > MANY_JUMPS and arena.size() > GARBAGE:
            raise ArenaFullError
        _, node, level = self._move_into(shared)
        if level >= MAX_LEVEL - 2:
            raise OutgrownError(f"the pattern has spread past 2^{MAX_LEVEL - 4} squares")
        size = arena.size()
        later = copy_with(self, _region=None, _root=(shared, *arena.after(node, level, steps)))
        shared.boards[id(later)] = later
        shared.jumps += 1
        growth = arena.size() - size
        later.cost = (WORK_A_JUMP + growth * arena.work_a_byte) / steps
        doubled = min(max(self.stride, 1 << steps.bit_length()), LONGEST_JUMP)
        later.stride = doubled if growth < BUDGET // 12 else steps  # the next should fit, too
        return later

    def _move_into(self, shared: SharedArena) -> tuple[SharedArena, int, int]:
        root = self._root
        if not root or root[0] is not shared:
            self.move_out()
            tree = Tree.of(self.region()).root
            _check_size(NODES.distinct_nodes(tree, tree.level))
            shared.boards[id(self)] = self
            self._root = root = shared, shared.arena.copied(NODES, tree, tree.level, {}), tree.level
        return root

    def move_out(self) -> None:
        """Keep the cells as a region alone, and let go of the arena."""
        if root := self._root:
            shared, node, level = root
            _check_size(shared.arena.distinct_nodes(node, level))
            self.region()
            self._root = None


def _check_size(nodes: int) -> None:
    if nodes * BYTES_A_TREE_NODE > BUDGET // 3:
        raise over_budget()
