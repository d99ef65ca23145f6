"""Rule strings: the counts of neighbors that give birth, and those that give survival.

B3/S23 is Life. A Generations rule such as 345/2/4 gives survival, birth and a number of states.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from life.cells.abstract import NEIGHBORHOODS, Neighbors

MAX_STATES = 256  # as in Golly
SUPPORTED = "a B/S rule such as B36/S23, or a Generations rule such as 345/2/4"
Table = Sequence[Mapping[Neighbors, int | None]]  # each state's successor in each neighborhood

_BORN, _SURVIVES = "(?P<born>[0-9]*+)", "(?P<survives>[0-9]*+)"
_STATES = "(?P<states>[0-9]{1,9})"
_SPELLINGS = (
    f"B{_BORN}[/_]?S{_SURVIVES}",  # B3/S23
    f"S{_SURVIVES}[/_]?B{_BORN}",  # S23/B3
    f"{_SURVIVES}/{_BORN}",  # 23/3
    f"B(?=.){_BORN}/?",  # B2
    f"B{_BORN}/?S{_SURVIVES}/[CG]?{_STATES}",  # B2/S345/C4
    f"S{_SURVIVES}/?B{_BORN}/[CG]?{_STATES}",  # S345/B2/4
    f"{_SURVIVES}/{_BORN}/[CG]?{_STATES}",  # 345/2/4
    f"B{_BORN}//[CG]?{_STATES}",  # B2//3
    f"G{_STATES}/?B{_BORN}/?S{_SURVIVES}",  # g4b2s345
)
_OTHER_FAMILIES = {
    "hexagonal": r"[BSCG/0-9]*[0-9/][BS]?H",
    "non-totalistic": r"[BS/_0-9]*[0-9]-?[ACEIJKNQRTWYZ][-/_BSG0-9ACEIJKNQRTWYZ]*H?|MAP.{20,}",
    "Larger than Life": r"R[0-9]+,C[0-9].*",
    "one-dimensional": r"W[0-9]+",
}


class Rule(NamedTuple):
    """A rule string, whatever its spelling."""

    born: frozenset[int]
    survives: frozenset[int]
    orthogonal: bool  # only the four neighbors beside a cell's edges count
    states: int = 2  # state 0 is dead, state 1 is alive, and any others are the steps of dying

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """None if the text is no rule string at all. Other families are refused by name."""
        spelled = "".join(text.upper().split())
        if spelled == "LIFE":  # as older pattern files have it
            spelled = "B3/S23"
        for spelling in _SPELLINGS:
            if match := re.fullmatch(f"{spelling}V?", spelled):
                parts = match.groupdict()
                born = frozenset(map(int, set(parts["born"])))
                survives = frozenset(map(int, set(parts.get("survives", ""))))
                rule = cls(born, survives, spelled.endswith("V"), int(parts.get("states", 2)))
                _check_numbers(text, rule)
                return rule
        _refuse_other_families(text, spelled[:200])
        return None

    @classmethod
    def fitting(cls, table: Table) -> Self | None:
        """The rule that gives these successors, if any."""
        for orthogonal in (False, True):
            born = _counts_that_give_life(table[0], orthogonal)
            survives = _counts_that_give_life(table[1], orthogonal)
            rule = cls(born, survives, orthogonal, len(table))
            if rule.states <= MAX_STATES and rule.table() == list(table):
                return rule
        return None

    def table(self) -> Table:
        """What the notation means, to compare with what some cells do."""
        following = [(state + 1) % self.states for state in range(self.states)]
        dead, alive = {}, {}
        for around in NEIGHBORHOODS:
            count = _count(around, self.orthogonal)
            dead[around] = 1 if count in self.born else 0
            alive[around] = 1 if count in self.survives else following[1]
        return [dead, alive, *(dict.fromkeys(NEIGHBORHOODS, state) for state in following[2:])]

    def __str__(self) -> str:
        """As Golly spells it."""
        born = "".join(map(str, sorted(self.born)))
        survives = "".join(map(str, sorted(self.survives)))
        counts = f"B{born}/S{survives}" if self.states == 2 else f"{survives}/{born}/{self.states}"
        return f"{counts}V" if self.orthogonal else counts


def _count(neighbors: Neighbors, orthogonal: bool) -> int:
    return neighbors.orthogonal if orthogonal else neighbors.total


def _counts_that_give_life(row: Mapping[Neighbors, int | None], orthogonal: bool) -> frozenset[int]:
    return frozenset(_count(around, orthogonal) for around, state in row.items() if state == 1)


def _check_numbers(text: str, rule: Rule) -> None:
    most = 4 if rule.orthogonal else 8
    if max(rule.born | rule.survives, default=0) > most:
        raise ValueError(f"rule {text[:60]!r} counts more than a cell's {most} neighbors")
    if not 2 <= rule.states <= MAX_STATES:
        raise ValueError(f"rule {text[:60]!r} needs from 2 to {MAX_STATES} states")


def _refuse_other_families(text: str, spelled: str) -> None:
    shown = repr(text[:60])
    for family, form in _OTHER_FAMILIES.items():
        if re.fullmatch(form, spelled):
            raise ValueError(
                f"{shown} is a {family} rule, which needs another program, such as Golly; "
                f"a cell here only counts the 8 squares around it, under {SUPPORTED}"
            )
    if re.search(r":[TP][0-9]", spelled):
        raise ValueError(
            f"{shown} includes a board; give the rule alone, and the size and edges separately"
        )
