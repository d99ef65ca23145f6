"""Cases in, transcript out."""

from collections.abc import Iterable, Iterator

from life.cells import AnyCell
from life.engine import Engine
from life.grid import Life
from life.plumbing import Progress, ignore

from .case import Case, banner


class Runner:
    """Runs each case on a `Life` of its kind, and prints what the case asks for."""

    def __init__(self, cases: Iterable[Case], engine: Engine = "auto") -> None:
        self._cases, self._engine = list(cases), engine

    def transcript(self, progress: Progress = ignore) -> Iterator[bytes]:
        """The output, piece by piece. `progress` is told of work done, in cell updates."""
        for number, case in enumerate(self._cases):
            if number:
                yield b"\n"
            yield from self._pieces(case, progress)

    def _pieces(self, case: Case, progress: Progress) -> Iterator[bytes]:
        def report(steps: int) -> None:
            progress(steps * case.squares())

        life = life_of(case, self._engine)
        yield banner(case.kind.__name__, case.rows, case.columns)
        for generation in life.generations(case.generations, every=case.frequency, progress=report):
            yield b"\n"
            yield bytes(generation)


def life_of(case: Case, engine: Engine = "auto") -> Life[AnyCell]:
    """A case's board at generation 0."""
    if case.is_grid:
        return Life.parse(case.kind, case.grid, engine=engine)
    return Life(case.kind, rows=case.rows, columns=case.columns, live=case.live(), engine=engine)
