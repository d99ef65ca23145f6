"""What the formats that spell out every square share."""

from life.patterns.pattern import Pattern
from life.patterns.source import LineError, Source, line_at
from life.space.box import check_extent, check_spellable
from life.space.raster import rows_of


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


def refuse_rows_of_hashes(source: Source, cells_are_missing: bool) -> None:
    """A picture drawn with `#` would lose the rows that start with one.

    `#..#` is surely such a row. `####` may be a banner, unless the picture lacks something.
    """
    row = r"#[-#. ]*+$" if cells_are_missing else r"#++\.[#.]*+[^\S\n]*+$"
    if found := next(source.find_comments(row), None):
        message = "# starts a comment, so it can't be a cell: use * or O"
        raise LineError(line_at(source.text, found.start()), message)
