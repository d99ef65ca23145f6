"""Telling oscillators apart, however closely they are packed, by the squares that each ever uses.

Those squares are a *trail*, and the engine finds it by running cells that mark their squares.
Pieces of a trail that are out of each other's reach have evolved as each would alone. So a piece
that has come back to its start in that time will never leave its squares.
"""

from __future__ import annotations

from functools import lru_cache

from life.analysis.listing import size_of
from life.analysis.tracks import REACH
from life.cells.abstract import AbstractCell
from life.cells.handle import AnyCell
from life.cells.neighbors import Neighbors
from life.engine.timeline import Timeline
from life.kinds.alphabet import BACKGROUND, Alphabet
from life.space.box import Box, Square
from life.space.region import Region
from life.space.scatter import squares_of


class _Marking(AbstractCell):
    """Acts as another cell does, but never becomes plain background again."""

    def __init__(self, cell: AnyCell, background: AnyCell, marked: bool) -> None:
        super().__init__(bool(cell.tally(0)))
        self._cell, self._background = cell, background
        self._marked = marked or cell != background

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return ()  # no text names these cells

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return _Marking(self._cell.evolve(neighbors), self._background, self._marked)

    def __str__(self) -> str:
        return str(self._cell)


def pieces_of_trail(alphabet: Alphabet, region: Region, generations: int) -> list[list[Square]]:
    """For so many generations on the plane. There are none if the trail has not stopped growing."""
    run = Timeline(_marking(alphabet), region, "open")
    run.advance(generations)
    trail = run.board.region()
    run.advance(generations // 8)
    if size_of(run.board.region()) > size_of(trail):
        return []
    unseen, pieces = {square for square, _ in trail.cells()}, []
    while unseen:
        piece = [unseen.pop()]
        for square in piece:  # the list grows
            near = unseen.intersection(squares_of(Box(*square, 1, 1).padded(REACH)))
            unseen -= near
            piece += near
        pieces.append(piece)
    return pieces


@lru_cache(maxsize=256)
def _marking(alphabet: Alphabet) -> Alphabet:
    background = alphabet.cells[BACKGROUND]
    return Alphabet(_Marking, [_Marking(cell, background, False) for cell in alphabet.cells])
