"""Where cells are. Read `box` first, and then `region`.

A `Region` holds state numbers at positions, in one of three forms: `dense`, `scatter` or `tree`.
`raster` has the work on a box of bytes, and `forest` that on a quadtree's nodes. `sketch` is how
files draw a region and spell it out.
"""

from .box import MAX_CELLS, Box, Edges, Size, Square, check_size
from .dense import Dense
from .region import SAME, Region

__all__ = ["MAX_CELLS", "SAME", "Box", "Dense", "Edges", "Region", "Size", "Square", "check_size"]
