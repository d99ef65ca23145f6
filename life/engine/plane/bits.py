"""HashLife's arena in Python, the twin of `native/c/arena.c` and `hashlife.c`.

A leaf is one integer. Square (r, c) of plane p is bit 1024 * p + 32 * r + c, so there is room for
four leaves to become a block of 32x32 squares by shifts and ORs alone.
"""

from typing import Any

from life.engine.automaton import Automaton
from life.engine.bitplanes import pack, repitch, unpack
from life.engine.plane.arena import Arena, ArenaFullError
from life.engine.stepper import Geometry, stepper
from life.space.forest import LEAF, SIDE

PITCH = 2 * SIDE
PLANE = PITCH * PITCH  # bits
_ONE_PLANE = (1 << PLANE) - 1
_BLOCK = Geometry(PITCH, inside=_ONE_PLANE)
_EAST, _SOUTH = SIDE, SIDE * PITCH  # the shifts that move a leaf within a block
_MIDDLE = (_EAST + _SOUTH) // 2
_ONE_LEAF = sum(((1 << SIDE) - 1) << PITCH * row for row in range(SIDE))


class BitsArena(Arena):
    """A node's *content* is its four children, or for a leaf its integer."""

    def __init__(self, automaton: Automaton, budget: int) -> None:
        super().__init__(automaton)
        self._step = stepper(automaton, wrap=False)
        self._plane_starts = range(0, automaton.planes * PLANE, PLANE)
        self._leaf_mask = sum(_ONE_LEAF << start for start in self._plane_starts)
        self._bytes_a_node = 200 + 30 * automaton.planes
        self._room = budget // self._bytes_a_node
        self._numbers: dict[object, int] = {}  # each node by its content
        self._contents: list[Any] = [None]  # no node is 0, so that 0 can mean "not yet known"
        self._full = [0]  # each node's successor after the longest jump that its level allows
        self._partial: dict[tuple[int, int], int] = {}  # and after shorter jumps
        self._counts: dict[int, int] = {}

    def size(self) -> int:
        return (len(self._contents) + len(self._partial) + len(self._counts)) * self._bytes_a_node

    def join(self, nw: int, ne: int, sw: int, se: int) -> int:
        content = nw, ne, sw, se
        return self._numbers.get(content) or self._added(content)

    def children(self, node: int) -> tuple[int, ...]:
        children: tuple[int, ...] = self._contents[node]
        return children

    def successor(self, node: int, level: int, steps: int) -> int:
        if result := self._partial.get((node, steps)):
            return result
        if level == LEAF + 1:
            result = self._middle_leaf(node, steps)
        elif not steps:
            nw, ne, sw, se = map(self.children, self.children(node))
            result = self.join(nw[3], ne[2], sw[1], se[0])
        else:
            first_half, rest = divmod(steps, 1 << level - 3)
            nine = [
                self._longest(part, level - 1) if first_half else self.successor(part, level - 1, 0)
                for part in self._nine(node)
            ]
            result = self.join(
                *[self.successor(part, level - 1, rest) for part in self._four(*nine)]
            )
        self._partial[node, steps] = result
        return result

    def _longest(self, node: int, level: int) -> int:
        """The successor after 2^(level - 2) generations. Most of the time is spent here."""
        full = self._full
        if full[node]:
            return full[node]
        if level == LEAF + 1:
            result = self._middle_leaf(node, SIDE // 2)
        else:
            nine = [full[part] or self._longest(part, level - 1) for part in self._nine(node)]
            four = [full[part] or self._longest(part, level - 1) for part in self._four(*nine)]
            result = self.join(*four)
        full[node] = result
        return result

    def _nine(self, node: int) -> list[int]:
        """The nine overlapping nodes that cover a node, row by row."""
        contents, known, added = self._contents, self._numbers.get, self._added
        nw, ne, sw, se = contents[node]
        # Its 4x4 grandchildren, named by their rows a to d and their columns 1 to 4.
        _, a2, b1, b2 = contents[nw]
        a3, _, b3, b4 = contents[ne]
        c1, c2, _, d2 = contents[sw]
        c3, c4, d3, _ = contents[se]
        north, west, middle = (a2, a3, b2, b3), (b1, b2, c1, c2), (b2, b3, c2, c3)
        east, south = (b3, b4, c3, c4), (c2, c3, d2, d3)
        return [
            nw,
            known(north) or added(north),
            ne,
            known(west) or added(west),
            known(middle) or added(middle),
            known(east) or added(east),
            sw,
            known(south) or added(south),
            se,
        ]

    def _four(self, *nine: int) -> list[int]:
        """The four overlapping nodes that cover three by three nodes."""
        a1, a2, a3, b1, b2, b3, c1, c2, c3 = nine
        known, added = self._numbers.get, self._added
        nw, ne, sw, se = (a1, a2, b1, b2), (a2, a3, b2, b3), (b1, b2, c1, c2), (b2, b3, c2, c3)
        return [
            known(nw) or added(nw),
            known(ne) or added(ne),
            known(sw) or added(sw),
            known(se) or added(se),
        ]

    def _middle_leaf(self, node: int, steps: int) -> int:
        """Whatever comes in from beyond the block's edges never reaches its middle."""
        contents = self._contents
        nw, ne, sw, se = contents[node]
        block = (
            contents[nw] | contents[ne] << _EAST | (contents[sw] | contents[se] << _EAST) << _SOUTH
        )
        if len(self._plane_starts) == 1:
            (block,) = self._step(steps, block, *_BLOCK)
        elif steps:
            block = self._together(self._step(steps, *self._apart(block), *_BLOCK))
        content = block >> _MIDDLE & self._leaf_mask
        return self._numbers.get(content) or self._added(content)

    def _added(self, content: object) -> int:
        node = len(self._contents)
        if node + len(self._partial) > self._room:
            raise ArenaFullError
        # In this order, Ctrl-C at any point leaves the arena sound.
        self._full.append(0)
        self._contents.append(content)
        self._numbers[content] = node
        return node

    def _apart(self, block: int) -> list[int]:
        return [block >> start & _ONE_PLANE for start in self._plane_starts]

    def _together(self, planes: tuple[int, ...] | list[int]) -> int:
        return sum(plane << start for plane, start in zip(planes, self._plane_starts, strict=True))

    def _leaf_with(self, codes: bytes) -> int:
        content = self._together(pack(repitch(codes, SIDE, SIDE, PITCH), len(self._plane_starts)))
        return self._numbers.get(content) or self._added(content)

    def _codes_of(self, leaf: int) -> bytes:
        codes = unpack(self._apart(self._contents[leaf]), SIDE * PITCH)
        return bytes(repitch(codes, SIDE, PITCH, SIDE))

    def _count(self, node: int) -> int:
        content = self._contents[node]
        if isinstance(content, int):
            return (content & _ONE_PLANE).bit_count()
        if node not in self._counts:
            self._counts[node] = sum(map(self._count, content))
        return self._counts[node]
