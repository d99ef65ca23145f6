"""A module for each file format. To add one, write its module and list it here."""

from typing import Protocol

from life.cells.handle import Kind
from life.patterns.formats import gridtext, lif, macrocell, matrix, mcell, plaintext, rle
from life.patterns.pattern import Pattern
from life.patterns.source import Source


class Reader(Protocol):
    """A module that reads a format."""

    def recognizes(self, source: Source) -> bool:
        """Whether the text is in this format. Its name can't tell: files get renamed and piped."""

    def read(self, source: Source, kind: Kind | None) -> Pattern:
        """The pattern, of the kind that the user chose if any."""


class Writer(Protocol):
    """A module that writes a format."""

    EXTENSIONS: tuple[str, ...]

    def write(self, pattern: Pattern) -> tuple[str, list[str]]:
        """The text, and a sentence for each thing that the format cannot hold."""


# The first that recognizes a text reads it. Those with a signature lead; plaintext takes the rest.
READERS: tuple[Reader, ...] = (macrocell, mcell, lif, matrix, gridtext, rle, plaintext)

# By the names that `--format` takes.
WRITERS: dict[str, Writer] = {"grid": gridtext, "rle": rle, "mc": macrocell, "cells": plaintext}
