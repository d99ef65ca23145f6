"""Grid text, the classroom's format: the size, then the rows as the solver prints them."""

import re
from collections.abc import Iterator
from itertools import islice

from life.cells import KINDS, ConwayCell, Kind
from life.kinds import alphabet_of, kind_named
from life.kinds.rules import rule_of
from life.plumbing import LineError, quoted
from life.space import Box
from life.space.raster import check_extent

from ..pattern import Pattern
from ..values import region_from
from .remarks import read_remarks
from .ruleline import name_of
from .source import NumberedLine, Source, refuse_rows_of_hashes
from .states import as_kind
from .writing import lost_cells, spelled

NAME = "grid text"
EXTENSIONS: tuple[str, ...] = (".txt",)
SIZE = re.compile(r"([0-9]{1,18})(?:\s*+[,;xX]\s*+|\s++)([0-9]{1,18})")
_TWO_STATE = set(".*")
# People draw dead and live squares with these pairs, though some kinds have other uses for them.
_PAIRS = (".*", ".O", "01", ".o", ".0", ".1", "-*")


def recognizes(source: Source) -> bool:
    """Grid text has a size, or symbols that plaintext lacks: ages, or dying cells."""
    if _size(source):
        return True
    if not _first_kind_with(set(source.first_row())):  # spares most files a look at every symbol
        return False
    is_plaintext = source.symbols <= _TWO_STATE or source.symbols <= set(".o")
    return not is_plaintext and bool(_first_kind_with(source.symbols))


def read(source: Source, kind: Kind | None) -> Pattern:
    """A board with dead edges if it has a size, else a pattern without bounds."""
    refuse_rows_of_hashes(source)
    remarks, size = read_remarks(source.comments()), _size(source)
    if not kind and remarks.rule:
        kind = source.rules.kind(remarks.rule, kind_named)
    if size:
        box, size_lines = size
        squares = _squares(source, box, size_lines)
        if not kind and (pair := _doubtful_pair(set(squares))):
            raise ValueError(_which_kind(pair))
        pattern = _pattern(box, squares, kind)._replace(edges="dead")
    else:
        box = Box(0, 0, sum(1 for _ in source.rows()), len(source.first_row()))
        squares = _squares(source, box, 0)
        if not kind and _doubtful_pair(set(squares)):
            kind = ConwayCell  # a saved board has a size, so this is somebody's drawing
        pattern = _pattern(box, squares, kind)
        pattern = pattern._replace(region=pattern.region.cropped().at_origin())
    return pattern._replace(credits=remarks.credits, generation=remarks.generation)


def write(pattern: Pattern) -> list[str]:
    """The size and the rows, and nothing else, as classroom programs expect."""
    rows = spelled(pattern, _symbols(pattern))
    return [f"{len(rows)} {len(rows[0])}", *rows]


def losses(pattern: Pattern) -> list[str]:
    """What is lost, since grid text is read back with dead edges and the kind of its symbols."""
    alphabet, symbols = pattern.alphabet, _symbols(pattern)
    used = {symbols[state] for state in pattern.region.counts()}
    named_states = [alphabet.named.symbols.find(symbol) for symbol in symbols]
    lost = lost_cells(pattern, alphabet.alive if used <= _TWO_STATE else named_states)
    assumed = None if _doubtful_pair(used) else _first_kind_with(used)
    if not assumed or name_of(assumed) != name_of(alphabet.kind):
        lost.append(f"the rule {name_of(alphabet.kind)}")
    if pattern.edges != "dead":
        lost.append("wrapped edges" if pattern.edges == "wrap" else "the open plane")
    return lost


def _symbols(pattern: Pattern) -> str:
    """`.` and `*` where they say it all, or where the kind's own could not be read back."""
    alphabet, named = pattern.alphabet, pattern.alphabet.named
    has_two_states = pattern.two_state or (len(named.cells) == 2 and rule_of(named.kind))
    if has_two_states or " " in named.symbols or "#" in named.symbols:
        return "".join("*" if alive else "." for alive in alphabet.alive)
    return alphabet.symbols


def _first_kind_with(symbols: set[str]) -> Kind | None:
    """The kind that is assumed for a text that names none."""
    return next((kind for kind in KINDS if symbols <= set(alphabet_of(kind).symbols)), None)


def _pair_of(symbols: set[str]) -> str:
    """The dead and the live symbol, if these could be a drawing."""
    return next((pair for pair in _PAIRS if symbols <= set(pair)), "")


def _doubtful_pair(symbols: set[str]) -> str:
    """The two symbols of a drawing, if they could also be cells of a kind other than Conway."""
    is_plain = _first_kind_with(symbols) in (ConwayCell, None) or symbols == {"-"}
    return "" if is_plain else _pair_of(symbols)


def _which_kind(pair: str) -> str:
    other = _first_kind_with(set(pair)) or ConwayCell
    return (
        f"the symbols are ambiguous: add --cell conway if {pair[0]} is dead and {pair[1]} is "
        f"alive, or --cell {other.__name__} if they are its cells"
    )


def _size(source: Source) -> tuple[Box, int] | None:
    """The size that the text starts with, if any, and whether it takes one line or two."""
    first = [row for _, row in islice(source.rows(), 2)]
    for count in (1, 2):
        if match := SIZE.fullmatch(" ".join(first[:count])):
            box = Box(0, 0, int(match[1]), int(match[2]))
            return None if count == 2 and _are_ages(source, box) else (box, count)
    return None


def _are_ages(source: Source, size: Box) -> bool:
    """Whether two lines of digits are a picture's first rows, as in `10` over `01`, and no size."""
    widths = [len(row) for _, row in source.rows()]
    size_fits = len(widths) == 2 + size.rows and set(widths[2:]) <= {size.columns}
    return len(set(widths)) == 1 and not size_fits


def _squares(source: Source, box: Box, size_lines: int) -> str:
    """The symbols, row after row, once they are known to fill the box."""
    first_line, _ = next(source.rows())
    if not box.area:
        raise LineError(first_line, "a board needs at least one row and one column")
    check_extent(box.rows, box.columns)
    rows = _checked(islice(source.rows(), size_lines, None), box.columns)
    squares = "".join(islice(rows, box.rows))
    found = len(squares) // box.columns + sum(1 for _ in rows)
    if found != box.rows:
        raise LineError(first_line, f"the size promises {box.rows} rows, but {found} follow")
    return squares


def _checked(rows: Iterator[NumberedLine], columns: int) -> Iterator[str]:
    for number, row in rows:
        if len(row) != columns:
            found = f"{len(row)} in {quoted(row)}"
            raise LineError(number, f"expected {columns} cells, but found {found}")
        yield row


def _pattern(box: Box, squares: str, chosen: Kind | None) -> Pattern:
    """The cells that the symbols name, or else which squares live."""
    symbols = set(squares)
    alphabet = alphabet_of(chosen or _first_kind_with(symbols) or ConwayCell)
    pair, are_its_own = _pair_of(symbols), symbols <= set(alphabet.symbols)
    if symbols <= _TWO_STATE or (pair and not are_its_own):
        living = squares.encode().translate(bytes.maketrans(pair.encode(), b"\0\1"))
        return Pattern(alphabet, region_from(box, living), two_state=True)
    if not (owner := alphabet.kind if are_its_own else _first_kind_with(symbols)):
        strangers = "".join(sorted(symbols - set(alphabet.symbols)))[:20]
        raise ValueError(
            f"the pattern has {strangers!r}, but {alphabet.kind.__name__} has only "
            f"{alphabet.symbols}; draw it with . and *, or choose its kind with --cell"
        )
    cells = alphabet_of(owner)
    return as_kind(Pattern(cells, region_from(box, cells.read(squares))), alphabet.kind)
