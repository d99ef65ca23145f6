"""What a program prints as the population, when that isn't its number of live cells.

Each edit gives the figures for a case's frames, from the grids that were printed.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain
from operator import sub

from ..findings import Cause, Claim, Evidence, is_often, population_of, replayed
from .program import AGES, Program, guess, known
from .search import FEWEST

MOST_GENERATIONS = 3000  # whose populations are worked out one by one


def countable(each: Evidence) -> Evidence:
    """The evidence, with only the frames whose population and live cells can both be read."""
    frames = [
        f for f in each.frames if None not in (f.population, population_of(f.rows, each.case))
    ]
    return replace(each, frames=frames)


def miscounts(program: Program, case: Evidence) -> Iterator[tuple[int, int]]:
    """For each frame, 1 if a program misses its population, and the work taken, which is 0."""
    for frame, figure in zip(case.frames, program.populations(case), strict=False):
        yield frame.population != figure, 0


def tendency(evidence: Iterable[Evidence]) -> list[Cause]:
    """What can be said of wrong populations that no edit gives."""
    errors = [list(map(sub, [f.population for f in each.frames], each.live)) for each in evidence]
    every = list(chain(*errors))
    high, low = sum(error > 0 for error in every), sum(error < 0 for error in every)
    if high + low < FEWEST:
        return []
    if all(len(set(case)) < 2 for case in errors) and high + low >= FEWEST * sum(map(any, errors)):
        return [Cause(Claim.WHERE, "in the populations, by the same amount throughout a case")]
    if not is_often(max(high, low), len(every)) or max(high, low) < 2 * min(high, low):
        return []
    text = f"the population is too {'high' if high >= low else 'low'}"
    return [Cause(Claim.OFTEN, text, f"{max(high, low):,} of {len(every):,} times")]


def _with_repeats(case: Evidence) -> list[int]:
    pairs = case.case.live()
    repeats = len(pairs) - len(set(pairs))
    return [live + repeats for live in case.live]


def _counting(symbols: str, case: Evidence) -> Iterator[int]:
    return (sum(map("".join(frame.rows).count, symbols)) for frame in case.frames)


def _in_rows(rows: slice, case: Evidence) -> Iterator[int]:
    texts = ("".join(frame.rows[rows]) for frame in case.frames)
    return (len(text) - text.count(".") - text.count("-") for text in texts)


def _over_generations(change: Callable[[list[int]], Iterable[int]], case: Evidence) -> list[int]:
    """Apply a change to the right populations of all generations, and pick the printed ones."""
    numbers = [min(frame.generation, MOST_GENERATIONS) for frame in case.frames]
    right = replayed(case.case, range(max(numbers, default=0) + 1))
    figures = list(change([frame.population or 0 for frame in right]))
    return [figures[number] for number in numbers]


_FORMULAS = {
    "is always 0": lambda case: [0] * len(case.live),
    "stays that of generation 0": lambda case: case.live[:1] * len(case.live),
    "is 0 in generation 0, and right after that": lambda case: [0, *case.live[1:]],
    "is the sum over the frames printed so far": lambda case: accumulate(case.live),
    "is that of the frame printed before": lambda case: case.live[:1] + case.live[:-1],
    "is that of the generation before": partial(_over_generations, lambda each: each[:1] + each),
    "is the sum over all generations so far": partial(_over_generations, accumulate),
    "is the number of dead cells": partial(_counting, ".-"),
    "leaves out the Conway cells": partial(_counting, AGES),
    "leaves out the Fredkin cells": partial(_counting, "*"),
    "includes the dead Conway cells": partial(_counting, AGES + "*."),
    "leaves out the first row": partial(_in_rows, slice(1, None)),
    "leaves out the last row": partial(_in_rows, slice(-1)),
}
_REPEATS = "a repeated pair is counted twice"

MISCOUNTS = [
    known(_REPEATS, populations=_with_repeats),
    known(_REPEATS, populations=lambda case: _with_repeats(case)[:1] + case.live[1:]),
    *(guess(f"the population {text}", populations=each) for text, each in _FORMULAS.items()),
]
