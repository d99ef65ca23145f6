"""Running a pattern until its fate can be shown."""

from contextlib import suppress

from life.analysis.census import Census
from life.analysis.fate import fate_of
from life.analysis.finding import Analysis
from life.analysis.growth import growth_of
from life.analysis.listing import size_of
from life.analysis.onset import first_settled
from life.analysis.parts import Effort, Part, as_a_whole, lasting_parts
from life.engine.board import OutgrownError
from life.engine.timeline import Progress, Timeline

USUAL_LIMIT = 100_000  # generations
EXPLODED = 50_000  # live cells
FIRST_LOOK = 64  # generations; after that, a look each time that the run has doubled in length
LARGE = 10_000  # cells; a larger pattern gets fewer looks
SWING = 8  # squares by which the bounds of a collection may differ between two looks
LONGEST_PERIOD = 2**24
MAX_CELLS, MAX_PARTS = 200_000, 4000  # of a pattern that is taken apart


def analyze(timeline: Timeline, limit: int | None, progress: Progress | None = None) -> Analysis:
    """What a copy of this run becomes within `limit` more generations.

    Without a limit it takes the usual one, and gives up early on a pattern that explodes.
    """
    checkpoints, most = [timeline.copy()], USUAL_LIMIT if limit is None else limit
    while True:
        run = checkpoints[-1]
        done = run.number - timeline.number
        growing = _is_growing(checkpoints)
        if limit is None and growing and run.board.population() > EXPLODED:
            return _unsettled(checkpoints)
        if parts := _parts(checkpoints, growing, last_look=done == most):
            return _settled(checkpoints, parts)
        if done == most:
            return _unsettled(checkpoints)
        checkpoints.append(run.copy())
        checkpoints[-1].advance(min(max(done, FIRST_LOOK), most - done), progress)


def _is_growing(checkpoints: list[Timeline]) -> bool:
    """Whether the plane's latest population is a record, by more than a quarter."""
    *earlier, latest = [run.board.population() for run in checkpoints]
    return (
        checkpoints[0].board.edges == "open" and len(earlier) > 0 and 4 * latest > 5 * max(earlier)
    )


def _parts(checkpoints: list[Timeline], growing: bool, last_look: bool) -> list[Part] | None:
    """The lasting parts of a board, if any. Looking ahead costs a share of the run so far."""
    if growing and not last_look:
        return None  # should it have settled even so, the next look will tell
    run = checkpoints[-1]
    done = run.number - checkpoints[0].number
    longest = max(done, 1024) if last_look else max(done // 8, FIRST_LOOK)
    longest = min(longest, 1024 if growing else LONGEST_PERIOD)
    size = size_of(run.board.region()) if run.board.edges == "open" else 0
    if LARGE < size <= MAX_CELLS and 0 < done < size and not last_look:
        return None  # a look at so many cells takes longer than running on
    if 0 < size <= MAX_CELLS:
        before = checkpoints[-2] if len(checkpoints) > 1 else run
        home = before.board.bounds().padded(SWING)
        unpacks = last_look or run.board.bounds() | home == home
        parts = lasting_parts(run, done, Effort(MAX_CELLS, MAX_PARTS, longest, unpacks))
        if parts or not last_look:
            return parts
    return as_a_whole(run, longest)


def _settled(checkpoints: list[Timeline], parts: list[Part]) -> Analysis:
    fate, census = fate_of(checkpoints[-1], parts), Census(parts)
    first = first_settled(checkpoints, parts, census.tracks.values())
    return Analysis(
        fate.word,
        first.number,
        first.board.population(),
        fate.period,
        fate.displacement,
        census.entries(),
    )


def _unsettled(checkpoints: list[Timeline]) -> Analysis:
    trend = tuple((run.number, run.board.population()) for run in checkpoints)
    growth = None
    if checkpoints[-1].board.edges == "open":
        with suppress(OutgrownError):
            growth = growth_of(checkpoints[-1])
    return Analysis("unsettled", *trend[-1], trend=trend, growth=growth)
