"""Between the bytes of a file and a pattern. Each format is a module, and is listed here.

Read `lif` first, which is the simplest. The formats share `source` to read, `writing` to write,
`remarks` for comments, `ruleline` for the rule and `states` for the numbers of cells. `posts` takes
the prose from around a pasted pattern, and `carried` the rule file from its end.
"""

import gzip
import io
import zlib
from typing import Protocol

from life.cells import Kind
from life.kinds.rulefiles.search import RuleSearch
from life.plumbing.text import LineError, as_utf8, decode, start_of

from ..pattern import Pattern
from . import gridtext, lif, macrocell, matrix, plaintext, rle
from .carried import split_off_rules
from .posts import without_prose
from .source import Source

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
    """A module that reads a format and also writes it."""

    NAME: str

    def write(self, pattern: Pattern) -> list[str]:
        """The lines of a file."""

    def losses(self, pattern: Pattern) -> list[str]:
        """Words for each thing that the format cannot hold, and that a run needs to go on."""


# The first that recognizes a text reads it. Those with a signature lead; plaintext takes the rest.
READERS: tuple[Reader, ...] = (macrocell, lif, matrix, gridtext, rle, plaintext)

# By the names that `--format` takes.
WRITERS: dict[str, Writer] = {"grid": gridtext, "rle": rle, "mc": macrocell, "cells": plaintext}


def read_pattern(
    data: bytes, name: str, kind: Kind | None = None, folders: tuple[str, ...] = ()
) -> Pattern:
    """The pattern in a file of any format, or a `ValueError` that says where it is wrong.

    `kind` is the one that the user chose, which overrides the file's rule. `folders` may have the
    rule file that it names.
    """
    try:
        text, carried = split_off_rules(_text(data))
        if text.lstrip()[:6].lower() == "#mcell":
            raise ValueError("MCell's format is not supported; Golly can convert it to RLE")
        source = Source(
            without_prose(text, has_chosen_kind=bool(kind)), RuleSearch(folders, carried)
        )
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
    text = decode(as_utf8(data))
    if "\0" in text:
        raise ValueError("this is not text; save the pattern as UTF-8")
    if text.count("\n") > MAX_LINES:
        raise ValueError(f"the file is past the limit of {MAX_LINES:,} lines")
    return text


def write_pattern(pattern: Pattern, form: str, lossy: bool = False) -> tuple[bytes, list[str]]:
    """A file's content. If the format loses something, that is refused, or with `lossy` noted."""
    writer, notes = WRITERS[form], []
    if losses := writer.losses(pattern):
        notes.append(f"{writer.NAME} cannot hold {' or '.join(losses)}")
        if not lossy:
            able = [other.EXTENSIONS[0] for other in WRITERS.values() if not other.losses(pattern)]
            choice = f"save it as {' or '.join(able)}, or " if able else ""
            raise ValueError(f"{notes[0]}; {choice}accept that with --lossy (Python: lossy=True)")
    # A comment's bytes that weren't UTF-8 go back as they came.
    return "\n".join([*writer.write(pattern), ""]).encode(errors="surrogateescape"), notes
