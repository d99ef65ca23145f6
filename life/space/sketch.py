"""Building a tree from stretches of cells, which may come in any order."""

from collections import defaultdict

from life.space import nodes
from life.space.box import Square
from life.space.dense import Dense
from life.space.nodes import SIDE
from life.space.raster import rows_of
from life.space.region import Region
from life.space.tree import Tree

MAX_TILES = 1_000_000  # about 400 MB


class Sketch:
    """A plane to draw on. Only the tiles that are drawn on take memory."""

    def __init__(self) -> None:
        self._tiles: dict[Square, bytearray] = defaultdict(lambda: bytearray(SIDE * SIDE))

    def draw(self, row: int, column: int, states: bytes) -> None:
        """Set a stretch of one row."""
        tile_row, y = divmod(row, SIDE)
        done = 0
        while done < len(states):
            tile_column, x = divmod(column + done, SIDE)
            piece = states[done : done + SIDE - x]
            at = y * SIDE + x
            self._tiles[tile_row, tile_column][at : at + len(piece)] = piece
            done += len(piece)
        _check_tiles(len(self._tiles))

    def fill(self, row: int, column: int, length: int, state: int) -> None:
        """Set a stretch of one row to one state."""
        _check_tiles(length // SIDE)
        self.draw(row, column, bytes([state]) * length)

    def tree(self) -> Tree:
        """What has been drawn."""
        return Tree.of_leaves({at: nodes.leaf(bytes(tile)) for at, tile in self._tiles.items()})


def tree_of(region: Region) -> Tree:
    """The same cells as a tree."""
    if isinstance(region, Tree):
        return region
    sketch = Sketch()
    if isinstance(region, Dense):
        top, left, _, columns = region.bounds
        for row, states in enumerate(rows_of(region.states, columns), top):
            sketch.draw(row, left, states)
    else:
        for (row, column), state in region.cells():
            sketch.fill(row, column, 1, state)
    return sketch.tree()


def _check_tiles(count: int) -> None:
    if count > MAX_TILES:
        raise ValueError(
            f"the pattern is past the limit of {MAX_TILES:,} occupied blocks of {SIDE}x{SIDE} cells"
        )
