"""The circuit on Python integers, one integer for each plane.

Square (r, c) is bit r * (columns + 1) + c. The extra column is always 0, so every
neighbor is one shift away; in text, that column holds the newlines.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from life.engine.automaton import Automaton
from life.engine.board import Board, Layout
from life.engine.circuit import synthesize
from life.engine.planes import pack, repitch, unpack
from life.sheet import Sheet

_EXPRESSIONS = {
    "inside": "inside",
    "and": "{0} & {1}",
    "or": "{0} | {1}",
    "xor": "{0} ^ {1}",
    "but": "{0} ^ {0} & {1}",  # ~ would make a negative integer, which is slow
    "west": "{0} << 1",
    "east": "{0} >> 1",
    "above": "{0} << pitch",
    "below": "{0} >> pitch",
}
_FROM_THE_FAR_EDGE = {
    "west": " | {0} >> across & first_column",
    "east": " | ({0} & first_column) << across",
    "above": " | {0} >> down",
    "below": " | ({0} & first_row) << down",
}


class BitsBoard(Board):
    """The default board, which needs only the standard library."""

    stride = 30

    def __init__(self, automaton: Automaton, wrap: bool, layout: Layout) -> None:
        self.rows, self.columns, squares = layout.sheet
        self._automaton, self._wrap = automaton, wrap
        codes = automaton.encode(squares, layout.legend)
        guarded = repitch(codes, self.rows, self.columns, self.columns + 1)
        self._planes = tuple(pack(guarded, automaton.planes))

    def after(self, steps: int) -> Board:
        step = _stepper(self._automaton, self._wrap)
        geometry = _geometry(self.rows, self.columns)
        return self._with(_planes=step(steps, *self._planes, **geometry))

    def population(self) -> int:
        return self._planes[0].bit_count()

    def layout(self) -> Layout:
        codes = repitch(self._codes(), self.rows, self.columns + 1, self.columns)
        sheet = Sheet(self.rows, self.columns, codes.decode("latin-1"))
        return Layout(sheet, self._automaton.legend)

    def fingerprint(self) -> object:
        return self._planes

    def text(self) -> bytes | bytearray:
        if not self._automaton.ascii:
            return super().text()
        text = self._codes().translate(self._automaton.ascii)
        text[self.columns :: self.columns + 1] = b"\n" * self.rows
        return text

    def _codes(self) -> bytearray:
        return unpack(self._planes, self.rows * (self.columns + 1))


@lru_cache(maxsize=4)
def _geometry(rows: int, columns: int) -> dict[str, int]:
    pitch = columns + 1
    first_column = int("1".zfill(pitch) * rows, 2)
    return {
        "pitch": pitch,
        "across": columns - 1,
        "down": (rows - 1) * pitch,
        "first_row": (1 << pitch) - 1,
        "first_column": first_column,
        "inside": (first_column << columns) - first_column,
    }


@lru_cache(maxsize=256)
def _stepper(automaton: Automaton, wrap: bool) -> Callable[..., tuple[int, ...]]:
    """The circuit as a Python loop. Reusing spent variables keeps few integers in memory."""
    gates, outputs = synthesize(automaton)
    last_use = {source: signal for signal, gate in gates.items() for source in gate.inputs}
    names = {plane: f"s{plane}" for plane in range(automaton.planes)}
    state = "".join(f"{name}, " for name in names.values())
    lines = [f"def step(steps, {state}{', '.join(_geometry(1, 1))}):", " for _ in range(steps):"]
    spent: list[str] = []
    for signal, (operation, inputs) in gates.items():
        if operation != "plane":
            form = _EXPRESSIONS[operation] + _FROM_THE_FAR_EDGE.get(operation, "") * wrap
            spent += [names[i] for i in set(inputs) if last_use[i] == signal and i not in outputs]
            names[signal] = spent.pop() if spent else f"s{signal}"
            lines.append(f"  {names[signal]} = {form.format(*(names[i] for i in inputs))}")
    lines += [f"  {state}= {''.join(f'{names[i]}, ' for i in outputs)}", f" return {state}"]
    scope: dict[str, Any] = {}
    exec("\n".join(lines), scope)
    step: Callable[..., tuple[int, ...]] = scope["step"]
    return step
