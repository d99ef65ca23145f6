"""Cellular automata on a generic grid. These names are public; every submodule is internal.

Read `cells` first, and then `grid`. docs/architecture.md has the layers.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this file must run on any Python 3)
    sys.stderr.write(
        "life: needs Python 3.11 or later, but this is " + sys.version.split()[0] + "\n"
    )
    sys.exit(2)

from life.cells import (
    AbstractCell,
    BriansBrainCell,
    Cell,
    ConwayCell,
    FredkinCell,
    ModifiedFredkinCell,
    Neighbors,
    SeedsCell,
    SymbolCell,
)
from life.grid import Generation, Life
from life.kinds.names import rule

__version__ = "1.3.0"
__all__ = [
    "AbstractCell",
    "BriansBrainCell",
    "Cell",
    "ConwayCell",
    "FredkinCell",
    "Generation",
    "Life",
    "ModifiedFredkinCell",
    "Neighbors",
    "SeedsCell",
    "SymbolCell",
    "rule",
]
