"""Pattern files. Their formats are told apart by content, since files get renamed and piped."""

import gzip
import io
import re
import zlib
from textwrap import dedent

from life.formats.patterns import gridtext, lif, plaintext, rle
from life.formats.patterns.pattern import ALIVE, DEAD, LineError, Lines, Pattern

__all__ = ["ALIVE", "DEAD", "MAX_BYTES", "WRITERS", "Pattern", "read_pattern"]

MAX_BYTES = 256_000_000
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
    if filled and re.match(r"(?i)#life\s*1\.", filled[0][1]):
        return lif.read(lines)
    body = [(number, line) for number, line in filled if not line.startswith("#")]
    if not body:
        raise ValueError("expected a pattern, but there are no cells")
    if gridtext.has_size(body):
        return gridtext.read(lines, body)
    if rle.recognizes(body):
        return rle.read(lines)
    if gridtext.recognizes(body):
        return gridtext.read(lines, body)
    # Plaintext rows may be short, so uneven indentation would shift cells unseen.
    return plaintext.read([(n, s.lstrip() if s.lstrip()[:1] in "!#" else s) for n, s in indented])
