"""Pattern files. Their formats are told apart by content, since files get renamed and piped."""

import gzip
import io
import re
import zlib
from itertools import takewhile
from textwrap import dedent

from life.formats.patterns import gridtext, lif, plaintext, rle
from life.formats.patterns.pattern import ALIVE, DEAD, LineError, Lines, Pattern

__all__ = ["ALIVE", "DEAD", "MAX_BYTES", "WRITERS", "Pattern", "read_pattern"]

MAX_BYTES = 256_000_000
MAX_LINES = 2_000_000
WRITERS = {"grid": gridtext.write, "rle": rle.write, "cells": plaintext.write}
_FOREIGN = {
    "[M2]": "Golly's macrocell format",
    "#MCell": "MCell's format",
    "PK\3\4": "a zip archive",
}


def read_pattern(data: bytes, source: str) -> Pattern:
    """The pattern in a file of any format, or a `ValueError` that says where it is wrong."""
    try:
        return _read(_lines(data))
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
    # Comments come in many encodings, and cells are ASCII in all of them.
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace").read()
    for start, name in _FOREIGN.items():
        if text.startswith(start):
            raise ValueError(f"this is {name}, which is not supported; save the pattern as RLE")
    if "\0" in text:
        raise ValueError("this is not UTF-8 text; save the pattern as UTF-8")
    return [(number, line.rstrip()) for number, line in enumerate(dedent(text).split("\n"), 1)]


def _read(indented: Lines) -> Pattern:
    lines = [(number, line.lstrip()) for number, line in indented]
    filled = [(number, line) for number, line in lines if line]
    if any(lif.VERSION.match(line) for _, line in takewhile(lambda x: x[1][0] == "#", filled)):
        return lif.read(filled)
    body = [(number, line) for number, line in filled if not line.startswith("#")]
    sized = gridtext.has_size(body)
    is_rle = not sized and rle.recognizes(body)
    for number, line in [] if is_rle else filled:
        if re.fullmatch(r"#+\.[#.]*", line):
            raise LineError(number, "# starts a comment, so it can't be a cell: use * or O")
    if not body:
        raise ValueError("expected a pattern, but there are no cells")
    if sized:
        return gridtext.read(lines, body)
    if is_rle:
        return rle.read(lines)
    if any(re.match(r"#P\s+[-+]?[0-9]", line) for _, line in filled):  # blocks, with no version
        return lif.read(filled)
    if gridtext.recognizes(body):
        return gridtext.read(lines, body)
    # Plaintext rows may be short, so uneven indentation would shift cells unseen.
    return plaintext.read([(n, s.lstrip() if s.lstrip()[:1] in "!#" else s) for n, s in indented])
