"""The generic grid, and a snapshot of it: the two classes that users hold."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import IO, TYPE_CHECKING, Any, Generic, Self, TypeVar

from life.cells import AnyCell, Kind
from life.conversions import pattern_at, pattern_of, timeline_of
from life.engine import Board, Engine, Timeline
from life.patterns import Pattern
from life.patterns.values import from_squares, from_text
from life.plumbing.sharing import Progress, copy_with, ignore
from life.plumbing.text import at_least
from life.space import Edges, Square

if TYPE_CHECKING:
    from life.analysis.finding import Analysis
    from life.export.animation import Animation
    from life.export.player import Player

PatternName = str | os.PathLike[str] | IO[Any]  # a pattern's name, its path, or an open file
T = TypeVar("T", bound=AnyCell, covariant=True)
U = TypeVar("U", bound=AnyCell)
MOST_SHOWN = 100_000  # squares that a notebook is given as text


class Life(Generic[T]):
    """A board that starts with cells of kind `T`.

    `edges` is "dead", "wrap" (a torus) or "open" (an infinite plane).
    `engine` is "auto", "objects", "bits" or "native"; all give equal results.
    """

    # A change is made on a copy of the timeline, which then takes its place. So Ctrl-C never
    # leaves it half made.
    _timeline: Timeline

    def __init__(
        self,
        kind: type[T],
        *,
        rows: int | None = None,
        columns: int | None = None,
        live: Iterable[Square] = (),
        edges: Edges = "dead",
        engine: Engine = "auto",
    ) -> None:
        """A board of background, with the kind's default live cell at each (row, column).

        The open plane needs no size.
        """
        self._start(from_squares(kind, rows, columns, live, edges), engine)

    @staticmethod
    def parse(
        kind: type[U], text: str, *, edges: Edges = "dead", engine: Engine = "auto"
    ) -> Life[U]:
        """A board from its printed symbols, a row on each line."""
        return Life._of(from_text(kind, text, edges), engine)

    @staticmethod
    def from_cells(
        rows: Iterable[Iterable[U]], *, edges: Edges = "dead", engine: Engine = "auto"
    ) -> Life[U]:
        """A board from cell values. Its kind is the first cell's."""
        from life.patterns.arrays import from_cells

        return Life._of(from_cells(rows, edges), engine)

    @staticmethod
    def from_array(
        kind: type[U], array: Any, *, edges: Edges = "dead", engine: Engine = "auto"
    ) -> Life[U]:
        """A board from a 2-D array or nested lists, where 0 is background and 1 is a live cell."""
        from life.patterns.arrays import from_array

        return Life._of(from_array(kind, array, edges), engine)

    @staticmethod
    def random(
        kind: type[U],
        *,
        rows: int,
        columns: int,
        density: float = 0.3,
        seed: int | None = None,
        edges: Edges = "wrap",
        engine: Engine = "auto",
    ) -> Life[U]:
        """A board on which each cell lives by chance, the same for the same seed."""
        from life.patterns.soup import soup

        return Life._of(soup(kind, rows, columns, density, seed)._replace(edges=edges), engine)

    @staticmethod
    def load(
        source: PatternName,
        *,
        kind: Kind | None = None,
        rows: int | None = None,
        columns: int | None = None,
        edges: Edges | None = None,
        engine: Engine = "auto",
        rules: str | os.PathLike[str] | None = None,
    ) -> Life[AnyCell]:
        """A board from a pattern's name or file, whose rule and bounds hold unless overridden.

        `rules` is one more folder in which to seek the rule file that it names.
        """
        from life.patterns.library import found
        from life.patterns.placing import on_board

        return Life._of(on_board(found(source, kind, rules), rows, columns, edges), engine)

    @staticmethod
    def from_rle(text: str, *, kind: Kind | None = None, engine: Engine = "auto") -> Life[AnyCell]:
        """A board from RLE text, as `load` would read it from a file."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a string, not {type(text).__name__}")
        return Life.load(StringIO(text), kind=kind, engine=engine)

    def to_rle(self, *, lossy: bool = False) -> str:
        """The text that `save` would write to an RLE file."""
        from life.patterns.formats import write_pattern

        content, _ = write_pattern(self._pattern(), "rle", lossy)
        return content.decode(errors="replace")

    def save(self, path: str | os.PathLike[str], *, lossy: bool = False) -> None:
        """Write this generation as the extension says.

        A format from which the run could not be resumed is refused, unless `lossy` is true.
        """
        from life.export.saving import format_of, save

        name = os.fspath(path)
        save(self._pattern(), name, format_of(name), lossy)

    def place(
        self,
        pattern: Life[Any] | PatternName,
        row: int,
        column: int,
        *,
        turn: int = 0,
        flip: bool = False,
    ) -> None:
        """Put another pattern's cells on this board, with their top left at a row and column.

        They are first mirrored left to right if `flip`, and turned clockwise by `turn` degrees.
        """
        from life.patterns.library import found
        from life.patterns.placing import with_piece

        if isinstance(pattern, Life):
            piece = pattern._pattern()  # noqa: SLF001 (same class)
        else:
            piece = found(pattern, self._timeline.board.alphabet.kind)
        self._start(with_piece(self._pattern(), piece, row, column, turn, flip), self._engine)

    def advance(self, n: int = 1) -> None:
        """Move on by `n` generations."""
        n = at_least(0, n, "n")
        timeline = self._current()
        while n:
            n -= timeline.step(n)
            self._timeline = timeline
            timeline = timeline.copy() if n else timeline

    def generations(
        self, n: int, *, every: int = 1, progress: Progress | None = None
    ) -> Iterator[Generation]:
        """This generation and every `every`th up to `n` later, made lazily from a copy.

        `progress` is called with the number of generations in each batch that is done.
        """
        n, every = at_least(0, n, "n"), at_least(1, every, "every")
        return _generations(self._timeline.copy(), n - n % every, every, progress)

    def animate(
        self,
        n: int,
        *,
        every: int | None = None,
        fps: float | None = None,
        scale: int | None = None,
        view: str | None = None,
    ) -> Animation:
        """A GIF of this generation and the next `n`. It plays in a notebook, and has `save`."""
        from life.export.animation import Film
        from life.pictures.framing import Framing

        film = Film(at_least(0, n, "n"), every, fps, Framing(scale, view))
        return film.animation(self._current())

    def player(self, n: int, *, every: int | None = None, view: str | None = None) -> Player:
        """A web page that plays this generation and the next `n`, also in a notebook."""
        from life.export.player import recorded
        from life.pictures.framing import Framing

        n, framing = at_least(0, n, "n"), Framing(view=view)
        return recorded(self._current(), self._credits, n, every, framing, ignore)[0]

    def analyze(self, generations: int | None = None) -> Analysis:
        """What this board becomes within so many more generations. The board stays as it is."""
        from life.analysis.search import analyze

        limit = None if generations is None else at_least(0, generations, "generations")
        return analyze(self._current(), limit)

    def snapshot(self) -> Generation:
        """The current generation."""
        return Generation(self._timeline.number, self._timeline.board)

    def to_array(self) -> Any:
        """The current generation's `to_array()`."""
        return self.snapshot().to_array()

    def copy(self) -> Self:
        """An exact and independent copy."""
        return copy_with(self, _timeline=self._timeline.copy())

    __copy__ = copy

    def __str__(self) -> str:
        return str(self.snapshot())

    def __repr__(self) -> str:
        kind = self._timeline.board.alphabet.kind
        return f"<Life[{kind.__name__}] at generation {self._timeline.number}>"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return self.snapshot().__array__(dtype, copy)

    # Properties, since IPython would call plain methods also on the type `Life[T]`, with no board.
    _repr_png_ = property(lambda self: self.snapshot()._repr_png_)
    _repr_mimebundle_ = property(lambda self: self.snapshot()._repr_mimebundle_)

    def _start(self, pattern: Pattern, engine: Engine) -> None:
        self._timeline, self._engine = timeline_of(pattern, engine), engine
        self._credits = pattern.credits

    def _current(self) -> Timeline:
        """A copy of the run, under the rule as it is now."""
        timeline = self._timeline.copy()
        timeline.refresh()
        return timeline

    def _pattern(self) -> Pattern:
        return pattern_at(self._timeline, self._credits)

    @classmethod
    def _of(cls, pattern: Pattern, engine: Engine) -> Life[Any]:
        life: Life[Any] = cls.__new__(cls)
        life._start(pattern, engine)
        return life


class Generation:
    """One generation of a `Life`, opaque and immutable. What it shows is made on demand."""

    __slots__ = ("_board", "_number")

    def __init__(self, number: int, board: Board) -> None:
        self._number, self._board = number, board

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
        return tuple(self._spellable().text().decode().splitlines())

    @property
    def position(self) -> Square:
        """The row and column where `rows` starts, which moves only on the open plane."""
        return self._board.bounds().top_left

    def to_array(self) -> Any:
        """A new NumPy array of each cell's place in its kind's alphabet, as `from_array` takes."""
        from life.patterns.arrays import numbered

        return numbered(pattern_of(self._spellable()))

    def __bytes__(self) -> bytes:
        return heading(self._number, self.population).encode() + self._spellable().text()

    def __str__(self) -> str:
        return bytes(self).decode().removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Generation {self._number}, population {self.population}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Generation):
            return False
        return self._number == other._number and self._board.has_the_cells_of(other._board)

    def __hash__(self) -> int:
        return hash((self._number, self.population))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        from life.patterns.arrays import living

        return living(pattern_of(self._spellable()), dtype, copy)

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows."""
        from life.export.saving import can_draw, picture
        from life.pictures.framing import Framing

        return picture(pattern_of(self._board), Framing())[0] if can_draw() else None

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """What it shows without Pillow. For a board that is too large, that is the `repr`."""
        from life.export.saving import can_draw

        is_text = not can_draw() and self._board.bounds().area <= MOST_SHOWN
        return {"text/plain": str(self)} if is_text else {}

    def _spellable(self) -> Board:
        if self._board.edges == "open":
            from life.space.raster import check_spellable

            check_spellable(self._board.bounds(), self._number, self.population)
        return self._board


def _generations(run: Timeline, n: int, every: int, told: Progress | None) -> Iterator[Generation]:
    """The caller's code may change the rule, in its loop or when it is told of progress."""

    def progress(batch: int) -> None:
        if told:
            told(batch)
            run.refresh()

    for number, board in run.frames(n, every, progress):
        yield Generation(number, board)
        run.refresh()


def heading(number: int, population: int | str) -> str:
    """The line above a generation's rows."""
    return f"Generation = {number}, Population = {population}.\n"
