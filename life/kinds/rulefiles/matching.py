"""Finding the first transition of a table that matches a neighborhood.

Variables and symmetries can multiply one transition out to billions, so nothing is expanded. The
neighborhood is turned and mirrored instead, and a variable takes only the states that are in it.

A table may be long, so a quick test comes first. It works on sets of transitions, each of which is
an integer with a bit for each transition.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from operator import contains, itemgetter
from typing import NamedTuple

from life.cells.neighbors import Offset

States = tuple[int, ...]


class Transition(NamedTuple):
    """A variable that appears twice is *bound*: it has the same state in all its places."""

    entries: list[bytes]  # the states allowed for the cell, for each neighbor, and as the result
    bound: list[list[int]]  # for each bound variable, its places among the entries

    def bindings(self, present: States) -> Iterator[list[bytes]]:
        """The entries, for each way to give the bound variables states that are present."""
        choices = []
        for places in self.bound:
            inputs = sum(place < len(present) for place in places)
            choices.append([n for n in self.entries[places[0]] if present.count(n) >= inputs])
        for states in product(*choices):
            entries = list(self.entries)
            for places, state in zip(self.bound, states, strict=True):
                for place in places:
                    entries[place] = bytes([state])
            yield entries


class RuleTable:
    """The first transition that matches wins. A cell that none matches stays as it is."""

    def __init__(
        self,
        states: int,
        neighborhood: tuple[Offset, ...],
        symmetries: str,
        transitions: list[Transition],
    ) -> None:
        self.states, self.neighborhood, self._transitions = states, neighborhood, transitions
        self._in_any_order = symmetries == "permute"
        self._turns = [itemgetter(*order) for order in _orders(symmetries, len(neighborhood))]
        self._allowing = cache(self._find_allowing)
        self._with_room_for = cache(self._find_with_room_for)

    def next_state(self, state: int, around: States) -> int:
        views = {turned(around) for turned in self._turns}
        candidates = self._allowing(0, state) & self._candidates(views)
        while candidates:
            first = candidates & -candidates
            transition = self._transitions[first.bit_length() - 1]
            if not (transition.bound or self._in_any_order):  # then the quick test is exact
                return transition.entries[-1][0]
            for own, *entries, result in transition.bindings((state, *around)):
                if state in own and any(self._fits(entries, view) for view in views):
                    return result[0]
            candidates ^= first
        return state

    def _candidates(self, views: set[States]) -> int:
        """The transitions that these neighbors may match, whatever is bound."""
        candidates = 0
        for view in views:
            fitting = -1  # all of them
            if self._in_any_order:
                for state, count in Counter(view).items():
                    fitting &= self._with_room_for(state, count)
            else:
                for place, state in enumerate(view, 1):
                    fitting &= self._allowing(place, state)
            candidates |= fitting
        return candidates

    def _fits(self, entries: list[bytes], view: States) -> bool:
        if not self._in_any_order:
            return all(map(contains, entries, view))
        # Each entry takes one neighbor. Keep each different group of neighbors that may be left.
        groups = {bytes(sorted(view))}
        for allowed in sorted(entries, key=len):
            groups = {
                group.replace(bytes([state]), b"", 1)
                for group in groups
                for state in set(group)
                if state in allowed
            }
        return bool(groups)

    def _find_allowing(self, place: int, state: int) -> int:
        return _as_bits(state in each.entries[place] for each in self._transitions)

    def _find_with_room_for(self, state: int, count: int) -> int:
        """The transitions in which at least so many neighbors may have this state."""
        return _as_bits(
            sum(state in allowed for allowed in each.entries[1:-1]) >= count
            for each in self._transitions
        )


def _as_bits(flags: Iterable[bool]) -> int:
    digits = "".join("1" if flag else "0" for flag in flags)
    return int(digits[::-1] or "0", 2)


def _orders(symmetries: str, neighbors: int) -> list[list[int]]:
    """The orders in which a symmetry such as `rotate4reflect` may read the ring of neighbors."""
    if symmetries == "reflect":  # of west and east alone, which is the same as half a turn
        symmetries = "rotate2"
    turns = re.match("rotate([0-9])", symmetries)
    starts = range(0, neighbors, neighbors // int(turns[1])) if turns else [0]
    ways = (1, -1) if "reflect" in symmetries else (1,)
    return [
        [(start + way * step) % neighbors for step in range(neighbors)]
        for start, way in product(starts, ways)
    ]
