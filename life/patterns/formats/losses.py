"""What the writers share: spelling out rows, and a sentence for each thing that a file loses."""

from collections.abc import Sequence

from life.cells import KINDS
from life.kinds.rules import rule_of
from life.plumbing import counted
from life.space.raster import check_extent, check_spellable, rows_of

from ..pattern import Pattern
from .ruleline import name_of


def lost_cells(pattern: Pattern, form: str, read_back: Sequence[int]) -> list[str]:
    """Counts the cells that come back as others. `read_back` is what each state comes back as."""
    alphabet, named = pattern.alphabet, pattern.alphabet.named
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


def spelled(pattern: Pattern, symbols: str) -> list[str]:
    """The rows, with the symbol of each state. An empty plane is one blank square."""
    box = pattern.region.bounds
    if pattern.edges == "open":
        counts = pattern.region.counts()
        population = sum(counts[state] for state in counts if pattern.alphabet.alive[state])
        check_spellable(box, pattern.generation, population)
    check_extent(box.rows, box.columns)
    distinct = "".join(dict.fromkeys(symbols))
    numbers = pattern.region.window(box, table=[distinct.index(symbol) for symbol in symbols])
    return rows_of(numbers.decode("latin-1").translate(distinct), box.columns) or ["."]
