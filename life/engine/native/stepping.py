"""The circuit as a vector loop over a workspace. `memory` explains the layout."""

from collections.abc import Iterator

from llvmlite import ir

from life.engine.automaton import Automaton
from life.engine.circuit import Circuit, synthesize
from life.engine.native.compiler import BYTE, INTEGER, Code, Kernel, Value, once
from life.engine.native.memory import VECTOR, WORD

BLOCK = 32  # rows that are finished across the board before the next ones start
UNROLL = 2  # rows in a turn of the loop, so that sums change roles without changing registers
_LANES = VECTOR // WORD
_BITS = ir.VectorType(INTEGER, _LANES)


@once
def stepper(automaton: Automaton, wrap: bool) -> Kernel:
    """`step(board, result, workspace, inside, rows, columns, pitch, steps, *band)`.

    Writes one band of the result, one or more steps later. `inside` is a row with the board's
    columns set.
    """
    return _Stepper(synthesize(automaton), wrap).kernel()


class _Stepper:
    def __init__(self, circuit: Circuit, wrap: bool) -> None:
        self._circuit, self._wrap = circuit, wrap
        self._code = Code(buffers=4, integers=8)
        self._inside, self._rows, self._columns, self._pitch = self._code.arguments[3:7]
        self._up = self._code.ir.neg(self._pitch)
        # The signals that a row's own live cells decide, and so can be handed down the strip.
        self._sums = [0]
        for signal, (operation, inputs) in circuit.gates.items():
            if inputs and operation not in ("above", "below") and set(inputs) <= set(self._sums):
                self._sums.append(signal)

    def kernel(self) -> Kernel:
        code, build = self._code, self._code.ir
        board, result, workspace, *_, steps, start, stop, first, last = code.arguments
        size = build.mul(build.sub(last, first), self._pitch)
        skip = build.and_(build.neg(build.ptrtoint(workspace, INTEGER)), INTEGER(VECTOR - 1))
        slots = [code.at(workspace, skip, VECTOR, self._pitch)]
        for _ in self._circuit.outputs:
            slots.append(code.at(slots[-1], size, self._pitch, self._pitch))
        spare, alive, *others = slots
        for outside, inside in self._each_vector(board, [alive, *others], first, first, last):
            code.store(code.load(_BITS, outside), inside)
        with code.loop(0, steps, 1, alive, spare) as generation:
            _, old, new = generation
            self._generation(old, [new, *others], size)
            generation[1:] = new, old
        for outside, inside in self._each_vector(result, [new, *others], first, start, stop):
            code.store(code.load(_BITS, inside), outside)
        return code.compile(parallel=True)

    def _each_vector(
        self, board: Value, slots: list[Value], first: Value, start: Value, stop: Value
    ) -> Iterator[tuple[Value, Value]]:
        """Loop over some rows, with each vector's address in a board and in the workspace."""
        code, build = self._code, self._code.ir
        with code.loop(start, stop, 1) as (row,):
            on_board = build.urem(build.add(row, self._rows), self._rows) if self._wrap else row
            with code.loop(0, self._pitch, VECTOR) as (strip,):
                for plane, slot in enumerate(slots):
                    index = build.add(build.mul(self._rows, INTEGER(plane)), on_board)
                    yield (
                        code.at(board, build.mul(index, self._pitch), strip),
                        code.at(slot, build.mul(build.sub(row, first), self._pitch), strip),
                    )

    def _generation(self, old: Value, planes: list[Value], size: Value) -> None:
        code, build = self._code, self._code.ir
        if self._wrap:
            self._join_edges(old, size)
        # Without wrapping, a last vector of nothing but padding is left alone.
        used = build.lshr(build.add(self._columns, INTEGER(7)), INTEGER(3))
        block = build.mul(self._pitch, INTEGER(BLOCK))
        with code.loop(0, size, block) as (top,):
            bottom = code.least(build.add(top, block), size)
            with code.loop(0, self._pitch if self._wrap else used, VECTOR) as (strip,):
                inside = code.load(_BITS, self._inside, strip)
                self._walk(old, planes, build.add(top, strip), bottom, inside)

    def _walk(
        self, old: Value, planes: list[Value], top: Value, stop: Value, inside: Value
    ) -> None:
        """Step one strip of a block of rows."""
        code, count = self._code, len(self._sums)
        first = self._row_sums(old, top, self._up) + self._row_sums(old, top)
        with code.block() as go_on_if, code.loop(top, stop, self._pitch, *first) as turn:
            here, above, level = turn[0], turn[1 : 1 + count], turn[1 + count :]
            for repeat in range(UNROLL):
                if repeat:
                    here = code.ir.add(here, self._pitch)
                    go_on_if(code.less(here, stop))
                below = self._row_sums(old, here, self._pitch)
                vectors = [code.at(plane, here) for plane in planes]
                self._apply_rule(vectors, above, level, below, inside)
                above, level = level, below
            turn[:] = here, *above, *level

    def _apply_rule(
        self,
        vectors: list[Value],
        above: list[Value],
        level: list[Value],
        below: list[Value],
        inside: Value,
    ) -> None:
        """Write one vector of each plane, from the sums of its own row and the two beside it."""
        code, values = self._code, dict(zip(self._sums, level, strict=True))
        for signal, (operation, inputs) in self._circuit.gates.items():
            if signal in values:
                continue
            if operation == "plane":
                values[signal] = code.load(_BITS, vectors[signal])
            elif operation == "inside":
                values[signal] = inside
            elif operation in ("above", "below"):
                row = above if operation == "above" else below
                values[signal] = row[self._sums.index(inputs[0])]
            else:
                values[signal] = self._logic(operation, *(values[i] for i in inputs))
        for vector, signal in zip(vectors, self._circuit.outputs, strict=True):
            # The circuit keeps dead padding dead, but a torus has live cells there.
            bits = code.ir.and_(values[signal], inside) if self._wrap else values[signal]
            code.store(bits, vector)

    def _row_sums(self, plane: Value, *offsets: Value) -> list[Value]:
        code, build = self._code, self._code.ir
        here = code.at(plane, *offsets)
        values = {0: code.load(_BITS, here)}
        one, rest = _BITS([1] * _LANES), _BITS([63] * _LANES)
        for signal in self._sums[1:]:
            operation, inputs = self._circuit.gates[signal]
            if operation == "west":
                carried = build.lshr(code.load(_BITS, here, -WORD), rest)
                values[signal] = build.or_(build.shl(values[0], one), carried)
            elif operation == "east":
                carried = build.shl(code.load(_BITS, here, WORD), rest)
                values[signal] = build.or_(build.lshr(values[0], one), carried)
            else:
                values[signal] = self._logic(operation, *(values[i] for i in inputs))
        return list(values.values())

    def _logic(self, operation: str, a: Value, b: Value) -> Value:
        build = self._code.ir
        if operation == "but":
            return build.and_(a, build.not_(b))
        return {"and": build.and_, "or": build.or_, "xor": build.xor}[operation](a, b)

    def _join_edges(self, plane: Value, size: Value) -> None:
        """Copy the edge rows, then the edge columns of all rows, to just past the far edges."""
        code, build = self._code, self._code.ir
        with code.loop(0, self._pitch, VECTOR) as (strip,):
            code.store(code.load(_BITS, plane, strip), plane, strip, size)
            code.store(code.load(_BITS, plane, strip, size, self._up), plane, strip, self._up)
        last = build.sub(self._columns, INTEGER(1))
        with code.loop(self._up, build.add(size, self._pitch), self._pitch) as (row,):
            self._copy_bit(code.at(plane, row), INTEGER(0), self._columns)
            self._copy_bit(code.at(plane, row), last, INTEGER(-1))

    def _copy_bit(self, row: Value, source: Value, target: Value) -> None:
        code, build = self._code, self._code.ir
        (from_byte, from_bit), (to_byte, to_bit) = (
            (build.ashr(column, INTEGER(3)), build.and_(build.trunc(column, BYTE), BYTE(7)))
            for column in (source, target)
        )
        bit = build.and_(build.lshr(code.load(BYTE, row, from_byte), from_bit), BYTE(1))
        others = build.and_(code.load(BYTE, row, to_byte), build.not_(build.shl(BYTE(1), to_bit)))
        code.store(build.or_(others, build.shl(bit, to_bit)), row, to_byte)
