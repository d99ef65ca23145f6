"""The board that the generated code steps. `memory` explains its layout."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from life.cores import cores
from life.engine.automaton import Automaton
from life.engine.bits import BitsBoard
from life.engine.board import Board, Layout
from life.engine.native.conversion import RUN, counter, packer, printer
from life.engine.native.memory import HALO, ONE_CORE, Band, band_count, bands, pitch_for, workspace
from life.engine.native.stepping import stepper
from life.sheet import MAX_CELLS, Sheet

STRIDE = 240  # generations in one call, which takes a few milliseconds at most


def native_board(automaton: Automaton, wrap: bool, layout: Layout) -> Board:
    """A native board, unless it is so tall and thin that padding would exhaust the memory."""
    rows, columns, _ = layout.sheet
    fits = rows * pitch_for(columns) <= MAX_CELLS // 4
    return (NativeBoard if fits else BitsBoard)(automaton, wrap, layout)


class NativeBoard(Board):
    """Steps 256 squares at a time, and large boards on all cores."""

    def __init__(self, automaton: Automaton, wrap: bool, layout: Layout) -> None:
        self.rows, self.columns, squares = layout.sheet
        self._automaton, self._wrap = automaton, wrap
        self._pitch = pitch_for(self.columns)
        self._inside = ((1 << self.columns) - 1).to_bytes(self._pitch, "little")
        size = self.rows * self._pitch
        planes = bytearray(automaton.planes * size)
        codes = automaton.encode(squares, layout.legend) + bytes(RUN)
        packer(automaton.planes)(codes, planes, self.rows, self.columns, self._pitch)
        self._planes = planes
        self._bands = band_count(automaton.planes, self.rows, self._pitch)
        self.stride = STRIDE if len(planes) < ONE_CORE else HALO

    def after(self, steps: int) -> Board:
        board = self
        while steps:
            now = min(steps, self.stride)
            board = board._with(_planes=board._stepped(now))
            steps -= now
        return board

    def population(self) -> int:
        return counter()(self._planes, self.rows * self._pitch)

    def layout(self) -> Layout:
        codes = self._printed(bytes(range(256)), self.columns)
        sheet = Sheet(self.rows, self.columns, codes.decode("latin-1"))
        return Layout(sheet, self._automaton.legend)

    def fingerprint(self) -> object:
        return self._planes

    def text(self) -> bytes | bytearray:
        symbols = self._automaton.ascii
        return self._printed(symbols, self.columns + 1) if symbols else super().text()

    def surely_clear(self, border: int) -> bool:
        size, edge = self.rows * self._pitch, border * self._pitch
        starts = range(0, len(self._planes), size)
        parts = [self._planes[at : at + edge] for top in starts for at in (top, top + size - edge)]
        sides = *range(-(-border // 8)), *range((self.columns - border) // 8, self._pitch)
        parts += [self._planes[byte :: self._pitch] for byte in sides]
        return all(part == bytes(len(part)) for part in parts)

    def _printed(self, symbols: bytes, pitch: int) -> bytearray:
        text = bytearray(self.rows * pitch + RUN)
        write = printer(self._automaton.planes, symbols)
        write(self._planes, text, self.rows, self.columns, self._pitch, pitch)
        del text[-RUN:]
        return text

    def _stepped(self, steps: int) -> bytearray:
        result, step = bytearray(len(self._planes)), stepper(self._automaton, self._wrap)
        shape = self._inside, self.rows, self.columns, self._pitch

        def run(band: Band) -> None:
            space = workspace(self._automaton.planes, band, self._pitch)
            step(self._planes, result, space, *shape, steps, *band)

        if self._bands == 1:
            run(Band(0, self.rows, 0, self.rows))
        else:
            list(_pool().map(run, bands(self.rows, self._bands, steps, self._wrap)))
        return result


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(cores())


if hasattr(os, "register_at_fork"):  # a child process inherits the pool without its threads
    os.register_at_fork(after_in_child=_pool.cache_clear)
