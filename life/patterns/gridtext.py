"""Grid text, the classroom's format: the size, then the rows as the solver prints them."""

import re

from life.cells.conway import ConwayCell
from life.cells.handle import Kind
from life.kinds.alphabet import alphabet_of
from life.kinds.names import KINDS, kind_named
from life.patterns.pattern import Pattern
from life.patterns.source import LineError, Lines, described, last_tagged
from life.patterns.values import region_of
from life.plumbing.text import quoted
from life.space.box import Box, check_extent

_SIZE = re.compile(r"([0-9]{1,18})(?:\s*[,;xX]\s*|\s+)([0-9]{1,18})")
TWO_STATE = set(".*")


def has_size(body: Lines) -> bool:
    """Whether the first line or two give a size. Two lines of digits may also be Fredkin rows."""
    size, rows = _split(body)
    if not size:
        return False
    on_one_line = len(body) - len(rows) == 1
    fits = len(rows) == size.rows and all(len(line) == size.columns for _, line in rows)
    uneven = len({len(line) for _, line in body}) > 1
    return on_one_line or fits or uneven


def recognizes(body: Lines) -> bool:
    """Whether rows without a size have symbols that plaintext lacks: ages, or dying cells."""
    symbols = set("".join(line for _, line in body))
    is_plaintext = symbols <= TWO_STATE or symbols <= set(".o")
    return symbols <= set("-0123456789+.*o") and not is_plaintext


def read(lines: Lines, body: Lines, kind: Kind | None) -> Pattern:
    """A board with dead edges if it has a size, else a pattern without bounds."""
    size, rows = _split(body) if has_size(body) else (None, body)
    box = size or Box(0, 0, len(rows), len(rows[0][1]))
    if not box.area:
        raise LineError(body[0][0], "a board needs at least one row and one column")
    check_extent(box.rows, box.columns)
    for number, line in rows:
        if len(line) != box.columns:
            found = f"{len(line)} in {quoted(line)}"
            raise LineError(number, f"expected {box.columns} cells, but found {found}")
    if len(rows) != box.rows:
        raise LineError(body[0][0], f"the size promises {box.rows} rows, but {len(rows)} follow")
    if not kind and (rule := last_tagged(lines, "#r")):
        kind = kind_named(rule)
    pattern = described(_pattern(box, "".join(line for _, line in rows), kind), lines)
    if size:
        return pattern._replace(edges="dead")
    return pattern._replace(region=pattern.region.cropped().at_origin())


def write(rows: list[str]) -> str:
    """The size and the rows, and nothing else, as classroom programs expect."""
    rows = rows or ["."]
    return "\n".join([f"{len(rows)} {len(rows[0])}", *rows, ""])


def first_kind_with(symbols: set[str]) -> Kind | None:
    """The kind that is assumed for a text that names none."""
    return next((kind for kind in KINDS if symbols <= set(alphabet_of(kind).symbols)), None)


def _split(body: Lines) -> tuple[Box | None, Lines]:
    """The size that the first line or two may give, and the lines after it."""
    for count in (1, 2):
        if match := _SIZE.fullmatch(" ".join(line for _, line in body[:count])):
            return Box(0, 0, int(match[1]), int(match[2])), body[count:]
    return None, body


def _pattern(box: Box, text: str, kind: Kind | None) -> Pattern:
    """The cells that the symbols name. Those of another kind say only which squares live."""
    if not text.strip(".O"):  # plaintext's live cell
        text = text.replace("O", "*")
    symbols = _symbols_in(text)
    alphabet = alphabet_of(kind or first_kind_with(symbols) or ConwayCell)
    two_state = symbols <= TWO_STATE
    if not two_state and symbols <= set(alphabet.symbols):
        return Pattern(alphabet, region_of(box, alphabet.read(text)))
    if not two_state and symbols <= set(".o"):  # a picture in lower case, not dying cells
        return _pattern(box, text.replace("o", "*"), alphabet.kind)._replace(two_state=False)
    name = alphabet.kind.__name__
    if not (owner := first_kind_with(symbols)):
        strangers = "".join(sorted(symbols - set(alphabet.symbols)))[:20]
        raise ValueError(f"the pattern has {strangers!r}, but {name} has only {alphabet.symbols}")
    source = alphabet_of(owner)
    region = region_of(box, source.read(text)).renumbered(source.alive)
    note = f"{name} lacks the pattern's symbols, so only which cells live is kept"
    return Pattern(alphabet, region, notes=() if two_state else (note,), two_state=two_state)


def _symbols_in(text: str) -> set[str]:
    """Deleting each symbol in turn is far quicker than making a set."""
    found = set()
    while text:
        found.add(text[0])
        text = text.translate({ord(text[0]): None})
    return found
