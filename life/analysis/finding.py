"""The result of an analysis, and the words for it."""

from dataclasses import dataclass
from fractions import Fraction

from life.plumbing import counted
from life.space import Square

from .census import Entry
from .growth import Growth, laps_ahead, watched


@dataclass(frozen=True)
class Analysis:
    """What a pattern becomes. `str()` gives the report that `life analyze` prints.

    `fate` is "died", "still", "oscillator", "spaceship", "settled" or "unsettled". `generation` is
    the first of the final state, or if there is none the last that was looked at.
    """

    fate: str
    generation: int
    population: int
    period: int | None = None
    displacement: Square | None = None  # the rows and columns moved in one period
    census: tuple[Entry, ...] = ()
    trend: tuple[tuple[int, int], ...] = ()  # if unsettled, some generations and populations
    growth: Growth | None = None

    def __str__(self) -> str:
        lines = _verdict(self)
        if self.census:
            lines += ["", *_table(self.census)]
        return "\n".join(lines)


def speed(period: int, displacement: Square) -> str:
    """A ship's speed, such as `c/4 diagonal` or `(2,1)c/6`, where c is a square a generation."""
    short, long = sorted(map(abs, displacement))
    if 0 < short < long:
        return f"({long},{short})c/{period}"
    squares, generations = Fraction(long, period).as_integer_ratio()
    text = "c" if squares == 1 else f"{squares}c"
    if generations > 1:
        text += f"/{generations}"
    return f"{text} {'diagonal' if short else 'orthogonal'}"


def _verdict(found: Analysis) -> list[str]:
    since = f"generation {found.generation}, with population {found.population}"
    if found.period is None or found.displacement is None:
        return [f"Not settled by {since}.", *_trend(found.trend), *_growth(found)]
    if found.fate == "died":
        return [f"Dies at generation {found.generation}."]
    if found.fate == "still":
        return [f"Still from {since}."]
    if found.fate == "oscillator":
        return [f"Oscillates with period {found.period} from {since}."]
    if found.fate == "spaceship":
        return [
            f"A spaceship from {since}.",
            f"It moves {_direction(*found.displacement)} in its period of {found.period}: "
            f"{speed(found.period, found.displacement)}.",
        ]
    ash = "is still" if found.period == 1 else f"has period {found.period}"
    return [f"Settles at {since}.", f"Ships escape for ever, and anything that stays behind {ash}."]


def _direction(down: int, right: int) -> str:
    steps = []
    if down:
        steps.append(f"{abs(down)} {'down' if down > 0 else 'up'}")
    if right:
        steps.append(f"{abs(right)} {'right' if right > 0 else 'left'}")
    return " and ".join(steps)


def _trend(samples: tuple[tuple[int, int], ...]) -> list[str]:
    """Compare the end with the last sample from the run's first quarter."""
    if len(samples) < 2:
        return []
    (start, _), (end, now) = samples[0], samples[-1]
    number, then = max(sample for sample in samples if 4 * (sample[0] - start) <= end - start)
    if 4 * now > 5 * then:
        word = "growing"
    elif 5 * now < 4 * then:
        word = "shrinking"
    else:
        word = "about level"
    return [f"The population is {word}: it was {then} at generation {number}."]


def _growth(found: Analysis) -> list[str]:
    if not found.growth:
        return []
    period, start = found.growth.period, found.generation
    laps = laps_ahead(start - found.trend[0][0], period)
    every = f"{period} generations" if period > 1 else "generation"
    return [
        f"It gains {counted(found.growth.cells, 'cell')} every {every}.",
        f"That is observed, not proved: in each generation from {start} "
        f"to {start + watched(period)}, and at {start + period * laps}.",
    ]


def _table(census: tuple[Entry, ...]) -> list[str]:
    digits = len(str(census[0].count))
    width = max(len(entry.name or "") for entry in census)
    return [
        f"  {entry.count:{digits}}  {entry.name or '':{width}}  {entry.code or ''}".rstrip()
        for entry in census
    ]
