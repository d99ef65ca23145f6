"""Changing a board by hand. Boards are immutable, so each change makes a pattern to start from."""

from collections.abc import Iterable

from life.engine.board import Board
from life.kinds.alphabet import BACKGROUND, NEWBORN, Alphabet, alphabet_of
from life.patterns.pattern import Pattern
from life.space import nodes
from life.space.box import Box, Square
from life.space.dense import Dense
from life.space.forest import LEAF, SIDE
from life.space.region import Region
from life.space.scatter import Scatter
from life.space.sketch import tree_of
from life.space.tree import Tree


def lives(board: Board, square: Square) -> bool:
    """Whether the cell on a square is alive."""
    return board.window(Box(*square, 1, 1), 0, board.alphabet.alive) == b"\1"


def painted(board: Board, squares: Iterable[Square], alive: bool) -> Pattern:
    """With the kind's default live cell on some squares, or else its background."""
    cell = alphabet_of(board.alphabet.kind).cells[NEWBORN if alive else BACKGROUND]
    alphabet = Alphabet(board.alphabet.kind, dict.fromkeys([*board.alphabet.cells, cell]))
    region = board.region()
    if board.edges == "open" and isinstance(region, Dense):
        region = tree_of(region)  # which can grow
    for square in squares:
        region = _with_state(region, square, alphabet.states[cell])
    return Pattern(alphabet, region, board.edges)


def cleared(board: Board) -> Pattern:
    """With nothing but background."""
    box = Box() if board.edges == "open" else board.bounds()
    return Pattern(alphabet_of(board.alphabet.kind), Dense(box, bytes(box.area)), board.edges)


def stroke(start: Square, end: Square) -> list[Square]:
    """The squares on a straight line, since a quick mouse reports only some of those it crosses."""
    down, right = end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(right), 1)
    return [
        (start[0] + round(down * step / steps), start[1] + round(right * step / steps))
        for step in range(steps + 1)
    ]


def _with_state(region: Region, square: Square, state: int) -> Region:
    row, column = square
    box = region.bounds
    if isinstance(region, Tree):
        root = region.root_of_level(max(abs(row), abs(column)).bit_length() + 1)
        half = 1 << (root.level - 1)
        return Tree(_node_with_state(root, row + half, column + half, state))
    if isinstance(region, Dense):
        index = (row - box.top) * box.columns + column - box.left
        return Dense(box, _replaced(region.states, index, state))
    corners = {box.top_left: 0, (box.bottom - 1, box.right - 1): 0}  # they keep the bounds
    return Scatter({**corners, **dict(region.cells()), square: state})


def _node_with_state(node: nodes.Node, row: int, column: int, state: int) -> nodes.Node:
    """The row and the column count from the node's own top left."""
    if node.level == LEAF:
        return nodes.leaf(_replaced(node.tile, row * SIDE + column, state))
    half = 1 << (node.level - 1)
    children, quarter = list(node.children), 2 * (row // half) + column // half
    children[quarter] = _node_with_state(children[quarter], row % half, column % half, state)
    return nodes.join(*children)


def _replaced(states: bytes, index: int, state: int) -> bytes:
    return states[:index] + bytes([state]) + states[index + 1 :]
