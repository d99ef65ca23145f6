"""The only C that is generated: a circuit and three constants, ahead of the kernels that use them.

It is made of fixed words and of numbers, so no text of a user's can enter it.
"""

from typing import NamedTuple

from life.plumbing import cached
from life.space import Edges

from ..automaton import Automaton
from ..circuit import Circuit, synthesize

_EXPRESSIONS = {
    "and": "s{0} & s{1}",
    "or": "s{0} | s{1}",
    "xor": "s{0} ^ s{1}",
    "but": "s{0} & ~s{1}",
    "west": "west",
    "east": "east",
    "above": "above.s{0}",
    "below": "below.s{0}",
    "inside": "inside",
}


class Unit(NamedTuple):
    """A C file. Rules with the same circuit have the same one, and so share their kernels."""

    text: str
    files: tuple[str, ...]  # of the kernels that it includes


def _unit(lines: list[str], *files: str) -> Unit:
    includes = [f'#include "{file}"' for file in files]
    return Unit("\n".join([*lines, *includes, ""]), files)


# All kinds that have a lookup share this one, whatever their edges.
LOOKUP_UNIT = _unit([], "vectors.h", "lookup.c", "arena.c", "hashlife.c")


@cached
def unit_for(automaton: Automaton, edges: Edges) -> Unit:
    """A C file with every kernel that boards with these edges need."""
    circuit = synthesize(automaton)
    in_row = _signals_of_one_row(circuit)
    kernels = ["step.c", "convert.c"]
    if edges == "open":
        kernels = ["blocks.c", "leaves.c", "arena.c", "hashlife.c"]
    lines = [
        f"#define BITPLANES {automaton.bitplanes}",
        f"#define WRAP {int(edges == 'wrap')}",
        f"#define SEES_DIRECTIONS {int(automaton.sees_directions)}",
        '#include "vectors.h"',
        *_row_sums(circuit, in_row),
        *_apply_rule(circuit, in_row, edges),
    ]
    return _unit(lines, *kernels)


def _signals_of_one_row(circuit: Circuit) -> list[int]:
    """The signals that a row's own live cells decide, so that three rows of output share them."""
    signals = [0]
    for signal, (operation, inputs) in circuit.gates.items():
        if inputs and operation not in ("above", "below") and set(inputs) <= set(signals):
            signals.append(signal)
    return signals


def _row_sums(circuit: Circuit, in_row: list[int]) -> list[str]:
    names = ", ".join(f"s{signal}" for signal in in_row)
    lines = [
        f"typedef struct {{ bits {names}; }} sums;",
        "INLINE sums row_sums(bits s0, bits west, bits east) {",
        "    (void)west, (void)east;",
    ]
    for signal in in_row[1:]:
        operation, inputs = circuit.gates[signal]
        lines.append(f"    bits s{signal} = {_EXPRESSIONS[operation].format(*inputs)};")
    return [*lines, f"    return (sums){{{names}}};", "}"]


def _apply_rule(circuit: Circuit, in_row: list[int], edges: Edges) -> list[str]:
    """Bit plane 0 is written to `alive`. The others change in place, from `others` on."""

    def bitplane(number: int) -> str:
        return f"*(bits *)(others + {number - 1} * apart)" if number else "*(bits *)alive"

    lines = [
        "INLINE void apply_rule(u8 *alive, u8 *others, i64 apart,",
        "                       sums above, sums level, sums below, bits inside) {",
        "    (void)others, (void)apart, (void)above, (void)level, (void)below, (void)inside;",
    ]
    for signal, (operation, inputs) in circuit.gates.items():
        if signal in in_row:
            value = f"level.s{signal}"
        elif operation == "bitplane":
            value = bitplane(signal)
        else:
            value = _EXPRESSIONS[operation].format(*inputs)
        lines.append(f"    bits s{signal} __attribute__((unused)) = {value};")
    # The circuit keeps dead padding dead, but a torus has live cells there.
    mask = " & inside" if edges == "wrap" else ""
    for number, signal in enumerate(circuit.outputs):
        lines.append(f"    {bitplane(number)} = s{signal}{mask};")
    return [*lines, "}"]
