"""From the bytes of a file, in any format, to a pattern."""

import gzip
import io
import zlib

from life.cells.handle import Kind
from life.patterns.formats import READERS
from life.patterns.pattern import Pattern
from life.patterns.source import LineError, Source
from life.plumbing.text import decode, start_of

MAX_BYTES = 256_000_000
MAX_LINES = 4_000_000


def read_pattern(data: bytes, name: str, kind: Kind | None = None) -> Pattern:
    """The pattern in a file of any format, or a `ValueError` that says where it is wrong.

    `kind` is the one that the user chose, which overrides the file's rule.
    """
    try:
        source = Source(_text(data))
        reader = next(reader for reader in READERS if reader.recognizes(source))
        return reader.read(source, kind)
    except LineError as error:
        raise ValueError(f"{name}:{error.line}: {error}") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _text(data: bytes) -> str:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = start_of(gzip.GzipFile(fileobj=io.BytesIO(data)), MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"the gzip data is damaged: {error}") from None
    if len(data) > MAX_BYTES:
        raise ValueError(f"the file is past the limit of {MAX_BYTES:,} bytes")
    if data.startswith(b"PK\3\4"):
        raise ValueError("this is a zip archive, which is not supported; unpack it first")
    if b"\0" in data:
        raise ValueError("this is not UTF-8 text; save the pattern as UTF-8")
    text = decode(data)
    if text.count("\n") > MAX_LINES:
        raise ValueError(f"the file is past the limit of {MAX_LINES:,} lines")
    return text
