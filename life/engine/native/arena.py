"""The Python side of `c/arena.c`: it owns the memory, and calls the recursion a piece at a time."""

from __future__ import annotations

import mmap
from contextlib import suppress
from ctypes import Structure, addressof, c_char, c_int64, c_void_p
from struct import Struct
from typing import TYPE_CHECKING

from life.space import Region
from life.space.forest import MAX_LEVEL

from ..automaton import Automaton
from ..kernels import Kernels, tile_of
from ..plane.arena import Arena, ArenaFullError
from ..plane.blocks import ByteBlocks
from ..plane.tree import TreeBoard

if TYPE_CHECKING:
    from ..lookup import Lookup

SLOT = 32  # bytes
BYTES_A_SLOT = SLOT + 8 + 8  # with its population, and its share of the buckets
RESULTS_A_CALL = 100_000  # results in one call, which takes some hundredths of a second
# Spare slots: the most that C can allocate between two checks for a full arena.
_RESERVE = 20 * MAX_LEVEL + 1000
_CHILDREN = Struct("4I")


class _Header(Structure):
    _fields_ = [
        *((name, c_void_p) for name in ("slots", "buckets", "populations", "table")),
        *((name, c_int64) for name in ("used", "mask", "most_buckets")),
    ]


class NativeArena(Arena):
    """An arena in C. It reserves its whole budget, but a page takes memory only once it is used."""

    countable_level = 31
    work_a_byte = 10

    def __init__(self, kernels: Kernels, budget: int) -> None:
        super().__init__()
        self._kernels = kernels
        try:
            self._memory = mmap.mmap(-1, budget + _RESERVE * BYTES_A_SLOT, access=mmap.ACCESS_COPY)
        except OSError:
            raise MemoryError from None
        with suppress(AttributeError, OSError):  # only some systems have huge pages
            self._memory.madvise(mmap.MADV_HUGEPAGE)
        slots = len(self._memory) // BYTES_A_SLOT
        start = addressof(c_char.from_buffer(self._memory))
        self._header = _Header(
            slots=start,
            populations=start + slots * SLOT,
            buckets=start + slots * (SLOT + 8),
            used=1,
            mask=255,
            most_buckets=1 << slots.bit_length(),
        )
        self._address, self._room = addressof(self._header), slots - _RESERVE
        self._stamps: dict[int, int] = {}

    def size(self) -> int:
        return int(self._header.used) * BYTES_A_SLOT

    def join(self, nw: int, ne: int, sw: int, se: int) -> int:
        self._check_room()
        return self._kernels.join(self._address, nw, ne, sw, se)

    def children(self, node: int) -> tuple[int, ...]:
        return _CHILDREN.unpack_from(self._memory, node * SLOT)

    def successor(self, node: int, level: int, steps: int) -> int:
        """Python handles Ctrl-C between two calls, and each call goes on where the last gave up."""
        digits = bytes(steps >> place & 1 for place in range(level))
        stamp = self._stamps.setdefault(steps, len(self._stamps) + 1)
        jump = self._address, digits, node, level, stamp, RESULTS_A_CALL, self._room
        while not (result := self._kernels.successor(*jump)):
            self._prepare_to_resume()
        return result

    def _own_leaf(self, states: bytes) -> int:
        self._check_room()
        return self._kernels.leaf(self._address, states)

    def _count(self, node: int) -> int:
        return self._kernels.population(self._address, node)

    def _prepare_to_resume(self) -> None:
        """Called when the recursion has stopped early. Raises an error if the arena is full."""
        self._check_room()

    def _check_room(self) -> None:
        if self._header.used > self._room:
            raise ArenaFullError


class CircuitArena(NativeArena):
    """An arena for a rule that has a circuit. Its leaves are bit planes."""

    def __init__(self, kernels: Kernels, automaton: Automaton, budget: int) -> None:
        super().__init__(kernels, budget)
        self._automaton = automaton

    def _own_leaf(self, states: bytes) -> int:
        return super()._own_leaf(states.translate(self._automaton.codes))

    def _own_tile(self, leaf: int) -> bytes:
        return tile_of(self._kernels, self._automaton, self._header.slots + (leaf + 1) * SLOT)


class LookupArena(NativeArena):
    """An arena for a rule that has a lookup. Its leaves are 4x4 bytes."""

    leaf_level = ByteBlocks.level

    def __init__(self, kernels: Kernels, lookup: Lookup, budget: int) -> None:
        from .lookup import native_table

        super().__init__(kernels, budget)
        self._lookup, self._table = lookup, native_table(kernels, lookup)
        self._header.table = self._table.address

    def _own_tile(self, leaf: int) -> bytes:
        start = (leaf + 1) * SLOT
        return self._memory[start : start + 16]

    def _count(self, node: int) -> int:
        alive = self._lookup.alphabet.alive
        self._table.header.alive[: len(alive)] = alive
        return super()._count(node)

    def _prepare_to_resume(self) -> None:
        self._table.answer()
        super()._prepare_to_resume()


class NativeTree(TreeBoard):
    """A tree whose arenas are native."""

    kernels: Kernels

    def __init__(self, kernels: Kernels, rule: Automaton | Lookup, region: Region) -> None:
        super().__init__(rule, region)
        self.kernels = kernels

    def _new_arena(self, budget: int) -> Arena:
        if isinstance(self._rule, Automaton):
            return CircuitArena(self.kernels, self._rule, budget)
        return LookupArena(self.kernels, self._rule, budget)
