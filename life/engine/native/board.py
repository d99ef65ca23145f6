"""The box of cells that the C kernels step. `memory` explains its layout."""

from ctypes import c_int64
from typing import Any, Self

from life.plumbing import copy_with
from life.space import Box, Edges, Region

from ..automaton import Automaton
from ..bits import BitsBoard, PackedBoard
from ..kernels import Kernels, address
from . import memory
from .memory import VECTOR, Band

STRIDE = 240  # generations in one call, which takes a few milliseconds at most


class NativeBoard(PackedBoard[bytearray]):
    """Steps 256 squares at a time, and large boards on all cores."""

    kernels: Kernels

    def __init__(
        self, kernels: Kernels, automaton: Automaton, region: Region, edges: Edges
    ) -> None:
        box = region.bounds
        self.kernels, self._pitch = kernels, memory.pitch_for(box.columns)
        self._shape = box.rows, box.columns, self._pitch
        self._inside = ((1 << box.columns) - 1).to_bytes(self._pitch, "little")
        super().__init__(automaton, region, edges)
        self._bands = memory.band_count(automaton.bitplanes, box.rows, self._pitch)
        self.stride = (
            STRIDE if self._bands == 1 and len(self._bitplanes) < memory.BAND else memory.HALO
        )

    def after(self, steps: int) -> Self:
        bitplanes = self._bitplanes
        for done in range(0, steps, self.stride):
            bitplanes = self._stepped(bitplanes, min(steps - done, self.stride))
        return copy_with(self, _bitplanes=bitplanes)

    def population(self) -> int:
        return self.kernels.count(address(self._bitplanes), self._box.rows * self._pitch)

    def __reduce__(self) -> tuple[Any, ...]:
        """Machine code cannot be pickled. The copy moves to it again when it is stepped."""
        return BitsBoard, (self._automaton, self.region(), self.edges)

    def _pack(self, codes: bytes) -> bytearray:
        bitplanes = bytearray(self._automaton.bitplanes * self._box.rows * self._pitch)
        self.kernels.pack(codes + bytes(VECTOR), address(bitplanes), *self._shape)
        return bitplanes

    def _unpack(self, table: bytes, start: int, stop: int, newlines: bool) -> bytearray:
        width = self._box.columns + (1 if newlines else 0)
        text = bytearray((stop - start) * width + VECTOR)
        self.kernels.unpack(
            address(self._bitplanes), address(text), table, *self._shape, start, stop, width
        )
        del text[-VECTOR:]
        return text

    def _stepped(self, bitplanes: bytearray, steps: int) -> bytearray:
        rows, columns, pitch = self._shape
        result, wrap = bytearray(len(bitplanes)), self.edges == "wrap"

        def step(band: Band) -> None:
            workspace = memory.workspace(self._automaton.bitplanes, band, pitch)
            buffers = address(bitplanes), address(result), address(workspace), self._inside
            self.kernels.step(*buffers, *self._shape, steps, *band)

        def step_near_cells(band: Band) -> None:
            first, last = band.halo_start, band.halo_stop
            sides = (c_int64 * 4)(last, pitch, first, 0)
            self.kernels.filled(address(bitplanes), sides, rows, pitch, first, last)
            if part := memory.narrowed(band, Box.between(*sides), steps, columns, wrap):
                step(part)

        if self._bands == 1 and (wrap or len(bitplanes) < memory.ONE_CORE):
            step(Band(0, rows, 0, rows, 0, pitch))
        else:
            from life.plumbing.pool import on_all_cores

            bands = memory.bands(rows, pitch, self._bands, steps, wrap)
            on_all_cores(step_near_cells if self._automaton.has_still_background else step, bands)
        return result
