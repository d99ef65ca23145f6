"""Cutting, shrinking and measuring a box of bytes, a row at a time, and how large one may be."""

from itertools import groupby
from struct import Struct
from typing import TypeVar

from .box import MAX_CELLS, MAX_SIDE, Box, Square, check_size
from .region import LEAF, SAME, SIDE

Squares = TypeVar("Squares", bytes, str)
_HOLES = b"\xff" + bytes(255)  # a table that marks where the background is


def rows_of(squares: Squares, columns: int) -> list[Squares]:
    """The rows, top first."""
    return [squares[start : start + columns] for start in range(0, len(squares), columns or 1)]


def window(squares: bytes, bounds: Box, box: Box, zoom: int, table: bytes) -> bytes:
    """The work of `Dense.window`."""
    part = bounds & box.zoomed_in(zoom)
    squares = reframed(squares, bounds, part)
    if table != SAME:
        squares = squares.translate(table)
    if zoom and part.area:
        rows = _merged(rows_of(squares, part.columns), part.top, zoom)
        columns = _merged(transposed(rows), part.left, zoom)
        squares, part = b"".join(transposed(columns)), part.zoomed_out(zoom)
    return reframed(squares, part, box)


def reframed(squares: bytes, old: Box, new: Box) -> bytes:
    """The squares of the box `new`, which are 0 where it reaches past the box `old`."""
    if old == new:
        return squares
    part = old & new
    if not part.area:
        return bytes(new.area)
    first = (part.top - old.top) * old.columns + part.left - old.left
    starts = range(first, first + part.rows * old.columns, old.columns)
    rows = [squares[start : start + part.columns] for start in starts]
    rows[0] = bytes((part.top - new.top) * new.columns + part.left - new.left) + rows[0]
    rows[-1] += bytes((new.bottom - part.bottom) * new.columns + new.right - part.right)
    return bytes(new.columns - part.columns).join(rows)


def tiles_of(squares: bytes, bounds: Box) -> dict[Square, bytes]:
    """The work of `Dense.tiles`."""
    box = bounds.zoomed_out(LEAF).zoomed_in(LEAF)
    tiles, blank = {}, bytes(SIDE * SIDE)
    cutter = Struct(f"{SIDE}s" * (box.columns // SIDE))  # cuts a row into pieces in one call
    for top in range(box.top, box.bottom, SIDE):
        rows = cutter.iter_unpack(reframed(squares, bounds, box._replace(top=top, rows=SIDE)))
        for number, pieces in enumerate(zip(*rows, strict=True)):
            if (tile := b"".join(pieces)) != blank:
                tiles[top, box.left + number * SIDE] = tile
    return tiles


def paste(picture: bytes, place: Box, dots: bytearray, box: Box) -> None:
    """Copy a small picture, or the part of it that is in the box, to its place among the dots."""
    part = place & box
    rows = rows_of(picture, place.columns)[part.top - place.top : part.bottom - place.top]
    first, width = part.left - place.left, part.columns
    at = (part.top - box.top) * box.columns + part.left - box.left
    for row in rows:
        dots[at : at + width] = row[first : first + width]
        at += box.columns


def filled_part(squares: bytes, box: Box) -> Box:
    """The smallest box that holds all the squares that aren't 0."""
    blank = bytes(box.columns)
    rows = rows_of(squares, box.columns)
    filled = [number for number, row in enumerate(rows) if row != blank]
    if not filled:
        return Box()
    # Comparing a row with the narrowest margins so far is much quicker than stripping it.
    before = after = blank
    for number in filled:
        row = rows[number]
        if not row.startswith(before):
            before = bytes(len(row) - len(row.lstrip(b"\0")))
        if not row.endswith(after):
            after = bytes(len(row) - len(row.rstrip(b"\0")))
    top, bottom = box.top + filled[0], box.top + filled[-1] + 1
    return Box.between(top, box.left + len(before), bottom, box.right - len(after))


def transposed(rows: list[bytes]) -> list[bytes]:
    """The columns, left first."""
    squares, width = b"".join(rows), len(rows[0])
    return [squares[column::width] for column in range(width)]


def overlay(layers: list[bytes]) -> bytes:
    """At each place, the first layer's byte that isn't 0."""
    top = layers[0]
    for layer in layers[1:]:
        showing = int.from_bytes(layer) & int.from_bytes(top.translate(_HOLES))
        top = (int.from_bytes(top) | showing).to_bytes(len(top))
    return top


def _merged(lines: list[bytes], first: int, zoom: int) -> list[bytes]:
    """One line for all those that fall into the same dots. `first` is the first one's number."""
    groups = groupby(enumerate(lines, first), lambda numbered: numbered[0] >> zoom)
    return [overlay([line for _, line in group]) for _, group in groups]


def check_extent(rows: int, columns: int) -> None:
    """Also refuse a pattern that is too long, since each of its rows takes time and memory."""
    check_size(rows, columns)
    if max(rows, columns) > MAX_SIDE:
        raise ValueError(f"a pattern of {rows}x{columns} is past the limit of {MAX_SIDE:,} a side")


def check_spellable(box: Box, generation: int, population: int) -> None:
    """Refuse to spell out a pattern on the plane square by square, and say what can hold it."""
    if box.area > MAX_CELLS or box.longest > MAX_SIDE:
        raise ValueError(
            f"generation {generation} has population {population:,} and spans {box.rows:,} rows "
            f"by {box.columns:,} columns, past the limit of {MAX_CELLS:,} cells or {MAX_SIDE:,} a "
            f"side for text and arrays; save it as .mc, .png, .gif or .csv, or if sparse as .rle"
        )
