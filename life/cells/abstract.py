"""What every cell is, and what it is told about its surroundings."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, NamedTuple, Self


class Neighbors(NamedTuple):
    """How many cells live beside a cell's edges, and at its corners."""

    orthogonal: int
    diagonal: int

    @property
    def total(self) -> int:
        """The live cells among all eight."""
        return self.orthogonal + self.diagonal


NEIGHBORHOODS = tuple(Neighbors(sides, corners) for sides in range(5) for corners in range(5))


class AbstractCell(ABC):
    """An immutable cell, equal to those of the same class with the same attributes."""

    def __new__(cls, *_arguments: object, **_keywords: object) -> Self:
        # A dataclass brings its own equality, which leaves out the attributes it inherits.
        for name in ("__eq__", "__hash__"):
            if getattr(cls, name) is not getattr(AbstractCell, name):
                setattr(cls, name, getattr(AbstractCell, name))
        return super().__new__(cls)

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
        """This cell's successor, which depends on the cell and its neighbors alone."""

    @abstractmethod
    def __str__(self) -> str:
        """This cell's symbol, one character."""

    def mutate(self, successor: AbstractCell) -> AbstractCell:
        """What this cell becomes in place of `successor`, where it may change its kind."""
        return successor

    def tally(self, count: int) -> int:
        """Add this cell to a count of the living."""
        return count + self._alive

    def _with(self, **changes: object) -> Self:
        """A copy with some attributes changed: `alive=True` sets `_alive`."""
        fields = self.__fields()
        for name, value in changes.items():
            field = name if name in fields else f"_{name}"
            if field not in fields:
                raise TypeError(f"{type(self).__name__} has no attribute {field}")
            fields[field] = bool(value) if field == "_alive" else value
        copy = object.__new__(type(self))
        for field, value in fields.items():
            object.__setattr__(copy, field, value)
        return copy

    def __fields(self) -> dict[str, object]:
        state: Any = object.__getstate__(self)  # a pair when a subclass has __slots__
        fields = {**(state[0] or {}), **state[1]} if isinstance(state, tuple) else state or {}
        return {
            name: value
            for name, value in fields.items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    def __key(self) -> frozenset[object]:
        # 1 == True, yet they print differently, so a value's type counts too.
        return frozenset((name, type(value), value) for name, value in self.__fields().items())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__key() == other.__key()

    def __hash__(self) -> int:
        return hash(self.__key())

    def __setattr__(self, name: str, value: object) -> None:
        if name in self.__fields():
            raise AttributeError(f"cells are immutable: return self._with(...) to change {name}")
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"cells are immutable: {name} cannot be deleted")

    def __repr__(self) -> str:
        fields = (f"{name.lstrip('_')}={value!r}" for name, value in self.__fields().items())
        return f"{type(self).__name__}({', '.join(fields)})"
