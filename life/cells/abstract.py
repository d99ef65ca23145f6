"""What every cell is."""

from __future__ import annotations

from abc import ABC, abstractmethod

from .immutable import Immutable
from .neighbors import Neighbors


class AbstractCell(Immutable, ABC):
    """A cell never changes. It makes its successor, usually as `self._with(alive=...)`."""

    def __init__(self, alive: bool = False) -> None:
        if alive not in (False, True):
            raise TypeError(f"alive must be True or False, not {alive!r}")
        self._alive = bool(alive)

    @classmethod
    @abstractmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        """The cells that text can name: the background, the default live cell, then any others."""

    @abstractmethod
    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        """This cell's successor."""

    @abstractmethod
    def __str__(self) -> str:
        """This cell's symbol, one character."""

    def mutate(self, successor: AbstractCell) -> AbstractCell:
        """What this cell becomes in place of `successor`, where it may change its kind."""
        return successor

    def tally(self, count: int) -> int:
        """Add this cell to a count of the living."""
        return count + self._alive

    def display_color(self) -> str | None:
        """A color such as "#ff8800" for pictures and the viewer, or None to have one chosen."""
        return None

    def _unwrapped(self) -> AbstractCell:
        """The cell that its neighbors see here."""
        return self
