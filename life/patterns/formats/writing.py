"""What the writers share: rows of symbols, and the words for cells that a file cannot hold."""

from collections.abc import Sequence

from life.kinds import BACKGROUND
from life.plumbing import counted
from life.space.raster import check_extent, check_spellable, rows_of

from ..pattern import Pattern
from .states import numbered


def lost_cells(pattern: Pattern, read_back: Sequence[int]) -> list[str]:
    """Describe the cells that saving would change. `read_back` has each state's saved number."""
    cells, known = pattern.alphabet.cells, numbered(pattern.alphabet.kind)
    if pattern.edges == "open" and cells[BACKGROUND] != known.cells[BACKGROUND]:
        return [f"a background of {cells[BACKGROUND]!r}"]
    count = 0
    for state, squares in pattern.region.counts().items():
        if known.states.get(cells[state]) != read_back[state]:
            count += squares
    return [f"the age or other state of {counted(count, 'cell')}"] if count else []


def spelled(pattern: Pattern, symbols: str) -> list[str]:
    """The rows, with the symbol of each state. An empty plane is one blank square."""
    box = pattern.region.bounds
    if pattern.edges == "open":
        check_spellable(box, pattern.generation, pattern.population())
    check_extent(box.rows, box.columns)
    distinct = "".join(dict.fromkeys(symbols))
    numbers = pattern.region.window(box, table=[distinct.index(symbol) for symbol in symbols])
    return rows_of(numbers.decode("latin-1").translate(distinct), box.columns) or ["."]
