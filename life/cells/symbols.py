"""The short way to write a cell with many states."""

from typing import Any, ClassVar, Self

from .abstract import AbstractCell


class SymbolCell(AbstractCell):
    """A cell that is one of its class's `symbols`. A subclass adds `evolve`.

    It equals its symbol, and is true if it lives: a rule may say `neighbors.cells.count("H")`.
    """

    symbols: ClassVar[str] = ""  # the background, the default live cell, and then any others
    dead: ClassVar[str] = ""  # those besides the background that don't count as alive
    colors: ClassVar[dict[str, str]] = {}  # such as "#ff8800", by symbol

    def __init__(self, symbol: str) -> None:
        super().__init__(self._lives(symbol))
        self._symbol = symbol

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        if not isinstance(cls.symbols, str) or not 2 <= len(set(cls.symbols)) == len(cls.symbols):
            raise ValueError(f"{cls.__name__}.symbols must be a string of 2 or more different ones")
        for symbol in (*cls.dead, *cls.colors):
            cls._lives(symbol)  # which refuses a symbol that the class lacks
        return tuple(map(cls, cls.symbols))

    def __str__(self) -> str:
        return self._symbol

    def display_color(self) -> str | None:
        return self.colors.get(self._symbol)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._symbol!r})"

    def __bool__(self) -> bool:
        return self._alive

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            raise TypeError("a cell is no number: neighbors.north is 0 or 1, unlike .cells.north")
        return self._symbol == other if isinstance(other, str) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._symbol)

    _equality: ClassVar[dict[str, Any]] = {"__eq__": __eq__, "__hash__": __hash__}

    def _with(self, **changes: Any) -> Self:
        if "alive" in changes:
            raise TypeError(f"the symbol says whether a {type(self).__name__} lives: change that")
        return super()._with(**changes, alive=self._lives(changes.get("symbol", self._symbol)))

    @classmethod
    def _lives(cls, symbol: str) -> bool:
        if not isinstance(symbol, str) or len(symbol) != 1 or symbol not in cls.symbols:
            raise ValueError(f"{cls.__name__} has only {cls.symbols!r}, not {symbol!r}")
        return symbol != cls.symbols[0] and symbol not in cls.dead
