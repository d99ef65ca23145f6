"""Putting a pattern on a board or onto another pattern, and setting its cells."""

from collections.abc import Iterable

from life.cells import AnyCell, Kind
from life.kinds import BACKGROUND, NEWBORN, Alphabet, alphabet_of
from life.plumbing import at_least
from life.space import Box, Dense, Edges, Region, Square
from life.space.raster import check_extent
from life.space.scatter import Scatter, squares_of
from life.space.tree import Tree

from .pattern import Pattern

CLASSROOM = Box(rows=45, columns=78)  # for a board that needs a size and was given none
FURTHEST = 10**50  # from the origin, since a quadtree can be only so deep
BYTE = 256  # states; only a `Scatter` can hold more


def on_board(
    pattern: Pattern,
    rows: int | None = None,
    columns: int | None = None,
    edges: Edges | None = None,
) -> Pattern:
    """The pattern on a board of this size and edges. What isn't given comes from the pattern."""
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


def placed(region: Region, place: Box, board: Box) -> Dense | None:
    """A whole board with the region moved to a place, or None if it would stick out."""
    if not board.holds(place):
        return None
    top, left = region.bounds.top_left
    return Dense(board, region.window(board.moved(top - place.top, left - place.left)))


def check_place(row: int, column: int) -> Square:
    """A square of the plane that a user names."""
    row, column = at_least(-FURTHEST, row, "row"), at_least(-FURTHEST, column, "column")
    if max(row, column) > FURTHEST:
        raise ValueError("row and column must be at most 10^50")
    return row, column


def scattered(squares: Iterable[Square]) -> Region:
    """The default live cell on some squares of the plane."""
    return Scatter({check_place(*square): NEWBORN for square in squares})


def centered(region: Region, board: Box) -> Dense:
    """A whole board with the region in its middle, where Golly puts it. It is never clipped."""
    if region.bounds.rows > board.rows or region.bounds.columns > board.columns:
        region = region.cropped()
    box = region.bounds
    if result := placed(region, box.centered_on(board.middle), board):
        return result
    raise ValueError(
        f"the pattern needs {box.rows} rows and {box.columns} columns, "
        f"but the board's height is {board.rows} and its width {board.columns}"
    )


def with_piece(
    base: Pattern, piece: Pattern, row: int, column: int, turn: int, flip: bool
) -> Pattern:
    """The piece's cells over the base's, with the top left of those cells at a row and column."""
    row, column = check_place(row, column)
    if turn not in range(-270, 360, 90):
        raise ValueError(f"turn must be 0, 90, 180 or 270 degrees, not {turn!r}")
    if flip not in (False, True):
        raise TypeError(f"flip must be True or False, not {flip!r}")
    base = without_spare_cells(base)
    piece = _as_kind(base.alphabet.kind, without_spare_cells(piece))
    alphabet = _alphabet_for(base, piece)
    over = _in_alphabet(piece, alphabet).cropped()
    over = over.flipped() if flip else over
    for _ in range(int(turn) // 90 % 4):
        over = over.transposed().flipped()
    over = over.moved(row - over.bounds.top, column - over.bounds.left)
    region = _in_alphabet(base, alphabet)
    if base.edges != "open":
        for layer in _on_board(over, region.bounds, wrap=base.edges == "wrap"):
            region = region.overlaid(layer)
    elif len(alphabet.cells) > BYTE:
        region = Scatter(dict(region.cells()) | dict(over.cells()))
    else:
        region = Tree.of(region).overlaid(over)
    return Pattern(alphabet, region, base.edges, base.generation, base.credits)


def with_cell(base: Pattern, squares: list[Square], cell: AnyCell) -> Pattern:
    """The pattern with one cell, which may be the background, put on some squares."""
    alphabet, region = Alphabet(base.alphabet.kind, [*base.alphabet.cells, cell]), base.region
    if base.edges == "open" and region.is_compact:
        region = Tree.of(region)  # which can grow
    return Pattern(alphabet, region.with_state(squares, alphabet.states[cell]), base.edges)


def without_spare_cells(pattern: Pattern) -> Pattern:
    """The pattern in its kind's own alphabet, or else in one of just the cells that it uses."""
    alphabet = _alphabet_for(pattern)
    return pattern._replace(alphabet=alphabet, region=_in_alphabet(pattern, alphabet))


def _alphabet_for(*patterns: Pattern) -> Alphabet:
    """The first one's background, and then the other cells that occur."""
    cells = [patterns[0].alphabet.cells[BACKGROUND]]
    for each in patterns:
        used = sorted(each.region.counts().keys() - {BACKGROUND})
        cells += [each.alphabet.cells[state] for state in used]
    named = patterns[0].alphabet.named
    if cells[0] == named.cells[BACKGROUND] and named.states.keys() >= set(cells):
        return named
    return Alphabet(named.kind, cells)


def _in_alphabet(pattern: Pattern, alphabet: Alphabet) -> Region:
    region, table = pattern.region, pattern.alphabet.states_in(alphabet)
    table[BACKGROUND] = BACKGROUND  # even if the alphabet has another one
    if len(alphabet.cells) > BYTE:
        blanks = {} if pattern.edges == "open" else dict.fromkeys(squares_of(region.bounds), 0)
        region = Scatter(blanks | dict(region.cells()))
    return region.renumbered(table)


def _as_kind(kind: Kind, piece: Pattern) -> Pattern:
    """A piece of another kind can only say which squares live."""
    if piece.alphabet.kind is kind:
        return piece
    highest = max(piece.region.counts(), default=0)
    if piece.alphabet != piece.alphabet.named or highest > NEWBORN:
        raise TypeError(
            f"a board of {kind.__name__} cannot hold these cells of "
            f"{piece.alphabet.kind.__name__}: only plain live cells carry over to another kind"
        )
    return piece._replace(alphabet=alphabet_of(kind))


def _on_board(piece: Region, board: Box, wrap: bool) -> list[Region]:
    """The copies of a piece that cover its squares of a board: on a torus, up to four."""
    box = piece.bounds
    if box.rows > board.rows or box.columns > board.columns:
        raise ValueError(f"a pattern of {box} does not fit on a board of {board}")
    if wrap:
        down, right = box.top % board.rows - box.top, box.left % board.columns - box.left
        rows, columns = (down, down - board.rows), (right, right - board.columns)
        return [piece.moved(y, x) for y in rows for x in columns]
    if not board.holds(box):
        raise ValueError(
            f"a pattern of {box} at row {box.top}, column {box.left} "
            f"would stick out of a board of {board}"
        )
    return [piece]
