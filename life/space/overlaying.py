"""Laying one region over another. What lies under shows through the other's background."""

from collections.abc import Sequence
from functools import cache

from life.space import nodes
from life.space.dense import Dense
from life.space.nodes import Node
from life.space.raster import overlay
from life.space.region import Region
from life.space.scatter import Scatter, squares_of
from life.space.sketch import tree_of
from life.space.tree import Tree


def overlaid(under: Region, over: Region) -> Region:
    """On the plane. Each distinct pair of nodes that overlap is visited once."""
    if not _fit_in_bytes([under, over]):
        return Scatter(dict(under.cells()) | dict(over.cells()))

    @cache
    def merged(lower: Node, upper: Node) -> Node:
        if lower.is_blank():
            return upper
        if upper.is_blank():
            return lower
        if lower.children:
            return nodes.join(*map(merged, lower.children, upper.children))
        return nodes.leaf(overlay([upper.tile, lower.tile]))

    trees = tree_of(under), tree_of(over)
    level = max(tree.root.level for tree in trees)
    return Tree(merged(*(tree.root_of_level(level) for tree in trees)))


def overlaid_within(under: Region, layers: Sequence[Region]) -> Region:
    """On a board: the bounds stay those of `under`, and what lies beyond them is left out."""
    box = under.bounds
    if _fit_in_bytes([under, *layers]):
        return Dense(box, overlay([region.window(box) for region in (*layers, under)]))
    states = dict(under.cells())
    for layer in layers:
        states.update(layer.cells())
    return Scatter({square: states.get(square, 0) for square in squares_of(box)})


def _fit_in_bytes(regions: Sequence[Region]) -> bool:
    scatters = [region for region in regions if isinstance(region, Scatter)]
    return all(state < 256 for region in scatters for state in region.counts())
