"""Turning and mirroring a region. The result may lie anywhere: move it to where it belongs."""

from collections.abc import Callable
from functools import cache

from life.space import nodes, raster
from life.space.box import Box
from life.space.dense import Dense
from life.space.forest import NE, NW, SE, SW, TILE
from life.space.nodes import Node
from life.space.region import Region
from life.space.scatter import Scatter
from life.space.tree import Tree


def turned(region: Region, quarters: int) -> Region:
    """Clockwise, by some quarter turns."""
    for _ in range(quarters % 4):
        region = flipped(_transposed(region))
    return region


def flipped(region: Region) -> Region:
    """With left and right exchanged."""
    if isinstance(region, Tree):
        return _rearranged(region, (NE, NW, SE, SW), flipped)
    if isinstance(region, Dense):
        rows = raster.rows_of(region.states, region.bounds.columns)
        return Dense(region.bounds, b"".join(row[::-1] for row in rows))
    return Scatter({(row, -column): state for (row, column), state in region.cells()})


def _transposed(region: Region) -> Region:
    """With rows and columns exchanged."""
    if isinstance(region, Tree):
        return _rearranged(region, (NW, SW, NE, SE), _transposed)
    if isinstance(region, Dense) and region.states:
        box = region.bounds
        columns = raster.transposed(raster.rows_of(region.states, box.columns))
        return Dense(Box(0, 0, box.columns, box.rows), b"".join(columns))
    return Scatter({(column, row): state for (row, column), state in region.cells()})


def _rearranged(tree: Tree, order: tuple[int, ...], change: Callable[[Region], Region]) -> Tree:
    """Every node's children in this order, and every tile changed. Each node is visited once."""

    @cache
    def changed(node: Node) -> Node:
        if node.children:
            return nodes.join(*(changed(node.children[child]) for child in order))
        return nodes.leaf(change(Dense(TILE, node.tile)).window(TILE))

    return Tree(changed(tree.root))
