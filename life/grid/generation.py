"""A snapshot of a board."""

from typing import Any

from life.cells import Kind
from life.engine.board import Board
from life.formats.transcript import heading


class Generation:
    """One generation of a `Life`, opaque and immutable. What it shows is made on demand."""

    __slots__ = ("_board", "_kind", "_number")

    def __init__(self, kind: Kind, number: int, board: Board) -> None:
        self._kind, self._number, self._board = kind, number, board

    @property
    def number(self) -> int:
        """The generations since the start."""
        return self._number

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._board.population()

    @property
    def rows(self) -> tuple[str, ...]:
        """The printed rows: the whole board, or on the open plane the bounding box."""
        return tuple(self._board.text().decode().splitlines())

    @property
    def position(self) -> tuple[int, int]:
        """The row and column where `rows` starts, which moves only on the open plane."""
        return self._board.layout()[2:]

    def __bytes__(self) -> bytes:
        return heading(self._number, self.population) + self._board.text()

    def __str__(self) -> str:
        return bytes(self).decode()[:-1]

    def __repr__(self) -> str:
        return f"<Generation {self._number}, population {self.population}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Generation) or self._number != other._number:
            return False
        return self._board.layout().holds_same_cells(other._board.layout())

    def __hash__(self) -> int:
        return hash((self._number, self.population))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        from life.grid.views import array

        return array(self._board.layout(), dtype, copy)

    def _repr_png_(self) -> bytes:
        from life.formats.pictures import png
        from life.grid.views import picture

        return png(picture(self))
