"""The board that the generated code steps. `memory` explains its layout."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from life.engine.automaton import Automaton
from life.engine.native.conversion import RUN, counter, packer, printer
from life.engine.native.memory import HALO, ONE_CORE, Band, band_count, bands, pitch_for, workspace
from life.engine.native.stepping import stepper
from life.engine.packed import PackedBoard
from life.plumbing.cores import cores
from life.space.box import MAX_CELLS, Box, Edges

STRIDE = 240  # generations in one call, which takes a few milliseconds at most


class NativeBoard(PackedBoard[bytearray]):
    """Steps 256 squares at a time, and large boards on all cores."""

    def __init__(self, automaton: Automaton, box: Box, edges: Edges, planes: bytearray) -> None:
        super().__init__(automaton, box, edges, planes)
        self._pitch = pitch_for(box.columns)
        self.stride = STRIDE if len(planes) < ONE_CORE else HALO

    @staticmethod
    def suits(box: Box) -> bool:
        """Not a board so tall and thin that padding its rows would exhaust the memory."""
        return box.rows * pitch_for(box.columns) <= MAX_CELLS // 4

    def after(self, steps: int) -> "NativeBoard":
        planes = self._planes
        for done in range(0, steps, self.stride):
            planes = self._stepped(planes, min(steps - done, self.stride))
        return NativeBoard(self._automaton, self._box, self.edges, planes)

    def population(self) -> int:
        return counter()(self._planes, self._box.rows * self._pitch)

    def surely_clear(self, border: int) -> bool:
        size, edge = self._box.rows * self._pitch, border * self._pitch
        starts = range(0, len(self._planes), size)
        parts = [self._planes[at : at + edge] for top in starts for at in (top, top + size - edge)]
        sides = *range(-(-border // 8)), *range((self._box.columns - border) // 8, self._pitch)
        parts += [self._planes[byte :: self._pitch] for byte in sides]
        return all(part == bytes(len(part)) for part in parts)

    @staticmethod
    def _pack(codes: bytes, box: Box, automaton: Automaton) -> bytearray:
        pitch = pitch_for(box.columns)
        planes = bytearray(automaton.planes * box.rows * pitch)
        packer(automaton.planes)(codes + bytes(RUN), planes, box.rows, box.columns, pitch)
        return planes

    def _unpack(self, table: bytes, newlines: bool) -> bytearray:
        rows, columns = self._box.rows, self._box.columns
        width = columns + 1 if newlines else columns
        text = bytearray(rows * width + RUN)
        printer(self._automaton.planes, table)(
            self._planes, text, rows, columns, self._pitch, width
        )
        del text[-RUN:]
        return text

    def _stepped(self, planes: bytearray, steps: int) -> bytearray:
        rows, columns, wrap = self._box.rows, self._box.columns, self.edges == "wrap"
        result, step = bytearray(len(planes)), stepper(self._automaton, wrap)
        inside = ((1 << columns) - 1).to_bytes(self._pitch, "little")

        def run(band: Band) -> None:
            space = workspace(self._automaton.planes, band, self._pitch)
            step(planes, result, space, inside, rows, columns, self._pitch, steps, *band)

        count = band_count(self._automaton.planes, rows, self._pitch)
        if count == 1:
            run(Band(0, rows, 0, rows))
        else:
            list(_pool().map(run, bands(rows, count, steps, wrap)))
        return result


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(cores())


if hasattr(os, "register_at_fork"):  # a child process inherits the pool without its threads
    os.register_at_fork(after_in_child=_pool.cache_clear)
