"""From a name, a rule string or a rule file to a kind of cell."""

import os

from life.cells import KINDS, AbstractCell, Kind


def rule(text: str | os.PathLike[str]) -> type[AbstractCell]:
    """The cell class for a rule such as `B36/S23` or `WireWorld`, the same for every spelling.

    A `Path` is a rule file. A string is never a path, but may name a rule of an installed Golly.
    """
    if isinstance(text, os.PathLike):
        from .rulefiles.reading import kind_in_file

        if kind := kind_in_file(os.fspath(text), is_installed=False):
            return kind
        raise ValueError(f"{os.fspath(text)} has neither @TABLE nor @TREE")
    if not isinstance(text, str):
        raise TypeError(f"a rule is a string such as 'B3/S23' or a Path, not {text!r}")
    from .rulefiles.search import RuleSearch

    return RuleSearch().kind(text, _built_in_rule)


def kind_named(name: str) -> Kind:
    """The built-in kind for a rule or a name, in any letter case and with or without `Cell`."""
    word = "".join(letter for letter in name.lower() if letter not in " -_'")
    for kind in KINDS:
        if word and kind.__name__.lower() in (word, f"{word}cell"):
            return kind
    return _built_in_rule(name)


def _built_in_rule(text: str) -> type[AbstractCell]:
    from .rulefiles.search import UnknownRuleError
    from .rules import kind_for
    from .rulestring import SUPPORTED

    if kind := kind_for(text):
        return kind
    names = ", ".join(kind.__name__ for kind in KINDS)
    raise UnknownRuleError(
        f"{text[:60]!r} is neither a kind of cell ({names}) nor {SUPPORTED}; "
        f"for another rule, write a cell class and choose it with --cell module:Class"
    )
