"""Putting one pattern onto another, which first takes one alphabet for the cells of both."""

from functools import lru_cache

from life.cells.handle import AnyCell, Kind
from life.kinds.alphabet import BACKGROUND, NEWBORN, Alphabet, alphabet_of
from life.patterns.pattern import Pattern
from life.space.box import Box, check_place
from life.space.orienting import flipped, turned
from life.space.overlaying import overlaid, overlaid_within
from life.space.region import Region
from life.space.scatter import Scatter, squares_of


def with_piece(
    base: Pattern, piece: Pattern, row: int, column: int, turn: int, flip: bool
) -> Pattern:
    """The piece's cells over the base's, with the top left of those cells at a row and column."""
    row, column = check_place(row, column)
    if turn not in range(-270, 360, 90):
        raise ValueError(f"turn must be 0, 90, 180 or 270 degrees, not {turn!r}")
    if flip not in (False, True):
        raise TypeError(f"flip must be True or False, not {flip!r}")
    base, piece = rebased(base), _as_kind(base.alphabet.kind, rebased(piece))
    alphabet = _alphabet_for(base, _used(base) + _used(piece))
    under = _in_alphabet(base, alphabet)
    over = _in_alphabet(piece, alphabet).cropped()
    over = turned(flipped(over) if flip else over, int(turn) // 90)
    over = over.moved(row - over.bounds.top, column - over.bounds.left)
    if base.edges == "open":
        return Pattern(alphabet, overlaid(under, over), "open")
    layers = _on_board(over, under.bounds, wrap=base.edges == "wrap")
    return Pattern(alphabet, overlaid_within(under, layers), base.edges)


def rebased(pattern: Pattern) -> Pattern:
    """The same cells, with the background as state 0. On a bounded board it may be any state."""
    alphabet = _alphabet_for(pattern, _used(pattern))
    return pattern._replace(alphabet=alphabet, region=_in_alphabet(pattern, alphabet))


def _background(pattern: Pattern) -> AnyCell:
    alphabet = pattern.alphabet if pattern.edges == "open" else alphabet_of(pattern.alphabet.kind)
    return alphabet.cells[BACKGROUND]


def _used(pattern: Pattern) -> list[AnyCell]:
    """The different cells that occur, but for the background."""
    background = _background(pattern)
    cells = (pattern.alphabet.cells[state] for state in sorted(pattern.region.counts()))
    return [cell for cell in cells if cell != background]


def _alphabet_for(pattern: Pattern, cells: list[AnyCell]) -> Alphabet:
    return _alphabet(pattern.alphabet.kind, _background(pattern), tuple(cells))  # type: ignore[arg-type]


@lru_cache(maxsize=256)  # engines remember their work by the alphabet, so reuse one if possible
def _alphabet(kind: Kind, background: AnyCell, cells: tuple[AnyCell, ...]) -> Alphabet:
    named = alphabet_of(kind)
    if background == named.cells[BACKGROUND] and all(cell in named.states for cell in cells):
        return named
    return Alphabet(kind, dict.fromkeys([background, *cells]))


def _in_alphabet(pattern: Pattern, alphabet: Alphabet) -> Region:
    region, table = pattern.region, pattern.alphabet.states_in(alphabet)
    if _background(pattern) in pattern.alphabet.states:
        table[pattern.alphabet.states[_background(pattern)]] = BACKGROUND
    if len(alphabet.cells) > 256:  # too many for a byte
        blanks = {} if pattern.edges == "open" else dict.fromkeys(squares_of(region.bounds), 0)
        region = Scatter(blanks | dict(region.cells()))
    return region.renumbered(table)


def _as_kind(kind: Kind, piece: Pattern) -> Pattern:
    """A piece of another kind can only say which squares live."""
    if piece.alphabet.kind is kind:
        return piece
    if piece.alphabet is not alphabet_of(piece.alphabet.kind) or _has_more_states(piece):
        raise TypeError(
            f"a board of {kind.__name__} cannot hold these cells of "
            f"{piece.alphabet.kind.__name__}: only plain live cells carry over to another kind"
        )
    return piece._replace(alphabet=alphabet_of(kind))


def _has_more_states(piece: Pattern) -> bool:
    return any(state > NEWBORN for state in piece.region.counts())


def _on_board(piece: Region, board: Box, wrap: bool) -> list[Region]:
    """The copies of a piece that cover its squares of a board: on a torus, up to four."""
    box = piece.bounds
    if box.rows > board.rows or box.columns > board.columns:
        raise ValueError(f"a pattern of {box} does not fit on a board of {board}")
    if wrap:
        down, right = box.top % board.rows - box.top, box.left % board.columns - box.left
        rows, columns = (down, down - board.rows), (right, right - board.columns)
        return [piece.moved(y, x) for y in rows for x in columns]
    if box.area and box & board != box:
        raise ValueError(
            f"a pattern of {box} at row {box.top}, column {box.left} "
            f"would stick out of a board of {board}"
        )
    return [piece]
