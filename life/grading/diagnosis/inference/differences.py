"""How a table differs from the rules, merged into as few sentences as stay true."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from life.cells.handle import Kind
from life.grading.diagnosis.findings import Cause, Claim
from life.grading.diagnosis.inference.steps import (
    DIED_AT,
    NEVER_LIVED,
    UNKNOWN_AGE,
    Situation,
    Table,
    due,
)
from life.grading.diagnosis.mistakes.counting import AGES, CONWAY, LIVE

_DEAD = NEVER_LIVED + DIED_AT + UNKNOWN_AGE
_FAMILIES = {
    "*": "a live Conway cell",
    ".": "a dead Conway cell",
    AGES: "a live Fredkin cell",
    _DEAD: "a dead Fredkin cell",
}


class Difference(NamedTuple):
    """Some situations in which cells do one wrong thing, as in "dies; it should survive"."""

    results: frozenset[tuple[Situation, str]]
    does: str
    should: str
    times: int
    of: int  # the times that a cell was in such a situation
    any_age: bool  # every age that was seen with these neighbors is among them

    def cause(self, claim: Claim) -> Cause:
        """As a sentence."""
        states = {situation.state for situation, _ in self.results}
        counts = sorted({situation.neighbors for situation, _ in self.results})
        family = _family(min(states))
        ages = "" if self.any_age else _ages(states)
        neighbors = f"{either(counts)} live neighbor{'' if counts == [1] else 's'}"
        text = f"{_FAMILIES[family]}{ages} with {neighbors} {self.does}; it should {self.should}"
        return Cause(claim, text, times_of(self.times, self.of))


def differences(kind: Kind, table: Table) -> list[Difference]:
    """Each wrong result of a table in one difference, the most frequent first."""
    groups: dict[tuple[str, str, str], set[tuple[Situation, str]]] = {}
    for situation, results in table.items():
        right = due(kind, situation)
        for result in results.keys() - {right}:
            should = _should(situation.state, result, right)
            for does in _deeds(situation.state, result, right):
                key = _family(situation.state), does, should
                groups.setdefault(key, set()).add((situation, result))
    found: list[Difference] = []
    # A '3' that stays '3' either "keeps its age" or "becomes '3'". The wider wording is taken.
    while any(groups.values()):
        key = max(groups, key=lambda key: len(groups[key]))
        taken = set(groups[key])
        found += _merged(table, taken, *key)
        for group in groups.values():
            group -= taken
    return sorted(found, key=lambda each: (-each.times, each.does, sorted(each.results)))


def times_of(times: int, of: int) -> str:
    """Such as "3 of 1,200 times"."""
    return f"{times:,} of {of:,} times"


def either(numbers: Sequence[int]) -> str:
    """Such as "0, 2 or 4 to 8", of rising numbers."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return f"{', '.join(parts[:-1])} or {parts[-1]}" if len(parts) > 1 else parts[0]


def _merged(
    table: Table, results: set[tuple[Situation, str]], family: str, does: str, should: str
) -> Iterator[Difference]:
    """Ages share a sentence unless that would take in a situation that went another way."""
    wrong = {situation for situation, _ in results}

    def covered(states: Iterable[str]) -> set[Situation]:
        counts = {each.neighbors for each in wrong if each.state in states}
        return {Situation(state, count) for state in states for count in counts} & table.keys()

    parts: list[str] = []
    for state in sorted({situation.state for situation in wrong}, key=family.index):
        at = next((n for n, part in enumerate(parts) if covered(part + state) <= wrong), None)
        if at is None:
            parts.append(state)
        else:
            parts[at] += state
    for states in parts:
        situations = covered(states)
        mine = frozenset((each, result) for each, result in results if each in situations)
        counts = {each.neighbors for each in situations}
        ages = {each.state for each in table if each.state in family and each.neighbors in counts}
        times = sum(table[each][result] for each, result in mine)
        of = sum(table[each].total() for each in situations)
        any_age = family in CONWAY or (len(states) > 1 and ages == set(states))
        yield Difference(mine, does, should, times, of, any_age)


def _family(state: str) -> str:
    return next(family for family in _FAMILIES if state in family)


def _age(state: str) -> int:
    return max(AGES.find(state), DIED_AT.find(state), 0)


def _ages(states: set[str]) -> str:
    if states == {NEVER_LIVED}:
        return " (never alive before)"
    if states == {UNKNOWN_AGE}:
        return " of unknown age"
    ages = either(sorted({_age(state) for state in states - {UNKNOWN_AGE}}))
    ages = ages.replace(" to 10", " or more").replace("10", "10 or more")
    return f" (last alive at age {ages})" if states <= set(DIED_AT) else f" of age {ages}"


def _deeds(state: str, result: str, right: str) -> list[str]:
    """The ways to say what a cell did, the better first."""
    own = CONWAY if state in CONWAY else "-" + AGES
    if result not in own:
        other = {"*": "a live Conway cell", ".": "a dead Conway cell", "-": "a dead Fredkin cell"}
        return [f"becomes {other.get(result, repr(result))}"]
    if result not in LIVE:
        return ["dies" if state in LIVE else "stays dead"]
    verb = "survives" if state in LIVE else "is born"
    if state in CONWAY or state == UNKNOWN_AGE:
        return [verb]
    older = _age(result) - _age(state)
    usual = min(_age(state) + 1, 10) if state in LIVE else _age(state)
    if right not in LIVE and _age(result) == usual:
        return [verb]
    fixed = f"becomes {result!r}" if state in LIVE else f"is born as {result!r}"
    if state in DIED_AT and result == "0" != right:
        return ["is born as '0', as if its age were reset"]
    if older == 0:
        return ["keeps its age", fixed]
    return [fixed, f"{'gets' if state in LIVE else verb} {older} older"] if older > 0 else [fixed]


def _should(state: str, result: str, right: str) -> str:
    if right not in LIVE:
        if result in LIVE:
            return "die" if state in LIVE else "stay dead"
        return f"become {right!r}" if state in LIVE else f"stay {right!r}"
    if result == ("." if state in CONWAY else "-") or state == UNKNOWN_AGE:
        return "survive" if state in LIVE else "be born"
    if state in CONWAY:
        return "stay '*'" if state == "*" else "become '*'"
    if right == "*":
        return "become a live Conway cell"
    if state == NEVER_LIVED:
        return "be born at age 0"
    return "get 1 older" if state in LIVE else "be born at the age it had"
