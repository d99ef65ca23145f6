"""The classic patterns that ship with the package, and the choice between those and files."""

import os
import warnings
from difflib import get_close_matches
from typing import IO, Any

from life.cells import Kind
from life.kinds.rulefiles.search import Folder, RuleSearch, beside, folder_of_rules
from life.plumbing.text import read_bytes, start_of

from ..apgcodes import squares_in
from ..formats import MAX_BYTES, read_pattern
from ..formats.remarks import Remarks
from ..formats.ruleline import RuleLine
from ..pattern import Credits, Pattern
from ..placing import scattered

_FOLDER = os.path.dirname(os.path.abspath(__file__))  # `importlib.resources` is slow to import
_FILES = {
    os.path.splitext(name)[0]: os.path.join(_FOLDER, name)
    for name in sorted(os.listdir(_FOLDER))
    if name.endswith((".rle", ".txt"))
}


def library() -> dict[str, Pattern]:
    """Every pattern of the library, by name."""
    return {name: _from_library(name) for name in _FILES}


def _from_library(name: str, kind: Kind | None = None) -> Pattern:
    data, _ = read_bytes(_FILES[name])
    return read_pattern(data, name, kind)


def found(
    source: str | os.PathLike[str] | IO[Any], kind: Kind | None, rules: Folder = None
) -> Pattern:
    """Find a pattern for a method of `Life`. Each note on how it was read becomes a warning."""
    pattern = find_pattern(source, kind, rules)
    for note in pattern.notes:
        warnings.warn(note, stacklevel=3)
    return pattern


def find_pattern(
    source: str | os.PathLike[str] | IO[Any], kind: Kind | None = None, rules: Folder = None
) -> Pattern:
    """The pattern in a file, open or by name (`-` is stdin), else in the library or an apgcode.

    A rule file is sought beside the pattern's file, and then in the folder `rules`.
    """
    given = folder_of_rules(rules)
    if not isinstance(source, str | bytes | os.PathLike):
        if not hasattr(source, "read"):
            raise TypeError(f"a pattern must be a name, a path or an open file, not {source!r}")
        data, path = start_of(source, MAX_BYTES + 1), str(getattr(source, "name", "<file>"))
        return read_pattern(data, path, kind, beside(path) + given)
    source = os.fsdecode(source)
    if source == "-" or (os.path.exists(source) and not os.path.isdir(source)):
        return read_pattern(*read_bytes(source, MAX_BYTES + 1), kind, beside(source) + given)
    name = "-".join(source.lower().replace("_", " ").split())
    if name in _FILES:
        return _from_library(name, kind)
    if (squares := squares_in(name.replace("-", "_"))) is not None:
        return RuleLine(Remarks(Credits(source)), kind, RuleSearch()).pattern(scattered(squares))
    close = get_close_matches(name, _FILES, 1) or [known for known in _FILES if name in known]
    hint = f"did you mean {close[0]}?" if close else "`life pattern` lists the library"
    if source.rstrip().endswith("!"):
        hint = "give RLE itself on stdin, or in Python to Life.from_rle"
    raise ValueError(f"{source}: no such file or pattern; {hint}")
