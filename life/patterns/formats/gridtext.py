"""Grid text, the classroom's format: the size, then the rows as the solver prints them."""

import re
from collections.abc import Iterator
from itertools import islice

from life.cells import KINDS, ConwayCell, Kind
from life.kinds import Alphabet, alphabet_of, kind_named
from life.kinds.rules import rule_of
from life.plumbing import quoted
from life.space import Box
from life.space.raster import check_extent

from ..pattern import Pattern
from ..values import region_from
from .ruleline import name_of
from .source import LineError, NumberedLine, Source, described, refuse_rows_of_hashes
from .writing import lost_cells, lost_settings, spelled

EXTENSIONS: tuple[str, ...] = (".txt",)
SIZE = re.compile(r"([0-9]{1,18})(?:\s*+[,;xX]\s*+|\s++)([0-9]{1,18})")
_TWO_STATE = set(".*")
# People draw dead and live squares with these pairs, though some kinds have other uses for them.
_PAIRS = (".*", ".O", "01", ".o", ".0", ".1", "-*")


def recognizes(source: Source) -> bool:
    """By its size, or by symbols that plaintext lacks: ages, or dying cells beside live ones."""
    if _size(source):
        return True
    if not _first_kind_with(set(source.first_row())):  # spares most files a look at every symbol
        return False
    is_plaintext = source.symbols <= _TWO_STATE or source.symbols <= set(".o")
    return not is_plaintext and bool(_first_kind_with(source.symbols))


def read(source: Source, kind: Kind | None) -> Pattern:
    """A board with dead edges if it has a size, else a pattern without bounds."""
    if not kind and (rule := source.last_tagged("#r")):
        kind = kind_named(rule)
    if size := _size(source):
        box, size_lines = size
        pattern = _pattern(box, _squares(source, box, size_lines), kind)._replace(edges="dead")
    else:
        refuse_rows_of_hashes(source, cells_are_missing=source.symbols <= set("-."))
        box = Box(0, 0, sum(1 for _ in source.rows()), len(source.first_row()))
        pattern = _pattern(box, _squares(source, box, 0), kind)
        pattern = pattern._replace(region=pattern.region.cropped().at_origin())
    return described(pattern, source.comments())


def write(pattern: Pattern) -> tuple[list[str], list[str]]:
    """The size and the rows, and nothing else, as classroom programs expect."""
    alphabet, named = pattern.alphabet, pattern.alphabet.named
    symbols = alphabet.symbols
    if pattern.two_state or _is_better_as_two_state(named):
        symbols = "".join("*" if alive else "." for alive in alphabet.alive)
    rows = spelled(pattern, symbols)
    used = {symbols[state] for state in pattern.region.counts()}
    read_back = alphabet.alive if used <= _TWO_STATE else list(map(named.symbols.find, symbols))
    losses = lost_cells(pattern, "grid text", read_back)
    assumed = _first_kind_with(used)
    rule_is_lost = not assumed or name_of(assumed) != name_of(named.kind)
    losses += lost_settings(pattern, "grid text", rule=rule_is_lost, edges=pattern.edges != "dead")
    return [f"{len(rows)} {len(rows[0])}", *rows], losses


def _is_better_as_two_state(named: Alphabet) -> bool:
    """Whether `.` and `*` say it all, or the kind's own symbols could not be read back."""
    says_it_all = len(named.cells) == 2 and rule_of(named.kind) is not None
    return says_it_all or " " in named.symbols or "#" in named.symbols


def _first_kind_with(symbols: set[str]) -> Kind | None:
    """The kind that is assumed for a text that names none."""
    return next((kind for kind in KINDS if symbols <= set(alphabet_of(kind).symbols)), None)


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
    refuse_rows_of_hashes(source, cells_are_missing=found < box.rows)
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
    pair = next((pair for pair in _PAIRS if symbols <= set(pair)), "")
    are_its_own = symbols <= set(alphabet.symbols)
    if symbols <= _TWO_STATE or (pair and not are_its_own):
        living = squares.encode().translate(bytes.maketrans(pair.encode(), b"\0\1"))
        return Pattern(alphabet, region_from(box, living), two_state=True)
    if not are_its_own:
        return _from_another_kind(box, squares, alphabet)
    pattern = Pattern(alphabet, region_from(box, alphabet.read(squares)))
    if not chosen and pair and pair[1] in symbols:
        return pattern.with_note(
            f"the symbols are read as {alphabet.kind.__name__}'s; if {pair[0]} means dead and "
            f"{pair[1]} means alive, choose a two-state kind, such as --cell conway"
        )
    return pattern


def _from_another_kind(box: Box, squares: str, alphabet: Alphabet) -> Pattern:
    name, symbols = alphabet.kind.__name__, set(squares)
    if not (owner := _first_kind_with(symbols)):
        strangers = "".join(sorted(symbols - set(alphabet.symbols)))[:20]
        raise ValueError(
            f"the pattern has {strangers!r}, but {name} has only {alphabet.symbols}; "
            f"draw it with . and *, or choose its kind with --cell"
        )
    other = alphabet_of(owner)
    region = region_from(box, other.read(squares)).renumbered(other.alive)
    note = f"{name} lacks the pattern's symbols, so only which cells live is kept"
    return Pattern(alphabet, region, notes=(note,))
