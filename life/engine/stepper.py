"""A circuit as a Python function on integers. For Conway's rule it begins:

def step(steps, s0, pitch, inside, ...):
    for _ in range(steps):
        s2 = s0 << 1
        s3 = s0 >> 1
        s4 = s2 ^ s3
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from life.engine.automaton import Automaton
from life.engine.circuit import synthesize


class Geometry(NamedTuple):
    """The shifts and masks that a board's size decides. The last four are for a torus."""

    pitch: int
    inside: int
    across: int = 0
    down: int = 0
    first_row: int = 0
    first_column: int = 0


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
_ON_A_TORUS = _EXPRESSIONS | {
    "west": "{0} << 1 | {0} >> across & first_column",
    "east": "{0} >> 1 | ({0} & first_column) << across",
    "above": "{0} << pitch | {0} >> down",
    "below": "{0} >> pitch | ({0} & first_row) << down",
}


@lru_cache(maxsize=256)
def stepper(automaton: Automaton, wrap: bool) -> Callable[..., tuple[int, ...]]:
    """`step(steps, *planes, *geometry)`, which returns the planes some generations later."""
    gates, outputs = synthesize(automaton)
    expressions = _ON_A_TORUS if wrap else _EXPRESSIONS
    last_use = {source: signal for signal, gate in gates.items() for source in gate.inputs}
    names = {plane: f"s{plane}" for plane in range(automaton.planes)}
    planes = ", ".join(names.values())
    lines = [
        f"def step(steps, {planes}, {', '.join(Geometry._fields)}):",
        " for _ in range(steps):",
    ]
    spare: list[str] = []  # reusing spent variables keeps few large integers in memory
    for signal, (operation, inputs) in gates.items():
        if operation != "plane":
            spare += [names[i] for i in set(inputs) if last_use[i] == signal and i not in outputs]
            names[signal] = spare.pop() if spare else f"s{signal}"
            expression = expressions[operation].format(*(names[i] for i in inputs))
            lines.append(f"  {names[signal]} = {expression}")
    lines += [f"  {planes} = {', '.join(names[i] for i in outputs)}", f" return {planes},"]
    scope: dict[str, Any] = {}
    exec("\n".join(lines), scope)
    step: Callable[..., tuple[int, ...]] = scope["step"]
    return step
