"""Putting a pattern on a board of a chosen size and edges."""

from life.patterns.pattern import Pattern
from life.plumbing.arguments import at_least
from life.space.box import Box, Edges, check_extent
from life.space.dense import Dense
from life.space.region import Region

CLASSROOM = Box(rows=45, columns=78)  # for a board that needs a size and was given none


def on_board(
    pattern: Pattern,
    rows: int | None = None,
    columns: int | None = None,
    edges: Edges | None = None,
) -> Pattern:
    """Whatever isn't given comes from the pattern."""
    sized = rows is not None or columns is not None
    bounded = pattern.edges != "open"
    if not edges:
        edges = "dead" if sized and not bounded else pattern.edges
    if edges == "open" and not sized:
        return pattern._replace(edges=edges)
    default = pattern.region.bounds if bounded else CLASSROOM
    rows = at_least(1, default.rows if rows is None else rows, "rows")
    columns = at_least(1, default.columns if columns is None else columns, "columns")
    check_extent(rows, columns)
    board, paper = Box(0, 0, rows, columns), pattern.paper
    if paper and (paper.rows, paper.columns) == (rows, columns):  # a picture of this very board
        region = Dense(board, pattern.region.window(paper))
    else:
        region = centered(pattern.region, board)
    return pattern._replace(region=region, edges=edges, paper=None)


def placed(region: Region, top: int, left: int, board: Box) -> Dense | None:
    """A whole board with the region's top left at this square, or None if it would stick out."""
    box = region.bounds
    if not (0 <= top <= board.rows - box.rows and 0 <= left <= board.columns - box.columns):
        return None
    return Dense(board, region.window(board._replace(top=box.top - top, left=box.left - left)))


def centered(region: Region, board: Box) -> Dense:
    """A whole board with the region in its middle, where Golly puts it. It is never clipped."""
    if region.bounds.rows > board.rows or region.bounds.columns > board.columns:
        region = region.cropped()
    box = region.bounds
    top, left = board.rows // 2 - box.rows // 2, board.columns // 2 - box.columns // 2
    if result := placed(region, top, left, board):
        return result
    raise ValueError(
        f"the pattern needs {box.rows} rows and {box.columns} columns, "
        f"but the board's height is {board.rows} and its width {board.columns}"
    )
