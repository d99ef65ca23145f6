"""Shrinking a failing input to one small case that still shows the same fault."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from time import monotonic

from life.course import Case
from life.kinds import BACKGROUND, alphabet_of

from ..recipes import generate, no_harder_than
from .executable import Executable, Trial

TIMEOUT = 60  # seconds after which the search stops, however few runs it has had
SMALL = 5, 6  # a side and a number of live cells that anyone can follow by hand
TINY = 40  # cases in one run
SUSPECTS = 8  # of a run's wrong cases, how many are tried alone


class Reducer:
    """`best` is the smallest trial so far that `shows` the fault, if there is one."""

    def __init__(self, program: Executable, runs: int, shows: Callable[[Trial], bool]) -> None:
        self.best: Trial | None = None
        self._program, self._runs, self._shows = program, runs, shows
        self._deadline = monotonic() + TIMEOUT

    def reduce(self, failure: Trial, others: Sequence[Trial] = ()) -> None:
        """Start from a failure or, if that doesn't show the fault well, from other trials."""
        reserve = self._runs // 2  # for a fault that no case shows alone, and that must be cut down
        self.best = failure if self._shows(failure) else None
        self._try_alone(failure)
        # Life is chaotic, so cutting is slow and can get stuck. One run tries many tiny cases.
        kinds = list(dict.fromkeys(case.kind for case in _suspects(failure)))
        for seed in range(10) if kinds else ():
            if self._is_small() or self._is_spent(reserve):
                break
            tiny = generate(kinds, TINY, seed, failure.cases[0].is_grid, "tiny")
            self._runs -= 1
            self._try_alone(self._program.run(no_harder_than(failure.cases, tiny)))
        for trial in others:
            if not self.best:
                self._try_alone(trial)
        if self.best:
            self._shrink(self.best.cases)

    def _shrink(self, cases: list[Case]) -> None:
        """Try ever smaller inputs, for as long as one still fails."""
        tried = set()
        candidates = _smaller(cases)
        while not self._is_spent() and (candidate := next(candidates, None)):
            if (key := repr(candidate)) not in tried:
                tried.add(key)
                if self._fails(candidate):
                    candidates = _smaller(candidate)

    def _try_alone(self, trial: Trial) -> None:
        for case in _suspects(trial)[:SUSPECTS]:
            best = self.best.cases if self.best else []
            is_larger = len(best) == 1 and _size(case) > _size(best[0])
            if self._is_spent() or is_larger or self._fails([case]):
                return

    def _fails(self, cases: list[Case]) -> bool:
        self._runs -= 1
        trial = self._program.run(cases)
        if shows := self._shows(trial):
            self.best = trial
        return shows

    def _is_spent(self, reserve: int = 0) -> bool:
        return self._runs <= reserve or monotonic() > self._deadline

    def _is_small(self) -> bool:
        if not self.best or len(self.best.cases) > 1:
            return False
        side, cells = _size(self.best.cases[0])
        return side <= SMALL[0] and cells <= SMALL[1]


def _suspects(trial: Trial) -> list[Case]:
    """The wrong cases, small ones first: each up to its first wrong grid, then whole."""
    cases = []
    for each in sorted(trial.diagnosis.wrong, key=lambda each: _size(each.case)):
        cases += [each.case._replace(generations=each.first_wrong or 1), each.case]
    return cases


def _size(case: Case) -> tuple[int, int]:
    """The longer side, and the number of cells listed or drawn."""
    blank = alphabet_of(case.kind).symbols[BACKGROUND]
    drawn = len(case.grid) - case.grid.count(blank) - case.grid.count("\n")
    return max(case.rows, case.columns), drawn + len(case.pairs) // 2


def _smaller(cases: list[Case]) -> Iterator[list[Case]]:
    if len(cases) > 1:
        yield from ([case] for case in sorted(cases, key=_size))
        yield from (cases[:start] + cases[stop:] for start, stop in _cuts(len(cases)))
    for n, case in enumerate(cases):
        for simpler in chain(_shorter(case), _narrower(case), _emptier(case)):
            yield [*cases[:n], simpler, *cases[n + 1 :]]


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """Ranges to take out of a sequence: halves, then quarters, down to single items."""
    width = length // 2
    while width:
        yield from ((max(0, stop - width), stop) for stop in range(length, 0, -width))
        width //= 2


def _shorter(case: Case) -> Iterator[Case]:
    count = case.generations
    fewer = {1, count // 2, count * 3 // 4, count - 1}
    yield from (case._replace(generations=n) for n in sorted(fewer) if 1 <= n < count)
    if case.frequency > 1 and count * case.squares() <= 10**6:  # else too much is printed
        yield case._replace(frequency=1)


def _narrower(case: Case) -> Iterator[Case]:
    """Versions of a case without some of its rows or columns, the larger cuts first."""
    cuts = [(cut, False) for cut in _cuts(case.rows)] + [(cut, True) for cut in _cuts(case.columns)]
    for (start, stop), across in sorted(cuts, key=lambda item: item[0][0] - item[0][1]):
        if across:
            smaller = _turned(_without_rows(_turned(case), start, stop))
        else:
            smaller = _without_rows(case, start, stop)
        if smaller.pairs or not case.pairs:  # the course's programs may count on a live cell
            yield smaller


def _without_rows(case: Case, start: int, stop: int) -> Case:
    lines, gone = case.grid.splitlines(), stop - start
    kept = [(y if y < start else y - gone, x) for y, x in case.live() if not start <= y < stop]
    grid = "\n".join(lines[:start] + lines[stop:])
    return case._replace(rows=case.rows - gone, grid=grid, pairs=list(chain(*kept)))


def _turned(case: Case) -> Case:
    grid = "\n".join(map("".join, zip(*case.grid.splitlines(), strict=True)))
    pairs = [n for y, x in case.live() for n in (x, y)]
    return case._replace(rows=case.columns, columns=case.rows, grid=grid, pairs=pairs)


def _emptier(case: Case) -> Iterator[Case]:
    for start, stop in _cuts(len(case.pairs) // 2):
        yield case._replace(pairs=[*case.pairs[: 2 * start], *case.pairs[2 * stop :]])
    blank = alphabet_of(case.kind).symbols[BACKGROUND]
    drawn = [at for at, symbol in enumerate(case.grid) if symbol not in (blank, "\n")]
    for start, stop in _cuts(len(drawn)):
        gone = set(drawn[start:stop])
        yield case._replace(
            grid="".join(blank if at in gone else s for at, s in enumerate(case.grid))
        )
