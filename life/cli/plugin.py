"""A user's own cell: a rule file, or `module:Class`, which only the command line can ask for."""

import os
import sys
from pathlib import Path
from pkgutil import resolve_name
from traceback import walk_tb

from life.cells import Kind
from life.engine.automaton import automaton_for
from life.kinds import alphabet_of, kind_named
from life.kinds.alphabet import successor
from life.kinds.names import rule
from life.kinds.rulefiles.search import RuleSearch, beside, folder_of_rules
from life.kinds.table import FIXED_KINDS


def own_kind(name: str, pattern: str | None, rules: str | None) -> Kind:
    """What `--cell` names. A rule is sought as if the pattern named it, and in this folder."""
    if name.lower().endswith(".rule"):
        return rule(Path(name))
    if ":" in name and all(part.isidentifier() for part in name.replace(":", ".").split(".")):
        return _import_kind(name)
    folders = *beside(pattern or ""), *folder_of_rules(rules), os.curdir
    return RuleSearch(folders).kind(name, kind_named)


def _import_kind(name: str) -> Kind:
    """Import a kind and try its rule, so that a mistake in it is one message before any output."""
    sys.path.insert(0, os.getcwd())  # as `python -m life` has it, and the script has not
    try:
        kind: Kind = resolve_name(name)
        alphabet = alphabet_of(kind)
        FIXED_KINDS.add(kind)
        automaton_for(alphabet, used=range(len(alphabet.cells)))
    except Exception as error:
        raise ValueError(f"cannot use {name}: {type(error).__name__}: {error}") from None
    return kind


def blame(error: Exception) -> str:
    """The message for an error in evolving a user's cell. Any other error is raised again."""
    for frame, _ in walk_tb(error.__traceback__):
        if frame.f_code is successor.__code__:
            name = type(frame.f_locals["cell"]).__name__
            return f"{name}.evolve failed: {type(error).__name__}: {error}"
    raise error
