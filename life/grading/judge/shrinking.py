"""Making a failing input smaller, for as long as it keeps failing in the same way."""

from collections.abc import Callable, Iterator
from itertools import chain

from life.course.case import Case
from life.kinds.alphabet import BACKGROUND, alphabet_of

Cases = list[Case]


def shrink(cases: Cases, fails: Callable[[Cases], bool], spent: Callable[[], bool]) -> None:
    """Offer `fails` ever smaller inputs, until none fails or the budget is `spent`."""
    tried = set()
    candidates = _smaller(cases)
    while not spent() and (candidate := next(candidates, None)):
        if (key := repr(candidate)) not in tried:
            tried.add(key)
            if fails(candidate):
                candidates = _smaller(candidate)


def size(case: Case) -> tuple[int, int]:
    """The longer side, and the number of cells listed or drawn."""
    blank = alphabet_of(case.kind).symbols[BACKGROUND]
    drawn = len(case.grid) - case.grid.count(blank) - case.grid.count("\n")
    return max(case.rows, case.columns), drawn + len(case.pairs) // 2


def _smaller(cases: Cases) -> Iterator[Cases]:
    if len(cases) > 1:
        yield from ([case] for case in sorted(cases, key=size))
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
    if case.frequency > 1 and count * case.rows * case.columns <= 10**6:
        yield case._replace(frequency=1)


def _narrower(case: Case) -> Iterator[Case]:
    """Without some rows or columns, the larger cuts first."""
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
