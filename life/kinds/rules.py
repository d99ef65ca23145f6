"""A cell class for each rule string."""

from functools import cache

from life.cells.abstract import AbstractCell
from life.cells.brain import BriansBrainCell
from life.cells.conway import ConwayCell, SeedsCell
from life.cells.generations import GenerationsCell
from life.cells.lifelike import RuleCell
from life.kinds.alphabet import alphabet_of
from life.kinds.rulestring import Rule


def kind_for(text: str) -> type[AbstractCell] | None:
    """The class for a rule string, or None if the text isn't one."""
    if not isinstance(text, str):
        raise TypeError(f"a rule is a string such as 'B3/S23', not {text!r}")
    rule = Rule.parse(text)
    return _kind(rule) if rule else None


@cache
def _kind(rule: Rule) -> type[AbstractCell]:
    for kind in (ConwayCell, SeedsCell, BriansBrainCell):
        if alphabet_of(kind).rule == str(rule):
            return kind
    attributes = {
        "__module__": __name__,
        "_born": rule.born,
        "_survives": rule.survives,
        "_orthogonal": rule.orthogonal,
        "_states": rule.states,
    }
    return type(str(rule), (RuleCell if rule.states == 2 else GenerationsCell,), attributes)


def __getattr__(name: str) -> type[AbstractCell]:
    """Lets pickle find a rule's class by its name."""
    if "/" in name and (kind := kind_for(name)):
        return kind
    raise AttributeError(name)
