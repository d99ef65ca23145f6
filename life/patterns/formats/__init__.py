"""Between the bytes of a file and a pattern. Each format is a module, and is listed here.

Read `plaintext` first, which is the simplest. The formats share `source` to read, `writing` to
write, and `ruleline` for the rule.
"""

import gzip
import io
import zlib
from typing import Protocol

from life.cells import Kind
from life.kinds import kind_named
from life.plumbing.text import decode, quoted, start_of

from ..pattern import Pattern
from . import gridtext, lif, macrocell, matrix, plaintext, rle
from .source import LineError, Source

MAX_BYTES = 256_000_000
MAX_LINES = 4_000_000


class Reader(Protocol):
    """A module that reads a format."""

    EXTENSIONS: tuple[str, ...]  # that its files usually have

    def recognizes(self, source: Source) -> bool:
        """Whether the text is in this format. Its name can't tell: files get renamed and piped."""

    def read(self, source: Source, kind: Kind | None) -> Pattern:
        """The pattern, of the kind that the user chose if any."""


class Writer(Reader, Protocol):
    """One that also writes it, to files with those extensions."""

    def write(self, pattern: Pattern) -> tuple[list[str], list[str]]:
        """The lines, and a sentence for each thing that the format cannot hold."""


# The first that recognizes a text reads it. Those with a signature lead; plaintext takes the rest.
READERS: tuple[Reader, ...] = (macrocell, lif, matrix, gridtext, rle, plaintext)

# By the names that `--format` takes.
WRITERS: dict[str, Writer] = {"grid": gridtext, "rle": rle, "mc": macrocell, "cells": plaintext}


def read_pattern(data: bytes, name: str, kind: Kind | None = None) -> Pattern:
    """The pattern in a file of any format, or a `ValueError` that says where it is wrong.

    `kind` is the one that the user chose, which overrides the file's rule.
    """
    try:
        source = Source(_text(data))
        if not macrocell.recognizes(source):  # which may have any comment
            _refuse_mcell(source)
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


def write_pattern(pattern: Pattern, form: str) -> tuple[bytes, list[str]]:
    """A file's content, and a sentence for each thing that the format cannot hold."""
    lines, losses = WRITERS[form].write(pattern)
    # A comment's bytes that weren't UTF-8 go back as they came.
    return "\n".join([*lines, ""]).encode(errors="surrogateescape"), losses


def _refuse_mcell(source: Source) -> None:
    """Converting is advised only if the result would open."""
    if next(source.comments(), "").lower().startswith("#mcell"):
        refusal = "this is MCell's format, which is not supported"
        try:
            kind_named(rule := source.last_tagged("#(?i:RULE)") or "Life")
        except ValueError:
            raise ValueError(f"{refusal}, and neither is its rule {quoted(rule)}") from None
        raise ValueError(f"{refusal}; open the pattern in Golly and save it as RLE")
