"""Where the native engine keeps each square.

A *bit plane* holds one bit of every square's code. Column c of a row is bit c % 8 of byte c // 8,
and a row is padded with zeros to a whole number of 256-bit *vectors*, its *pitch*. The padding is
at least two bits, so a row's ends never touch the next row's. A board is its bit planes one after
another, and is never written again once it is made.

Stepping happens in a *workspace*: a spare bit plane, then a copy of the bit planes, each with a
blank row above and below, and all between two blank vectors.

    pad | blank, spare, blank | blank, bit plane 0, blank | blank, bit plane 1, blank | ... | pad

The squares above and below a vector are then a pitch away. Those to its west and east are the
vector shifted by a bit, with the missing bits taken from loads one word earlier and later: that
is what the pads are for. Only bit plane 0, "alive", is read by neighbors, so it alternates with the
spare while the other bit planes change in place.

The code walks along a *strip* one vector wide. Each row's horizontal sums stay in registers and
serve three output rows. It takes all strips of a few rows before it moves on, so that those
rows are still in the nearest cache.

On a torus, each generation begins by copying the edge columns into the padding bits next to
the opposite edges, and the edge rows into the blank ones.

A large board is cut into *bands* of rows that fit the cache. A band takes a *halo* of n more rows
on each side and runs n generations alone. Its false edges spoil one row a generation, which is
just the halo, so bands need not wait for each other and can run on all cores.

Nothing spreads faster than a square a generation. So if the background stays as it is, a band is
narrowed to the box around its cells and n squares more, and an empty band is not stepped at all.
"""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

from life.plumbing import cores
from life.space import Box

VECTOR = 32  # bytes
ONE_CORE = 1 << 19  # bytes of bit planes from which a second core pays
BAND = 1 << 21  # bytes of bit planes that still step at the speed of the cache
HALO = 60  # the most generations that bands run alone


def pitch_for(columns: int) -> int:
    """The bytes in a row."""
    return ceil((columns + 2) / (8 * VECTOR)) * VECTOR


class Band(NamedTuple):
    """Rows `start` to `stop`, and the wider range that is stepped to get them right.

    Of each row, the bytes `left` to `right` are stepped.
    """

    start: int
    stop: int
    halo_start: int
    halo_stop: int
    left: int
    right: int


def band_count(bitplanes: int, rows: int, pitch: int) -> int:
    """Enough bands to fit the cache and busy the cores alike, but each well over its halo."""
    size = bitplanes * rows * pitch
    if size < ONE_CORE:
        return 1
    bands_a_core = ceil(size / (BAND * cores()))
    return max(1, min(bands_a_core * cores(), rows // (4 * HALO)))


def bands(rows: int, pitch: int, count: int, halo: int, wrap: bool) -> list[Band]:
    """Cut a board into bands. On a torus, a halo runs past the edge and means the far rows."""
    cuts = [rows * n // count for n in range(count + 1)]
    low, high = (-halo, rows + halo) if wrap else (0, rows)
    return [
        Band(start, stop, max(low, start - halo), min(high, stop + halo), 0, pitch)
        for start, stop in pairwise(cuts)
    ]


def narrowed(band: Band, filled: Box, steps: int, columns: int, wrap: bool) -> Band | None:
    """The part of a band that the cells in `filled` can reach, if any. Its columns are bytes."""
    top, bottom = filled.top - steps, filled.bottom + steps
    start, stop = max(band.start, top), min(band.stop, bottom)
    if not filled.area or start >= stop:
        return None
    left, right = filled.left - VECTOR, filled.right + VECTOR  # 256 squares, more than `steps`
    if wrap and (left < 0 or 8 * right > columns):  # the cells may come back on the other side
        left, right = band.left, band.right
    halo = max(band.halo_start, top), min(band.halo_stop, bottom)
    return Band(start, stop, *halo, max(band.left, left), min(band.right, right))


def workspace(bitplanes: int, band: Band, pitch: int) -> bytearray:
    """Zeroed memory for the shape drawn above, with a vector to spare for aligning it."""
    return bytearray((bitplanes + 1) * (band.halo_stop - band.halo_start + 2) * pitch + 3 * VECTOR)
