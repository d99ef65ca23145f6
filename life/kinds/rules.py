"""From a rule to a cell class, and from any cell class back to its rule."""

from functools import cache

from life.cells import KINDS, AbstractCell, ConwayCell, Kind
from life.cells.families import (
    GenerationsCell,
    HexagonalCell,
    IsotropicCell,
    OrthogonalCell,
    RuleCell,
)
from life.cells.history import HistoryCell
from life.cells.neighbors import arranged
from life.cells.wireworld import WireWorld
from life.plumbing import cached

from .alphabet import NEWBORN, Alphabet, alphabet_of, in_full
from .rulestring import MAPS, MAX_STATES, Rule, parse
from .table import table_of

_ONLY_COUNTING = RuleCell, OrthogonalCell
_SYMMETRIC = *_ONLY_COUNTING, IsotropicCell
_PLAINEST_FIRST: tuple[type[RuleCell], ...] = *_SYMMETRIC, HexagonalCell, *MAPS
_NAMED: dict[str, type[AbstractCell]] = {"LIFE": ConwayCell, "WIREWORLD": WireWorld}


def kind_for(text: str) -> type[AbstractCell] | None:
    """The class for a rule string, or None if the text isn't one."""
    word = "".join(text.split())
    if word.upper() in _NAMED:
        return _NAMED[word.upper()]
    if word.upper().endswith("HISTORY") and word.upper().count("HISTORY") == 1:
        plain = kind_for(word[: -len("HISTORY")])
        return _with_history(plain) if plain else None
    rule = parse(text)
    return _plainest_class(rule) if rule else None


def rule_of(kind: Kind) -> Rule | None:
    """The plainest rule by which a kind's cells evolve, if there is one."""
    named = alphabet_of(kind)
    table = table_of(named, most=len(named.cells))
    has_no_hidden_states = len(table.cells) == len(table.rows)
    return _rule_of(named, table.rows) if has_no_hidden_states else None


def is_symmetric(kind: Kind) -> bool:
    """For a kind with two states: whether a turned or mirrored pattern evolves alike."""
    rule = rule_of(kind)
    return not rule or rule.family in _SYMMETRIC


@cached
def _rule_of(named: Alphabet, table: tuple[tuple[int, ...], ...]) -> Rule | None:
    """Reads a rule of each family from the cells, and tries whether its class does as they do."""
    if named.alive[:2] != (False, True) or any(named.alive[2:]) or len(named.cells) > MAX_STATES:
        return None
    dead, live, *_ = table
    for family in _PLAINEST_FIRST:
        born, survives = _giving_life(family(False), dead), _giving_life(family(True), live)
        rule = Rule(family, born, survives, len(table))
        twin = table_of(alphabet_of(_class_for(rule)))
        if list(map(in_full, twin.rows)) == list(map(in_full, table)):
            return rule
    return None


def _giving_life(cell: RuleCell, row: tuple[int, ...]) -> frozenset[object]:
    """The situations, as this cell sees them, in which a row of a table has a live cell."""
    arrangements = [n for n, state in enumerate(in_full(row)) if state == NEWBORN]
    return frozenset(cell._situation(arranged(n)) for n in arrangements)


@cache
def _plainest_class(rule: Rule) -> type[AbstractCell]:
    if rule.family not in _ONLY_COUNTING:  # a MAP, for one, may spell Life
        rule = rule_of(_class_for(rule)) or rule
    for kind in KINDS:
        if issubclass(kind, AbstractCell) and rule_of(kind) == rule:
            return kind
    return _class_for(rule)


@cache
def _class_for(rule: Rule) -> type[RuleCell]:
    attributes = {
        "__module__": __name__,
        "_born": rule.born,
        "_survives": rule.survives,
        "_states": rule.states,
    }
    bases = (rule.family,) if rule.states == 2 else (GenerationsCell, rule.family)
    return type(str(rule), bases, attributes)


@cache
def _with_history(plain: type[AbstractCell]) -> type[HistoryCell]:
    rule = rule_of(plain)
    if not rule or rule.states > 2:
        raise ValueError(f"History needs a rule with two states, but {plain.__name__} has more")
    name = "LifeHistory" if plain is ConwayCell else f"{rule}History"
    attributes = {"__module__": __name__, "plain_cells": plain.alphabet(), "_family": rule.family}
    return type(name, (HistoryCell,), attributes)


def __getattr__(name: str) -> type[AbstractCell]:
    """Lets pickle find a rule's class by its name."""
    # Each import asks for `__path__`, and trying that as a rule would take milliseconds.
    if not name.startswith("_") and (kind := kind_for(name)):
        return kind
    raise AttributeError(name)
