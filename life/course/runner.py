"""Cases in, transcript out."""

from collections.abc import Iterable, Iterator
from itertools import chain

from life.cells import AnyCell
from life.engine.choice import Engine, compile_for, work_ahead
from life.grid import Life
from life.kinds import alphabet_of
from life.plumbing import Progress, unwatched

from .case import Case, banner

SMALL = 4_000_000  # squares
BUSY = 2_000_000  # cell updates for each printed frame


class Runner:
    """Runs each case on a `Life` of its kind, and prints what the case asks for."""

    def __init__(self, cases: Iterable[Case], engine: Engine = "auto") -> None:
        """Takes in all the cases. A long job may start the compiler while they are being read."""
        self._cases: list[Case] = []
        self._engine, self._compiles = engine, False
        starts, work = set(), 0.0
        for case in cases:
            self._cases.append(case)
            alphabet = alphabet_of(case.kind)
            used = tuple([n for n, symbol in enumerate(alphabet.symbols) if symbol in case.grid])
            starts.add((alphabet, used))
            work += work_ahead(case.rows * case.columns, case.steps(), case.frames())
            # All the cases of a coordinate file are of one kind, so there is no need to wait.
            if not case.is_grid and not self._compiles:
                self._compiles = compile_for(starts, work, engine)
        self._compiles = compile_for(starts, work, engine)

    def work(self) -> int:
        """The cell updates that progress adds up to."""
        return sum(case.rows * case.columns * case.steps() for case in self._cases)

    def transcript(self, progress: Progress = unwatched) -> Iterator[bytes]:
        """The output, piece by piece. `progress` is told of work done, in cell updates."""
        if self._worth_threads():
            from life.plumbing.pool import in_order

            return in_order(self._pieces, len(self._cases), progress)
        return chain.from_iterable(self._pieces(n, progress) for n in range(len(self._cases)))

    def _pieces(self, index: int, progress: Progress) -> Iterator[bytes]:
        case = self._cases[index]

        def report(steps: int) -> None:
            progress(steps * case.rows * case.columns)

        life = life_of(case, self._engine)
        if index:
            yield b"\n"
        yield banner(case.kind.__name__, case.rows, case.columns)
        for generation in life.generations(case.generations, every=case.frequency, progress=report):
            yield b"\n"
            yield bytes(generation)

    def _worth_threads(self) -> bool:
        """Machine code runs in parallel, but the Python between two frames does not.

        Large boards have their own threads, and several at once would multiply the memory.
        """
        if not self._compiles or len(self._cases) < 2:
            return False
        small = all(case.rows * case.columns <= SMALL for case in self._cases)
        return small and self.work() > BUSY * sum(case.frames() for case in self._cases)


def life_of(case: Case, engine: Engine = "auto") -> Life[AnyCell]:
    """A case's board at generation 0."""
    if case.is_grid:
        return Life.parse(case.kind, case.grid, engine=engine)
    return Life(case.kind, rows=case.rows, columns=case.columns, live=case.live(), engine=engine)
