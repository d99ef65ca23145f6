"""From a name or a rule string to a kind of cell."""

from life.cells import KINDS, AbstractCell, Kind


def rule(text: str) -> type[AbstractCell]:
    """The cell class for a rule such as `B36/S23` or `345/2/4`, the same for every spelling."""
    from .rules import kind_for
    from .rulestring import SUPPORTED

    if kind := kind_for(text):
        return kind
    names = ", ".join(kind.__name__ for kind in KINDS)
    raise ValueError(
        f"{text[:60]!r} is neither a kind of cell ({names}) nor {SUPPORTED}; "
        f"for another rule, write a cell class and choose it with --cell module:Class"
    )


def kind_named(name: str) -> Kind:
    """The kind for a rule string or a name, in any letter case and with or without `Cell`."""
    word = "".join(letter for letter in name.lower() if letter not in " -_'")
    for kind in KINDS:
        if word and kind.__name__.lower() in (word, f"{word}cell"):
            return kind
    return rule(name)
