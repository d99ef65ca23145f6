"""Steady growth, as of a gun or a puffer. Unlike a fate, it is only observed and never proved."""

from dataclasses import dataclass
from itertools import islice

from life.engine import Timeline

SHORT_SEARCH, LONG_SEARCH = 1024, 8192  # the longest period sought after a short run, and ever
SPARE = 256  # generations that are watched after two whole periods
BEARABLE = 100_000  # live cells; past this, a population that has tripled ends the search


@dataclass(frozen=True)
class Growth:
    """After each `period`, the population is higher by `cells`."""

    period: int
    cells: int


def growth_of(timeline: Timeline, searched: int) -> Growth | None:
    """The shortest period in the changes of population from here on, if they add up to a gain.

    The more generations were `searched` before, the further this looks.
    """
    longest = min(max(searched // 8, SHORT_SEARCH), LONG_SEARCH)
    start = latest = timeline.board.population()
    changes: list[int] = []
    period, refuted = 1, 0
    for _, board in islice(timeline.copy().frames(watched(longest), 1), 1, None):
        changes.append(board.population() - latest)
        latest += changes[-1]
        while changes[period:] != changes[:-period]:
            period += 1
        if period > longest or latest > max(3 * start, BEARABLE):
            break  # steady growth would not triple so soon
        if len(changes) >= watched(period) and period != refuted:
            growth = Growth(period, sum(changes[:period]))
            if growth.cells > 0 and _holds_far_ahead(timeline, growth, searched):
                return growth
            refuted = period  # it may be a lull within a longer period
    return None


def watched(period: int) -> int:
    """For how many generations in a row a period must hold."""
    return 2 * period + SPARE


def laps_ahead(searched: int, period: int) -> int:
    """The periods to jump for the last check: somewhat more generations than were searched."""
    return 4 + (searched + SHORT_SEARCH) // period


def _holds_far_ahead(timeline: Timeline, growth: Growth, searched: int) -> bool:
    laps = laps_ahead(searched, growth.period)
    later = timeline.after(laps * growth.period)
    return later.board.population() == timeline.board.population() + laps * growth.cells
