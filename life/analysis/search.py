"""Running a pattern until its fate can be shown."""

from life.analysis.census import Census
from life.analysis.cycles import cycle_within
from life.analysis.fate import fate_of
from life.analysis.finding import Analysis
from life.analysis.listing import size_of
from life.analysis.onset import first_settled
from life.analysis.parts import Effort, Part, lasting_parts
from life.engine.timeline import Progress, Timeline

USUAL_LIMIT = 100_000  # generations
EXPLODED = 50_000  # live cells
FIRST_LOOK = 64  # generations; after that, a look each time that the run has doubled in length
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
        if parts := _parts(run, done, growing, last_look=done == most):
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


def _parts(run: Timeline, done: int, growing: bool, last_look: bool) -> list[Part] | None:
    """The lasting parts of a board, if any. Looking ahead costs a share of the run so far."""
    if growing and not last_look:
        return None  # should it have settled even so, the next look will tell
    longest = max(done, 1024) if last_look else max(done // 8, FIRST_LOOK)
    longest = min(longest, 1024 if growing else LONGEST_PERIOD)
    if run.board.edges == "open" and 0 < size_of(run.board.region()) <= MAX_CELLS:
        parts = lasting_parts(run, done, Effort(MAX_CELLS, MAX_PARTS, longest))
        if parts or not last_look:
            return parts
    cycle = cycle_within(run, longest)
    return [Part(run, cycle)] if cycle else None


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
    return Analysis("unsettled", *trend[-1], trend=trend)
