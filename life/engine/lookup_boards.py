"""The part of `choice` for a kind that can have no circuit, and gets a `Lookup` if it can.

All lookups share their machine code, which is compiled only once. So `auto` takes it right away.
"""

from life.kinds import BACKGROUND, Alphabet
from life.kinds.table import MOST_CELLS, table_of
from life.space import Edges, Region

from .board import Board
from .bytewise import BytesBoard
from .lookup import Lookup
from .native.arena import NativeTree
from .native.library import LIBRARY
from .native.lookup import NativeBytesBoard
from .native.unit import LOOKUP_UNIT
from .plane.tree import TreeBoard


def why_no_lookup(alphabet: Alphabet) -> str:
    """Why a kind can have no lookup, as far as that shows before the run, or else nothing."""
    table = table_of(alphabet)
    if table.doubt:
        return table.doubt
    if len(table.cells) > MOST_CELLS:
        return f"has over {MOST_CELLS} states"
    if alphabet.alive[BACKGROUND]:  # it lies beyond a dead edge, where nothing may count as alive
        return "has a background that lives"
    return ""


def lookup_board(lookup: Lookup, region: Region, edges: Edges, engine: str) -> Board:
    """The fastest board that the engine allows, for a region with the lookup's states."""
    kernels = LIBRARY.optional(LOOKUP_UNIT) if engine == "auto" else None
    if engine == "native":
        kernels = LIBRARY.required(LOOKUP_UNIT)
    if edges == "open":
        return NativeTree(kernels, lookup, region) if kernels else TreeBoard(lookup, region)
    if kernels:
        return NativeBytesBoard(kernels, lookup, region, edges)
    return BytesBoard(lookup, region, edges)
