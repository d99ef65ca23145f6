"""From a name or a rule string to a kind of cell."""

from life.cells.abstract import AbstractCell
from life.cells.brain import BriansBrainCell
from life.cells.conway import ConwayCell, SeedsCell
from life.cells.fredkin import FredkinCell, ModifiedFredkinCell
from life.cells.handle import Cell, Kind

KINDS: tuple[Kind, ...] = (
    ConwayCell,
    FredkinCell,
    Cell,
    ModifiedFredkinCell,
    SeedsCell,
    BriansBrainCell,
)


def rule(text: str) -> type[AbstractCell]:
    """The cell class for a rule string such as `B36/S23`, the same for every spelling."""
    from life.cells.rulestring import kind_for

    return kind_for(text)


def kind_named(name: str) -> Kind:
    """The kind for a rule string or a name, in any letter case and with or without `Cell`."""
    word = "".join(letter for letter in name.lower() if letter not in " -_'")
    for kind in KINDS:
        if word and kind.__name__.lower() in (word, f"{word}cell"):
            return kind
    return rule(name)
