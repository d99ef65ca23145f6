"""Grid text, the classroom's format: the size, then the rows as the solver prints them."""

import re

from life.formats.patterns.pattern import LineError, Lines, Pattern, described, tagged
from life.formats.scanner import quoted
from life.framing import check_extent, cropped
from life.sheet import Sheet

_SIZE = re.compile(r"([0-9]{1,18})(?:\s*[,;xX]\s*|\s+)([0-9]{1,18})")


def has_size(body: Lines) -> bool:
    """Whether the first line or two give a size. Two lines of digits may also be Fredkin rows."""
    size, rows = _split(body)
    if not size or len(body) - len(rows) == 1:
        return bool(size)
    return _fits(size, rows) or len({len(line) for _, line in body}) > 1


def recognizes(body: Lines) -> bool:
    """Whether rows without a size have symbols that plaintext lacks: ages, or dying cells."""
    symbols = set("".join(line for _, line in body))
    return symbols <= set("-0123456789+.*o") and not (symbols <= set(".*") or symbols <= set(".o"))


def read(lines: Lines, body: Lines) -> Pattern:
    """A board with dead edges if it has a size, else a pattern without bounds."""
    size, rows = _split(body) if has_size(body) else (None, body)
    height, width = size or (len(rows), len(rows[0][1]))
    if not height or not width:
        raise LineError(body[0][0], "a board needs at least one row and one column")
    check_extent(height, width)
    for number, line in rows:
        if len(line) != width:
            raise LineError(
                number, f"expected {width} cells, but found {len(line)} in {quoted(line)}"
            )
    if len(rows) != height:
        raise LineError(body[0][0], f"the size promises {height} rows, but {len(rows)} follow")
    sheet = Sheet(height, width, "".join(line for _, line in rows))
    if not sheet.squares.strip(".O"):  # plaintext's live cell
        sheet = sheet._replace(squares=sheet.squares.replace("O", "*"))
    if not size:
        fredkin = any(symbol in sheet.squares for symbol in "-0123456789+")
        sheet = cropped(sheet, "-" if fredkin else ".")[2]
    rule = "".join(tagged(lines, "#r")[-1:])
    return described(sheet, lines)._replace(rule=rule, edges="dead" if size else None)


def write(pattern: Pattern) -> str:
    """The size and the rows, and nothing else, as classroom programs expect."""
    sheet = pattern.sheet if pattern.sheet.squares else Sheet(1, 1, ".")
    return "\n".join([f"{sheet.rows} {sheet.columns}", *sheet.lines(), ""])


def _split(body: Lines) -> tuple[tuple[int, int] | None, Lines]:
    for count in (1, 2):
        if match := _SIZE.fullmatch(" ".join(line for _, line in body[:count])):
            return (int(match[1]), int(match[2])), body[count:]
    return None, body


def _fits(size: tuple[int, int], rows: Lines) -> bool:
    return len(rows) == size[0] and all(len(line) == size[1] for _, line in rows)
