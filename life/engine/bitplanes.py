"""Converts a byte for each square to bit planes and back, with no Python loop over squares."""

from collections.abc import Sequence

FEW = 1000  # up to this many squares, going through binary digits is the quicker way
# For each bit plane, a table from a code to that bit of it as a digit.
_DIGITS = [(b"0" * run + b"1" * run) * (128 // run) for run in (1, 2, 4, 8, 16, 32, 64, 128)]


def pack(codes: bytes | bytearray, bitplanes: int) -> list[int]:
    """Bit n of bit plane p is bit p of code n."""
    if len(codes) <= FEW:
        return [int(codes.translate(digits)[::-1], 2) for digits in _DIGITS[:bitplanes]]
    eighths = [int.from_bytes(codes[start::8], "little") for start in range(8)]
    return _transpose(eighths, bitplanes, (len(codes) + 7) // 8)


def unpack(bitplanes: Sequence[int], squares: int) -> bytearray:
    """The inverse of `pack`, for bit planes of so many squares."""
    if squares <= FEW:
        ones, total = int.from_bytes(b"\1" * squares), 0
        for bitplane in reversed(bitplanes):  # the digits 0 and 1 differ in their lowest bit
            total = total << 1 | int.from_bytes(bin(bitplane)[2:].encode()) & ones
        return bytearray(total.to_bytes(squares, "little"))
    size = (squares + 7) // 8
    codes = bytearray(8 * size)
    for start, eighth in enumerate(_transpose(bitplanes, 8, size)):
        codes[start::8] = eighth.to_bytes(size, "little")
    del codes[squares:]
    return codes


def _transpose(numbers: Sequence[int], count: int, size: int) -> list[int]:
    """In each of `size` bytes, move bit i of number j to bit j of number i."""
    ones = int.from_bytes(b"\1" * size, "little")
    results = [0] * count
    for j, number in enumerate(numbers):
        for i in range(count):
            results[i] |= (number >> i & ones) << j
    return results


def repitch(codes: bytes | bytearray, rows: int, old: int, new: int) -> bytearray:
    """Rows of `old` bytes, each cut or padded with zeros to `new`."""
    result, width = bytearray(rows * new), min(old, new)
    if width < 64:  # a copy for each column is then quicker than one for each row
        for column in range(width):
            result[column::new] = codes[column::old]
    else:
        for row in range(rows):
            result[row * new : row * new + width] = codes[row * old : row * old + width]
    return result
