"""Sentences for what a file cannot hold, so that nothing is lost in silence."""

from collections.abc import Sequence

from life.kinds.alphabet import alphabet_of
from life.kinds.names import KINDS
from life.kinds.rules import rule_of
from life.patterns.pattern import Pattern
from life.patterns.ruleline import name_of
from life.plumbing.text import counted


def lost_cells(pattern: Pattern, form: str, read_back: Sequence[int]) -> list[str]:
    """Counts the cells that come back as others. `read_back` is what each state comes back as."""
    alphabet, named = pattern.alphabet, alphabet_of(pattern.alphabet.kind)
    changed = {
        state
        for state, cell in enumerate(alphabet.cells)
        if named.states.get(cell) != read_back[state]
    }
    count = sum(count for state, count in pattern.region.counts().items() if state in changed)
    if not count:
        return []
    holds = "only which cells live" if set(read_back) <= {0, 1} else "only what prints"
    return [f"{form} holds {holds}, so the age or other state of {counted(count, 'cell')} is lost"]


def lost_settings(
    pattern: Pattern, form: str, *, rule: bool = False, bounds: bool = False, edges: bool = False
) -> list[str]:
    """Names the flags that bring back the rule, the bounds and the edges, where they are lost."""
    kind, board = pattern.alphabet.kind, pattern.region.bounds
    flags = {}
    if kind not in KINDS and not rule_of(kind):  # a file never names code to import
        flags["rule"] = f"--cell {kind.__module__}:{kind.__name__}"
    elif rule:
        flags["rule"] = f"--cell {name_of(kind)}"
    if bounds:
        flags["bounds"] = f"--height {board.rows} --width {board.columns}"
    if edges:
        flags["edges"] = f"--edges {pattern.edges}"
    if not flags:
        return []
    lost, remedy = " or ".join(flags), " ".join(flags.values())
    return [f"{form} cannot hold the {lost}: read it back with {remedy}"]
