"""An automaton as logic gates over bit planes: the fixed `adders`, then gates found for the rule.

While searching, each signal has a *truth table*: an integer with one bit for each pair of a state
and a sight. The search builds signals until one has the table of each bit plane's next value.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations, product
from operator import and_, or_, xor
from typing import NamedTuple

from life.plumbing import cached

from . import adders
from .automaton import Automaton
from .bitplanes import pack

RECENT = 40  # how many gates back to look for one to reuse
# An order of variables for the search, given the state's signals and the neighbors'.
Order = Callable[[list[int], list[int]], list[int]]
Table = dict[int, list[int]]  # for each code, its successor on each sight


class Gate(NamedTuple):
    """`and`, `or`, `xor` or `but` (and not) of two signals; a neighbor's signal (`west`,
    `east`, `above`, `below`); `inside`, true on the board; or one of the state's `bitplane`s.
    """

    operation: str
    inputs: tuple[int, ...] = ()


class Circuit(NamedTuple):
    """The gates in order, by signal, and each bit plane's next value. Signal n is bit plane n."""

    gates: dict[int, Gate]
    outputs: list[int]


@cached
def synthesize(automaton: Automaton) -> Circuit:
    """The smallest circuit that a few choices and orders of the variables give."""
    indexes, sights = zip(*adders.sights(automaton.sees_directions), strict=True)
    table = {code: [row[index] for index in indexes] for code, row in automaton.table.items()}
    choices = adders.WITH_DIRECTIONS if automaton.sees_directions else [_needed(table, sights)]
    orders: list[Order] = [
        lambda state, seen: seen[::-1] + state,
        lambda state, seen: state[::-1] + seen[::-1],
        lambda state, seen: state + seen,
    ]
    circuits = (
        _Search(automaton.bitplanes, table, sights, bits).circuit(order)
        for bits, order in product(choices, orders)
    )
    return min(circuits, key=lambda circuit: len(circuit.gates))


def _needed(table: Table, sights: Sequence[int]) -> list[int]:
    """The count bits that the rule needs. The others are dropped, the costliest first."""
    effects = list(zip(*table.values(), strict=True))
    kept = set(adders.COSTLIEST_FIRST)
    for bit in adders.COSTLIEST_FIRST:
        others = sum(1 << other for other in kept - {bit})
        seen = [sight & others for sight in sights]
        if len(set(zip(seen, effects, strict=True))) == len(set(seen)):  # one effect for each
            kept.remove(bit)
    return sorted(kept)


class _Search:
    def __init__(
        self, bitplanes: int, table: Table, sights: Sequence[int], bits: list[int]
    ) -> None:
        """The circuit may look at these bits of a sight."""
        self._table = table.values()
        # One more code 0 stands for the padding beyond the edge, where the output must be 0.
        codes = [*table, 0]
        self._inside = (1 << len(table) * len(sights)) - 1
        self._state = list(range(bitplanes))
        self._gates = [Gate("bitplane")] * bitplanes + [Gate("inside")]
        self._truth = {
            bitplane: _truth((code for code in codes for _ in sights), bitplane)
            for bitplane in self._state
        }
        self._inside_signal = bitplanes
        self._truth[self._inside_signal] = self._inside
        signals = adders.sight_bits(self._gate)
        self._seen = [signals[bit] for bit in bits]
        for bit in bits:
            self._truth[signals[bit]] = _truth([each >> bit & 1 for each in sights] * len(codes), 0)
        self._inputs = list(self._truth)

    def circuit(self, order: Order) -> Circuit:
        outputs = []
        for bitplane in self._state:
            on = _truth((code for row in self._table for code in row), bitplane)
            signal = self._realize(on, self._inside ^ on, order(self._state, self._seen))
            if self._truth[signal] != on:  # it is 1 somewhere beyond the edge
                signal = self._logic("and", signal, self._inside_signal)
            outputs.append(signal)
        used = set(outputs)  # the search leaves some gates unused, and most rules some adders
        for signal in reversed(range(len(self._gates))):
            if signal in used:
                used.update(self._gates[signal].inputs)
        return Circuit({signal: self._gates[signal] for signal in sorted(used)}, outputs)

    def _realize(self, on: int, off: int, variables: list[int]) -> int:
        """A signal that is 1 on the rows `on` and 0 on the rows `off`."""
        care = on | off
        if (signal := self._nearby(on, care)) is not None:
            return signal
        variables = [v for v in variables if self._truth[v] & care not in (0, care)]
        # Factor out a variable that settles the result. `but` comes last, as it is slow in Python.
        for v in variables:
            high = self._truth[v]
            if not on & ~high:
                return self._logic("and", self._realize(on, off & high, variables), v)
            if not off & high:
                return self._logic("or", self._realize(on & ~high, off, variables), v)
        for v in variables:
            high = self._truth[v]
            if not on & high:
                return self._logic("but", self._realize(on, off & ~high, variables), v)
        # Solve the half where a variable is 0, then correct the other half.
        high = self._truth[variables[0]]
        base = self._realize(on & ~high, off & ~high, variables)
        wrong = (self._truth[base] ^ on) & care
        if not wrong:
            return base
        return self._logic("xor", base, self._realize(wrong, care ^ wrong, variables))

    def _nearby(self, on: int, care: int) -> int | None:
        """A known signal, or one new gate, that is right on the rows that matter."""
        signals = self._inputs + list(self._truth)[-RECENT:]
        known = {self._truth[signal] & care: signal for signal in reversed(signals)}
        if on in known:
            return known[on]
        for truth, signal in known.items():
            if truth ^ on in known:
                return self._logic("xor", signal, known[truth ^ on])
        # Only a table that avoids `on`, covers it or lies within it can be an input of the others.
        inputs = [truth for truth in known if truth & on in (0, on, truth)]
        for operation in ("and", "or", "but"):
            gate = _LOGIC[operation]
            for a, b in permutations(inputs, 2):
                if gate(a, b) == on:
                    return self._logic(operation, known[a], known[b])
        return None

    def _logic(self, operation: str, a: int, b: int) -> int:
        signal = self._gate(operation, a, b)
        self._truth[signal] = _LOGIC[operation](self._truth[a], self._truth[b])
        return signal

    def _gate(self, operation: str, *inputs: int) -> int:
        if (gate := Gate(operation, inputs)) not in self._gates:
            self._gates.append(gate)
        return self._gates.index(gate)


_LOGIC: dict[str, Callable[[int, int], int]]
_LOGIC = {"and": and_, "or": or_, "xor": xor, "but": lambda a, b: a & ~b}


def _truth(values: Iterable[int], bit: int) -> int:
    """The table whose row n is this bit of value n."""
    return pack(bytes(values), bit + 1)[bit]
