"""Cases in, transcript out."""

from collections.abc import Iterator, Sequence
from itertools import chain

from life.cells import AnyCell
from life.engine import choice
from life.engine.automaton import tabulate
from life.engine.timeline import Progress
from life.formats.cases import Case
from life.formats.transcript import banner
from life.grid import Life


def solve(
    cases: Sequence[Case], engine: choice.Engine = "auto", progress: Progress | None = None
) -> Iterator[bytes]:
    """The transcript, piece by piece. `progress` is told of work done, in cell updates."""
    if engine == "auto" and _worth_compiling(cases):
        engine = "native"

    def pieces(number: int, progress: Progress | None) -> Iterator[bytes]:
        case = cases[number]
        life, cells = start(case, engine), case.rows * case.columns
        report = progress and (lambda steps: progress(steps * cells))
        yield b"\n" * bool(number) + banner(case.kind.__name__, case.rows, case.columns)
        for generation in life.generations(case.generations, every=case.frequency, progress=report):
            yield b"\n"
            yield bytes(generation)

    if engine == "native" and _worth_threads(cases):
        from life.threads import in_order

        return in_order(pieces, len(cases), progress)
    return chain.from_iterable(pieces(number, progress) for number in range(len(cases)))


def start(case: Case, engine: choice.Engine = "auto") -> Life[AnyCell]:
    """A case's board at generation 0."""
    if case.grid:
        return Life.parse(case.kind, case.grid, engine=engine)
    return Life(case.kind, rows=case.rows, columns=case.columns, live=case.live(), engine=engine)


def work(cases: Sequence[Case]) -> int:
    """The cell updates that `progress` adds up to."""
    return sum(c.rows * c.columns * (c.generations - c.generations % c.frequency) for c in cases)


def _worth_compiling(cases: Sequence[Case]) -> bool:
    seconds = 0.0
    for case in cases:
        steps = min(case.generations, choice.HORIZON)
        seconds += choice.seconds_on_bits(case.rows * case.columns, steps, steps // case.frequency)
    kinds = {case.kind for case in cases}
    return choice.repays_loading(seconds) and all(tabulate(tuple(k.alphabet())) for k in kinds)


def _worth_threads(cases: Sequence[Case]) -> bool:
    """Machine code runs in parallel, but the Python between two frames does not.

    Large boards have their own threads, and several at once would multiply the memory.
    """
    frames = sum(1 + case.generations // case.frequency for case in cases)
    small = all(case.rows * case.columns <= 4_000_000 for case in cases)
    return len(cases) > 1 and small and work(cases) > 2_000_000 * frames
