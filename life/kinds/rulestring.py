"""The notation B3/S23: the counts of neighbors that give birth, and those that give survival."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from life.cells.abstract import NEIGHBORHOODS, Neighbors

_SPELLINGS = (
    r"B(?=.)(?P<born>[0-9]*)(?:[/_]?S(?P<survives>[0-9]*)|/)?(?P<four>V?)",
    r"S(?P<survives>[0-9]*)[/_]?B(?P<born>[0-9]*)(?P<four>V?)",
    r"(?P<survives>[0-9]*)/(?P<born>[0-9]*)(?P<four>V?)",
)
_OTHER_FAMILIES = {
    r"[BS/0-9]*/[BS/0-9]*H": "hexagonal",
    r"[BS]?[0-9]*/[BS]?[0-9]*/[CG]?[0-9]+V?": "multi-state (Generations)",
    r"[BS][0-9][-/_BS0-9ACEIJKNQRTWYZ]*[ACEIJKNQRTWYZ][-/_BS0-9]*H?|MAP.{20,}": "non-totalistic",
    r"R[0-9]+,C[0-9].*": "Larger than Life",
}


class Rule(NamedTuple):
    """A rule string, whatever its spelling."""

    born: frozenset[int]
    survives: frozenset[int]
    orthogonal: bool  # only the four neighbors beside a cell's edges count

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """None if the text is no rule string at all. Other families are refused by name."""
        spelled = "".join(text.upper().split())
        if spelled == "LIFE":  # as older pattern files have it
            spelled = "B3/S23"
        for spelling in _SPELLINGS:
            if match := re.fullmatch(spelling, spelled):
                born = frozenset(map(int, match["born"]))
                survives = frozenset(map(int, match["survives"] or ""))
                most = 4 if match["four"] else 8
                if max(born | survives, default=0) > most:
                    raise ValueError(
                        f"rule {text[:60]!r} counts more than a cell's {most} neighbors"
                    )
                return cls(born, survives, bool(match["four"]))
        _refuse_other_families(text, spelled)
        return None

    @classmethod
    def fitting(cls, table: Sequence[Mapping[Neighbors, int | None]]) -> Self | None:
        """The rule that gives these successors for state 0 (dead) and state 1 (alive), if any."""
        for orthogonal in (False, True):
            count = {n: n.orthogonal if orthogonal else n.total for n in NEIGHBORHOODS}
            halves = [frozenset(count[n] for n in row if row[n] == 1) for row in table]
            if list(table) == [{n: int(count[n] in half) for n in count} for half in halves]:
                born, survives = halves
                return cls(born, survives, orthogonal)
        return None

    def __str__(self) -> str:
        born = "".join(map(str, sorted(self.born)))
        survives = "".join(map(str, sorted(self.survives)))
        return f"B{born}/S{survives}" + ("V" if self.orthogonal else "")


def _refuse_other_families(text: str, spelled: str) -> None:
    shown = repr(text[:60])
    for form, family in _OTHER_FAMILIES.items():
        if re.fullmatch(form, spelled[:200]):
            raise ValueError(f"{shown} is a {family} rule; only two-state B/S rules are supported")
    if re.search(r":[TP][0-9]", spelled):
        raise ValueError(
            f"{shown} includes a board; give the rule alone, and the size and edges separately"
        )
