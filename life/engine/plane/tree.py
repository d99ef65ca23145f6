"""The board that HashLife steps."""

from __future__ import annotations

from time import thread_time
from typing import Any

from life.engine.automaton import Automaton
from life.engine.board import Board
from life.engine.plane.bits import BitsArena
from life.engine.plane.universe import ArenaMaker, Cells, Universe
from life.space.box import Box
from life.space.region import Region

FIRST_JUMP = 8


class TreeBoard(Board):
    """The open plane as a quadtree. Each stride is as long as all those before it together."""

    edges = "open"

    def __init__(self, universe: Universe, cells: Cells) -> None:
        self.alphabet, self.native = universe.automaton.alphabet, universe.native
        self._universe, self._cells = universe, cells
        self.stride = FIRST_JUMP
        self.age = 0  # the generations that it has been a tree
        self.seconds = 0.0  # that they took

    @staticmethod
    def of(automaton: Automaton, region: Region, make_arena: ArenaMaker = BitsArena) -> TreeBoard:
        """A board in a universe of its own. The region becomes a tree only when it is stepped."""
        return TreeBoard(Universe(automaton, make_arena), Cells(region.cropped()))

    def after(self, steps: int) -> TreeBoard:
        began = thread_time()
        board = TreeBoard(self._universe, self._universe.after(self._cells, steps))
        board.age, board.seconds = self.age + steps, self.seconds + thread_time() - began
        doubled = max(self.stride, min(board.age, 2 * steps))
        board.stride = min(doubled, self._universe.longest_jump)
        return board

    def population(self) -> int:
        return self._universe.population(self._cells)

    def region(self) -> Region:
        return self._universe.region(self._cells)

    def bounds(self) -> Box:
        return self._universe.bounds(self._cells)

    def fingerprint(self) -> object:
        return self._universe.fingerprint(self._cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return TreeBoard.of, (self._universe.automaton, self.region())
