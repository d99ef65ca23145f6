"""Which generations of a long run a GIF or a page shows."""

from contextlib import suppress
from math import gcd

from life.analysis.search import USUAL_LIMIT, analyze
from life.engine import Timeline
from life.plumbing import at_least

MAX_FRAMES = 6000


def checked_every(generations: int, every: int | None, holder: str) -> int | None:
    """The user's own step, unless it gives too many frames for the `holder`, such as "a GIF"."""
    if every is None:
        return None
    every, least = at_least(1, every, "every"), divided_up(generations, MAX_FRAMES - 1)
    if every < least:
        raise ValueError(f"{holder} holds {MAX_FRAMES} frames: use --every {least} or more")
    return every


def usual_every(timeline: Timeline, generations: int, most_steps: int) -> int:
    """A step that shares no factor with the pattern's period, so that every phase is shown."""
    if generations <= most_steps:
        return 1
    period = 1
    with suppress(ValueError):  # a cell in doubt has no period
        found = analyze(timeline, generations if generations < USUAL_LIMIT else None)
        period = found.growth.period if found.growth else found.period or 1
    every = divided_up(generations, most_steps)
    if every < 32:
        period *= 2  # so that blinkers blink in a pattern that has not settled
    else:
        every = 1 << (every - 1).bit_length()  # the open plane leaps fastest by a power of 2
    while gcd(every, period) > 1:
        every += 1
    return every


def divided_up(total: int, part: int) -> int:
    """The quotient, rounded up."""
    return (total + part - 1) // part
