"""Cells made from birth/survival strings, and the string that describes a given cell."""

import re
from functools import cache
from typing import ClassVar

from life.cells.abstract import NEIGHBORHOODS, AbstractCell, Neighbors
from life.cells.conway import ConwayCell, SeedsCell
from life.cells.handle import Kind
from life.cells.names import KINDS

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


class RuleCell(ConwayCell):
    """A two-state cell whose subclass lists the counts that give birth and survival."""

    _born: ClassVar[frozenset[int]]
    _survives: ClassVar[frozenset[int]]
    _orthogonal: ClassVar[bool]

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        count = neighbors.orthogonal if self._orthogonal else neighbors.total
        return self._with(alive=count in (self._survives if self._alive else self._born))


def kind_for(text: str) -> type[AbstractCell]:
    """The class for a rule string. Other families of rules are refused by name."""
    if not isinstance(text, str):
        raise TypeError(f"a rule is a string such as 'B3/S23', not {text!r}")
    spelled = "".join(text.upper().split())
    if spelled == "LIFE":  # as older pattern files have it
        return ConwayCell
    match = next(filter(None, (re.fullmatch(form, spelled) for form in _SPELLINGS)), None)
    if not match:
        raise ValueError(_why_not(text, spelled))
    born, survives = (frozenset(map(int, match[half] or "")) for half in ("born", "survives"))
    most = 4 if match["four"] else 8
    if max(born | survives, default=0) > most:
        raise ValueError(f"rule {text[:60]!r} counts more than a cell's {most} neighbors")
    return _kind(born, survives, bool(match["four"]))


def rule_string(kind: Kind) -> str | None:
    """The string for a kind, found by asking its cells; None if no string describes it."""
    alphabet = kind.alphabet()
    if [cell.tally(0) for cell in alphabet] != [0, 1]:
        return None
    fates = [{around: cell.evolve(around) for around in NEIGHBORHOODS} for cell in alphabet]
    for orthogonal in (False, True):
        count = {n: n.orthogonal if orthogonal else n.total for n in NEIGHBORHOODS}
        born, survives = (frozenset(count[n] for n in fate if fate[n].tally(0)) for fate in fates)
        if all(
            fate[n] == alphabet[count[n] in lives]
            for fate, lives in zip(fates, (born, survives), strict=True)
            for n in NEIGHBORHOODS
        ):
            return _spell(born, survives, orthogonal)
    return None


@cache
def _kind(born: frozenset[int], survives: frozenset[int], orthogonal: bool) -> type[AbstractCell]:
    name = _spell(born, survives, orthogonal)
    for kind in (ConwayCell, SeedsCell):
        if rule_string(kind) == name:
            return kind
    counts = {"_born": born, "_survives": survives, "_orthogonal": orthogonal}
    return type(name, (RuleCell,), {"__module__": __name__, **counts})


def _spell(born: frozenset[int], survives: frozenset[int], orthogonal: bool) -> str:
    birth, survival = ("".join(map(str, sorted(counts))) for counts in (born, survives))
    return f"B{birth}/S{survival}{'V' * orthogonal}"


def _why_not(text: str, spelled: str) -> str:
    shown = repr(text[:60])
    for form, family in _OTHER_FAMILIES.items():
        if re.fullmatch(form, spelled[:200]):
            return f"{shown} is a {family} rule; only two-state B/S rules are supported"
    if re.search(r":[TP][0-9]", spelled):
        return f"{shown} includes a board; give the rule alone, and the size and edges separately"
    names = ", ".join(kind.__name__ for kind in KINDS)
    return f"{shown} is neither a kind of cell ({names}) nor a two-state rule such as B3/S23"


def __getattr__(name: str) -> type[AbstractCell]:
    """Lets pickle find a rule's class by its name."""
    if "/" not in name:
        raise AttributeError(name)
    return kind_for(name)
