"""Pattern files. Their formats are told apart by content, since files get renamed and piped."""

import gzip
import io
import re
import zlib
from itertools import takewhile
from textwrap import dedent

from life.cells.handle import Kind
from life.patterns import gridtext, lif, plaintext, rle
from life.patterns.pattern import Pattern
from life.patterns.source import LineError, Lines
from life.plumbing.text import decode

MAX_BYTES = 256_000_000
MAX_LINES = 2_000_000
_FOREIGN = {
    "[M2]": "Golly's macrocell format",
    "#MCell": "MCell's format",
    "PK\3\4": "a zip archive",
}


def read_pattern(data: bytes, source: str, kind: Kind | None = None) -> Pattern:
    """The pattern in a file of any format, or a `ValueError` that says where it is wrong.

    `kind` is the one that the user chose, which overrides the file's rule.
    """
    try:
        return _read(_lines(data), kind)
    except LineError as error:
        raise ValueError(f"{source}:{error.line}: {error}") from None
    except ValueError as error:
        raise ValueError(f"{source}: {error}") from None


def _lines(data: bytes) -> Lines:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"the gzip data is damaged: {error}") from None
    if len(data) > MAX_BYTES:
        raise ValueError(f"the file is past the limit of {MAX_BYTES:,} bytes")
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise ValueError(f"the file is past the limit of {MAX_LINES:,} lines")
    text = decode(data)
    for start, name in _FOREIGN.items():
        if text.startswith(start):
            raise ValueError(f"this is {name}, which is not supported; save the pattern as RLE")
    if "\0" in text:
        raise ValueError("this is not UTF-8 text; save the pattern as UTF-8")
    return [(number, line.rstrip()) for number, line in enumerate(dedent(text).split("\n"), 1)]


def _read(indented: Lines, kind: Kind | None) -> Pattern:
    lines = [(number, line.lstrip()) for number, line in indented]
    filled = [(number, line) for number, line in lines if line]
    opening = takewhile(lambda line: line.startswith("#"), (line for _, line in filled))
    if any(lif.VERSION.match(line) for line in opening):
        return lif.read(filled, kind)
    body = [(number, line) for number, line in filled if not line.startswith("#")]
    sized = gridtext.has_size(body)
    if not sized and rle.recognizes(body):
        return rle.read(lines, kind)
    for number, line in filled:
        if re.fullmatch(r"#+\.[#.]*", line):
            raise LineError(number, "# starts a comment, so it can't be a cell: use * or O")
    if not body:
        raise ValueError("expected a pattern, but there are no cells")
    if not sized and any(lif.BLOCK.match(line) for _, line in filled):
        return lif.read(filled, kind)
    if sized or gridtext.recognizes(body):
        return gridtext.read(lines, body, kind)
    # Plaintext rows may be short, so their indentation matters: it would shift cells unseen.
    return plaintext.read(indented, kind)
