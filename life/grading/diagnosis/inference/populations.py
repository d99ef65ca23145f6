"""What a program prints as the population, when that isn't its number of live cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, compress
from typing import NamedTuple

from life.grading.diagnosis.comparing import population_of
from life.grading.diagnosis.evidence import Evidence
from life.grading.diagnosis.findings import Cause, Claim
from life.grading.diagnosis.inference.differences import times_of
from life.grading.diagnosis.mistakes.counting import AGES, LIVE
from life.grading.diagnosis.mistakes.known import ONLY_POPULATIONS, REPEATS_COUNTED
from life.grading.diagnosis.mistakes.places import BANDS, SQUARES, Place, mask_of
from life.grading.diagnosis.replay import replayed, start_of

FEWEST = 2  # wrong populations; some formula would fit a single one by chance
SUMMED = 3000  # generations over which a running total is tried


class Census(NamedTuple):
    """The frames of a case whose live cells can be counted."""

    evidence: Evidence
    generations: list[int]
    grids: list[str]
    live: list[int]
    printed: list[int]


Formula = Callable[[Census], Iterable[int | None]]  # gives what would be printed for each frame


def miscounted(evidence: Sequence[Evidence]) -> list[Cause]:
    """Why the populations don't fit their grids, or nothing if they do."""
    censuses = sorted(map(_census, evidence), key=lambda each: each.live == each.printed)
    pairs = [pair for each in censuses for pair in zip(each.printed, each.live, strict=True)]
    errors = [printed - live for printed, live in pairs if printed != live]
    if not errors:
        return []

    def fits(formula: Formula) -> bool:
        return all(list(formula(each)) == each.printed for each in censuses)

    grids_are_right = not any(each.is_wrong() for each in evidence)
    causes = [Cause(Claim.KNOWN, ONLY_POPULATIONS)] if grids_are_right else []
    if fits(partial(_with_repeats, True)) or fits(partial(_with_repeats, False)):
        return [Cause(Claim.KNOWN, REPEATS_COUNTED), *causes]
    if len(errors) < FEWEST:
        return causes
    for text, formula in _formulas(errors[0], grids_are_right):
        if fits(formula):
            support = f"in all {len(pairs):,} frames"
            return [*causes, Cause(Claim.RULE, f"the population {text}", support)]
    high = sum(error > 0 for error in errors)
    text, times = ("high", high) if 2 * high >= len(errors) else ("low", len(errors) - high)
    return [
        *causes,
        Cause(Claim.OFTEN, f"the population is too {text}", times_of(times, len(pairs))),
    ]


def _census(evidence: Evidence) -> Census:
    census = Census(evidence, [], [], [], [])
    for generation, (rows, printed) in zip(evidence.generations, evidence.frames, strict=True):
        live = population_of(rows, evidence.case)
        if live is not None and printed is not None:
            census.generations.append(generation)
            census.grids.append("".join(rows))
            census.live.append(live)
            census.printed.append(printed)
    return census


def _formulas(error: int, grids_are_right: bool) -> Iterator[tuple[str, Formula]]:
    direction = "high" if error > 0 else "low"
    yield "is always 0", lambda c: [0] * len(c.live)
    yield f"is always {abs(error)} too {direction}", lambda c: [n + error for n in c.live]
    yield "stays that of generation 0", lambda c: c.live[:1] * len(c.live)
    yield "is 0 in generation 0, and right after that", lambda c: _but_first(c, 0, c.live)
    yield "is doubled", lambda c: [2 * n for n in c.live]
    yield "is doubled after generation 0", lambda c: _but_first(c, None, [2 * n for n in c.live])
    yield "is the sum over the frames printed so far", lambda c: accumulate(c.live)
    yield "is that of the frame printed before", lambda c: (c.live[:1] + c.live)[:-1]
    yield "is the number of dead cells", partial(_counting, ".-")
    yield "is the number of squares", partial(_counting, LIVE + ".-")
    yield "leaves out the Conway cells", partial(_counting, AGES)
    yield "leaves out the Fredkin cells", partial(_counting, "*")
    yield "leaves out the cells that print '+'", partial(_counting, LIVE.replace("+", ""))
    yield "leaves out the cells of age 0", partial(_counting, LIVE.replace("0", ""))
    yield "leaves out the cells of age 1 or more", partial(_counting, "0*")
    yield "includes the dead Conway cells", partial(_counting, LIVE + ".")
    yield "counts each Conway cell twice", partial(_counting, LIVE + "*")
    for place in SQUARES + BANDS:
        yield f"leaves out {place.name}", partial(_outside, place)
    yield "stops at 255 and starts over, as in one byte", lambda c: [n % 256 for n in c.live]
    yield "is off by the same amount in all frames of a case", _with_first_error
    if grids_are_right:  # so the rules say what the generations between the frames held
        yield "is that of the generation before", partial(_shifted, -1)
        yield "is that of the next generation", partial(_shifted, 1)
        yield "is the sum over all generations so far", _running_total


def _but_first(census: Census, first: int | None, later: list[int]) -> list[int]:
    """With another figure for generation 0, where None is the right one."""
    if census.generations[:1] != [0]:
        return later
    return [census.live[0] if first is None else first, *later[1:]]


def _with_repeats(for_ever: bool, census: Census) -> list[int]:
    pairs = census.evidence.case.live()
    more = [live + len(pairs) - len(set(pairs)) for live in census.live]
    return more if for_ever or not more else _but_first(census, more[0], census.live)


def _with_first_error(census: Census) -> list[int]:
    return [live + census.printed[0] - census.live[0] for live in census.live]


def _counting(symbols: str, census: Census) -> Iterator[int]:
    return (sum(map(grid.count, symbols)) for grid in census.grids)


def _outside(place: Place, census: Census) -> Iterator[int]:
    mask = mask_of(place, census.evidence.case.rows, census.evidence.case.columns)
    for grid, live in zip(census.grids, census.live, strict=True):
        yield live - sum(symbol in LIVE for symbol in compress(grid, mask))


def _populations(census: Census, numbers: Iterable[int]) -> list[int]:
    return [shown.population or 0 for shown in replayed(start_of(census.evidence.case), numbers)]


def _shifted(by: int, census: Census) -> list[int]:
    return _populations(census, [max(0, number + by) for number in census.generations])


def _running_total(census: Census) -> list[int | None]:
    last = min(max(census.generations, default=0), SUMMED)
    totals = dict(enumerate(accumulate(_populations(census, range(last + 1)))))
    return [totals.get(number) for number in census.generations]
