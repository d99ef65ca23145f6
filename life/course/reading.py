"""The solver's input: a stream in one of two formats, told apart by its first word."""

import os
import re
from collections.abc import Callable

from life.cells import Cell, ConwayCell, FredkinCell, Kind
from life.plumbing import as_utf8, decode, ignore, read_bytes
from life.plumbing.text import file_behind_stdin

from .case import Case
from .scanner import Scanner

MAX_BYTES = 256_000_000
_START_OF_A_PATTERN = r"""(?ix) \s* (
      [\#!] | x\ *= | [0-9bo$]*[$!]          # a comment, or RLE
    | ([0-9]+\s+[0-9]+\s+)?                  # perhaps a size, then
      (?![-.][0-9]+\s) [-.*o][-.*o0-9+]*\s   # a row that is no negative number or fraction
)"""


def read_case_file(path: str) -> tuple[bytes, str]:
    """The content of a file, or of stdin for `-`, and its name for messages."""
    data, source = read_bytes(path, MAX_BYTES + 1)
    if path == "-":
        source = file_behind_stdin() or source  # its name may tell the kind of cell
    if len(data) > MAX_BYTES:
        raise ValueError(f"{source}: the input is past the limit of {MAX_BYTES:,} bytes")
    return as_utf8(data), source


def read_cases(
    data: bytes, source: str, kind: Kind | None = None, note: Callable[[str], object] = ignore
) -> list[Case]:
    """Every case of a stream, or a `ValueError` that says where it is wrong.

    `kind` is the one that the user gave. `note` is told when a kind had to be assumed.
    """
    text = decode(data).replace("\n\ufeff", "\n")  # joined files may each have a byte order mark
    scanner = Scanner(text, source)
    if not text.isascii() and (not_utf8 := re.search("[\udc80-\udcff]", text)):
        line = scanner.line_number(not_utf8.start())
        raise ValueError(f"{source}:{line}: this is not UTF-8 text; save it as UTF-8")
    if not scanner.text:
        raise scanner.error("expected cases, but the input is empty")
    if re.match(_START_OF_A_PATTERN, text[:10_000]):
        scanner.hint = "; if this is a pattern file, use `life run`"
    if not has_coordinates(text):
        from . import grids

        return grids.read(scanner, kind)
    from . import coordinates

    kind = kind or kind_in_name(source)
    cases = list(coordinates.read(scanner, kind or ConwayCell))
    if cases and not kind:
        note(f"{source} names no kind of cell, so ConwayCell is used; choose with --cell")
    return cases


def has_coordinates(text: str) -> bool:
    """Whether the first word is a number, if only a wrong one."""
    return bool(re.match(r"\s*[-+]?[0-9][0-9.,]*(\s|$)", text))


def kind_in_name(path: str) -> Kind | None:
    """The course's kind that a base name such as `x-LifeFredkin.in` mentions, in any case."""
    name = os.path.basename(path)
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    words += re.findall("life(conway|fredkin|cell(?![a-z]))", name.lower())  # as in runlifecell
    named: dict[str, Kind] = {"conway": ConwayCell, "fredkin": FredkinCell, "cell": Cell}
    found = [word for word in named if word in words]
    # A part of a word counts last, since it may be a student's name. "Cell" is in too many words.
    found = found or [word for word in ("conway", "fredkin") if word in name.lower()]
    if "conway" in found and "fredkin" in found:
        raise ValueError(f"{path}: the name mentions both Conway and Fredkin; choose with --cell")
    return named[found[0]] if found else None
