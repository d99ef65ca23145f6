"""Vector loops between planes and a byte for each square, so that text keeps up with stepping."""

from llvmlite import ir

from life.engine.native.compiler import BYTE, INTEGER, Code, Kernel, Value, once
from life.engine.native.memory import WORD

RUN = 32  # squares converted at a time; a byte-a-square buffer needs this much slack at its end
_BYTES, _FLAGS, _PACKED = (
    ir.VectorType(BYTE, RUN),
    ir.VectorType(ir.IntType(1), RUN),
    ir.IntType(RUN),
)


@once
def printer(planes: int, symbols: bytes) -> Kernel:
    """`print(board, text, rows, columns, pitch, text_pitch)` writes each `symbols[code]`.

    A newline follows each row. The next row overwrites it if `text_pitch` leaves no room.
    """
    code = Code(buffers=2, integers=4)
    board, text, rows, columns, pitch, text_pitch = code.arguments
    build = code.ir
    starts = _plane_starts(code, board, planes, build.mul(rows, pitch))
    with code.loop(0, rows, 1) as (row,):
        line = code.at(text, build.mul(row, text_pitch))
        with code.loop(0, columns, RUN) as (column,):
            offset = build.add(build.mul(row, pitch), build.lshr(column, INTEGER(3)))
            bits = [build.bitcast(code.load(_PACKED, start, offset), _FLAGS) for start in starts]
            code.store(_choose(code, bits, symbols[: 1 << planes]), line, column)
        code.store(BYTE(ord("\n")), line, columns)
    return code.compile()


@once
def packer(planes: int) -> Kernel:
    """`pack(codes, board, rows, columns, pitch)` spreads each square's code over zeroed planes."""
    code = Code(buffers=2, integers=3)
    codes, board, rows, columns, pitch = code.arguments
    build = code.ir
    starts = _plane_starts(code, board, planes, build.mul(rows, pitch))
    with code.loop(0, rows, 1) as (row,), code.loop(0, columns, RUN) as (column,):
        squares = code.load(_BYTES, codes, build.mul(row, columns), column)
        offset = build.add(build.mul(row, pitch), build.lshr(column, INTEGER(3)))
        # A row's last run reads on into the next row, and must leave that out.
        left = code.least(build.sub(columns, column), RUN)
        wanted = build.trunc(build.not_(build.shl(INTEGER(-1), left)), _PACKED)
        for plane, start in enumerate(starts):
            bit = _BYTES([1 << plane] * RUN)
            bits = build.icmp_unsigned("==", build.and_(squares, bit), bit)
            code.store(build.and_(build.bitcast(bits, _PACKED), wanted), start, offset)
    return code.compile()


@once
def counter() -> Kernel:
    """`count(plane, size)` returns the number of set bits."""
    code = Code(buffers=1, integers=1)
    plane, size = code.arguments
    with code.loop(0, size, WORD, INTEGER(0)) as turn:
        turn[1] = code.ir.add(turn[1], code.ir.ctpop(code.load(INTEGER, plane, turn[0])))
    return code.compile(turn[1])


def _plane_starts(code: Code, board: Value, planes: int, size: Value) -> list[Value]:
    return [code.at(board, code.ir.mul(size, INTEGER(plane))) for plane in range(planes)]


def _choose(code: Code, bits: list[Value], symbols: bytes) -> Value:
    """`symbols[code]` as a tree of selections, which ends where all its symbols agree."""
    if len(set(symbols)) == 1:
        return _BYTES([symbols[0]] * RUN)
    even, odd = (_choose(code, bits[1:], symbols[bit::2]) for bit in (0, 1))
    return code.ir.select(bits[0], odd, even)
