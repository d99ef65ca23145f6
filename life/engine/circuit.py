"""An automaton as logic gates over bit planes: the fixed `adders`, then gates found for the rule.

While searching, each signal has a *truth table*: an integer with one bit for each pair of a state
and a sight. The search builds signals until one has the table of each plane's next value.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations
from operator import and_, or_, xor
from typing import NamedTuple

from life.engine import adders
from life.engine.automaton import Automaton
from life.engine.bitplanes import pack

RECENT = 40  # how many gates back to look for one to reuse

_SIGHTS = list(adders.sights())


class Gate(NamedTuple):
    """`and`, `or`, `xor` or `but` (and not) of two signals; a neighbor's signal (`west`,
    `east`, `above`, `below`); `inside`, true on the board; or one of the state's `plane`s.
    """

    operation: str
    inputs: tuple[int, ...] = ()


class Circuit(NamedTuple):
    """The gates in order, by signal, and the signal of each next plane. Signal n is plane n."""

    gates: dict[int, Gate]
    outputs: list[int]


@lru_cache(maxsize=256)
def synthesize(automaton: Automaton) -> Circuit:
    """The smallest circuit that a few orders of the variables give."""
    orders: list[Callable[[list[int], list[int]], list[int]]] = [
        lambda state, counts: counts[::-1] + state,
        lambda state, counts: state[::-1] + counts[::-1],
        lambda state, counts: state + counts,
    ]
    circuits = (_Search(automaton).circuit(order) for order in orders)
    return min(circuits, key=lambda circuit: len(circuit.gates))


class _Search:
    def __init__(self, automaton: Automaton) -> None:
        self._table = [[row[index] for index, _ in _SIGHTS] for row in automaton.table.values()]
        # The last state lies beyond the board's edge, where the output must be 0.
        codes = [*automaton.table, 0]
        self._inside = (1 << len(automaton.table) * len(_SIGHTS)) - 1
        self._state = list(range(automaton.planes))
        self._gates = [Gate("plane")] * automaton.planes + [Gate("inside")]
        self._truth = {
            plane: _truth((code for code in codes for _ in _SIGHTS), plane) for plane in self._state
        }
        self._inside_signal = automaton.planes
        self._truth[self._inside_signal] = self._inside
        self._counts = self._needed_counts(len(codes))
        self._inputs = list(self._truth)

    def circuit(self, order: Callable[[list[int], list[int]], list[int]]) -> Circuit:
        outputs = []
        for plane in self._state:
            on = _truth((code for row in self._table for code in row), plane)
            signal = self._realize(on, self._inside ^ on, order(self._state, self._counts))
            if self._truth[signal] != on:  # it is 1 somewhere beyond the edge
                signal = self._logic("and", signal, self._inside_signal)
            outputs.append(signal)
        used = set(outputs)  # the search leaves some gates unused, and most rules some adders
        for signal in reversed(range(len(self._gates))):
            if signal in used:
                used.update(self._gates[signal].inputs)
        return Circuit({signal: self._gates[signal] for signal in sorted(used)}, outputs)

    def _needed_counts(self, states: int) -> list[int]:
        """The count bits without which two neighborhoods of different effect would look alike."""
        sights = [sight for _, sight in _SIGHTS]
        effects = list(zip(*self._table, strict=True))
        kept = set(adders.DEAREST_FIRST)
        for bit in adders.DEAREST_FIRST:
            others = sum(1 << other for other in kept - {bit})
            seen = [sight & others for sight in sights]
            if len(set(zip(seen, effects, strict=True))) == len(set(seen)):  # one effect for each
                kept.remove(bit)
        signals = adders.count_bits(self._gate)
        for bit in sorted(kept):
            self._truth[signals[bit]] = _truth(sights * states, bit)
        return [signals[bit] for bit in sorted(kept)]

    def _realize(self, on: int, off: int, variables: list[int]) -> int:
        """A signal that is 1 on the rows `on` and 0 on the rows `off`."""
        care = on | off
        if (signal := self._nearby(on, care)) is not None:
            return signal
        variables = [v for v in variables if self._truth[v] & care not in (0, care)]
        for v in variables:  # factor out a variable that settles the result
            high = self._truth[v]
            if not on & ~high:
                return self._logic("and", self._realize(on, off & high, variables), v)
            if not on & high:
                return self._logic("but", self._realize(on, off & ~high, variables), v)
            if not off & high:
                return self._logic("or", self._realize(on & ~high, off, variables), v)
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
        for a, b in combinations([truth for truth in known if truth & on in (0, on, truth)], 2):
            for operation, x, y in (("and", a, b), ("or", a, b), ("but", a, b), ("but", b, a)):
                if _LOGIC[operation](x, y) == on:
                    return self._logic(operation, known[x], known[y])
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
