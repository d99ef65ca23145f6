"""The grid as users see it."""

from life.grid.generation import Generation
from life.grid.life import Life

__all__ = ["Generation", "Life"]
