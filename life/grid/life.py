"""The generic grid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from os import PathLike
from typing import Any, Generic, Self, TypeVar

from life.cells import AnyCell, Kind
from life.engine.board import Layout
from life.engine.choice import Edges, Engine
from life.engine.timeline import Progress, Timeline
from life.grid import arguments
from life.grid.generation import Generation

T = TypeVar("T", bound=AnyCell, covariant=True)
U = TypeVar("U", bound=AnyCell)


class Life(Generic[T]):
    """A board that starts with cells of kind `T`.

    `edges` is "dead", "wrap" (a torus) or "open" (an infinite plane).
    `engine` is "auto", "objects", "bits" or "native"; all give equal results.
    """

    _kind: Kind
    _timeline: Timeline

    def __init__(
        self,
        kind: type[T],
        *,
        rows: int,
        columns: int,
        live: Iterable[tuple[int, int]] = (),
        edges: Edges = "dead",
        engine: Engine = "auto",
    ) -> None:
        """A board of background, with the kind's default live cell at each (row, column)."""
        self._start(kind, arguments.from_squares(kind, rows, columns, live), edges, engine)

    @staticmethod
    def parse(
        kind: type[U], text: str, *, edges: Edges = "dead", engine: Engine = "auto"
    ) -> Life[U]:
        """A board from its printed symbols, a row on each line."""
        return started(kind, arguments.from_text(kind, text), edges, engine)

    @staticmethod
    def from_cells(
        rows: Iterable[Iterable[U]], *, edges: Edges = "dead", engine: Engine = "auto"
    ) -> Life[U]:
        """A board from cell values. Its kind is the first cell's."""
        return started(*arguments.from_cells(rows, edges == "open"), edges, engine)

    @staticmethod
    def load(
        source: str | PathLike[str],
        *,
        kind: Kind | None = None,
        rows: int | None = None,
        columns: int | None = None,
        edges: Edges | None = None,
        engine: Engine = "auto",
    ) -> Life[AnyCell]:
        """A board from a pattern's name or file, whose rule and bounds hold unless overridden."""
        from life.grid.loading import load

        return load(source, kind, rows, columns, edges, engine)

    def save(self, path: str | PathLike[str]) -> None:
        """Write this generation as the extension says, and warn of what the format can't hold."""
        from life.grid.saving import save

        save(self, path)

    def advance(self, n: int = 1) -> None:
        """Move on by `n` generations."""
        self._timeline.advance(arguments.at_least(0, n, "n"))

    def generations(
        self, n: int, *, every: int = 1, progress: Progress | None = None
    ) -> Iterator[Generation]:
        """This generation and every `every`th up to `n` later, made lazily from a copy.

        `progress` is called with the number of generations in each batch that is done.
        """
        n, every = arguments.at_least(0, n, "n"), arguments.at_least(1, every, "every")
        return through(self.copy(), n - n % every, every, progress)

    def snapshot(self) -> Generation:
        """The current generation."""
        return Generation(self._kind, self._timeline.number, self._timeline.board)

    def copy(self) -> Self:
        """An exact and independent copy."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _timeline=copy(self._timeline))
        return twin

    __copy__ = copy

    def __str__(self) -> str:
        return str(self.snapshot())

    def __repr__(self) -> str:
        return f"<Life[{self._kind.__name__}] at generation {self._timeline.number}>"

    def _start(self, kind: Any, layout: Layout, edges: Edges, engine: Engine) -> None:
        arguments.one_of(Edges, edges, "edges")
        arguments.one_of(Engine, engine, "engine")
        self._kind, self._timeline = kind, Timeline(layout, edges, engine)


def started(kind: Any, layout: Layout, edges: Edges, engine: Engine) -> Life[Any]:
    """A board from a layout that is already checked."""
    life: Life[Any] = object.__new__(Life)
    life._start(kind, layout, edges, engine)
    return life


def through(
    life: Life[AnyCell], n: int, every: int, progress: Progress | None
) -> Iterator[Generation]:
    """Advance by `n`, yielding the first generation, every `every`th, and the last."""
    life._timeline.expect(n, every)
    yield life.snapshot()
    for done in range(0, n, every):
        life._timeline.advance(min(every, n - done), progress)
        yield life.snapshot()
