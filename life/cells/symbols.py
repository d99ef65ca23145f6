"""The short way to write a cell with many states."""

from typing import ClassVar

from .abstract import AbstractCell


class SymbolCell(AbstractCell):
    """A cell that is nothing but one of its class's `symbols`. A subclass adds `evolve`."""

    symbols: ClassVar[str] = ""  # the background, the default live cell, and then any others
    dead: ClassVar[str] = ""  # those besides the background that don't count as alive
    colors: ClassVar[dict[str, str]] = {}  # such as "#ff8800", by symbol

    def __init__(self, symbol: str) -> None:
        if not isinstance(symbol, str) or len(symbol) != 1 or symbol not in self.symbols:
            raise ValueError(f"{type(self).__name__} has only {self.symbols!r}, not {symbol!r}")
        super().__init__(symbol not in self.symbols[0] + self.dead)
        self._symbol = symbol

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return tuple(map(cls, cls.symbols))

    def __str__(self) -> str:
        return self._symbol

    def display_color(self) -> str | None:
        return self.colors.get(self._symbol)
