"""Running a pattern until its fate can be shown, and then finding where that began."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from life.engine import Timeline
from life.engine.board import NoTableError, OutgrownError
from life.plumbing import Progress, ignore

from .census import Census
from .cycles import cycle_after
from .fate import fate_of
from .finding import Analysis
from .growth import growth_of
from .marks import without_marks
from .parts import Effort, Part, as_a_whole, cells_of, lasting_parts
from .tracks import Track, close_times, pairs_across

USUAL_LIMIT = 100_000  # generations
EXPLODED = 50_000  # live cells
FIRST_LOOK = 64  # generations; after that, a look each time that the run has doubled in length
LARGE = 10_000  # cells; a larger pattern gets fewer looks
SWING = 8  # squares; a pattern whose bounds grow less between looks may be packed oscillators
LOOKING = 8  # a look seeks periods of up to the generations so far, divided by this
USUAL_PERIOD = 1024  # is sought at the last look, however short the run
LONGEST_PERIOD = 2**24
MAX_CELLS, MAX_PARTS = 200_000, 4000  # of a pattern that is taken apart


def analyze(timeline: Timeline, limit: int | None, progress: Progress = ignore) -> Analysis:
    """What a copy of this run becomes within `limit` more generations.

    Without a limit it takes the usual one, and gives up early on a pattern that explodes.
    """
    if not (doubt := timeline.doubt()):
        board = timeline.board
        run = without_marks(timeline) or timeline.as_proof(board.alphabet, board.region())
        try:
            return _analysis(run, limit, progress)
        except NoTableError as error:
            doubt = str(error)
    name = timeline.board.alphabet.kind.__name__
    raise ValueError(f"{name} {doubt}, so a run does not tell what it becomes")


def _analysis(timeline: Timeline, limit: int | None, progress: Progress) -> Analysis:
    checkpoints, most = [timeline], USUAL_LIMIT if limit is None else limit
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
    """Whether an open board's latest population exceeds every earlier one by over a quarter."""
    *earlier, latest = [run.board.population() for run in checkpoints]
    return checkpoints[0].board.edges == "open" and 4 * latest > 5 * max(earlier, default=latest)


def _parts(checkpoints: list[Timeline], growing: bool, last_look: bool) -> list[Part] | None:
    """The lasting parts of a board, if any. Looking ahead costs a share of the run so far."""
    if growing and not last_look:
        return None  # should it have settled even so, the next look will tell
    run = checkpoints[-1]
    done = run.number - checkpoints[0].number
    longest = max(done, USUAL_PERIOD) if last_look else max(done // LOOKING, FIRST_LOOK)
    longest = min(longest, USUAL_PERIOD if growing else LONGEST_PERIOD)
    size = run.board.region().filled() if run.board.edges == "open" else 0
    if LARGE < size <= MAX_CELLS and 0 < done < size and not last_look:
        return None  # a look at so many cells takes longer than running on
    if 0 < size <= MAX_CELLS:
        before = checkpoints[-2] if len(checkpoints) > 1 else run
        earlier_bounds = before.board.bounds().padded(SWING)
        splits_packed = last_look or earlier_bounds.holds(run.board.bounds())
        parts = lasting_parts(run.board, done, Effort(MAX_CELLS, MAX_PARTS, longest, splits_packed))
        if parts or not last_look:
            return parts
    return as_a_whole(run, longest)


def _settled(checkpoints: list[Timeline], parts: list[Part]) -> Analysis:
    fate, census = fate_of(checkpoints[-1], parts), Census(parts)
    first = _first_settled(checkpoints, parts, census.tracks.values())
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
            growth = growth_of(checkpoints[-1], checkpoints[-1].number - checkpoints[0].number)
    return Analysis("unsettled", *trend[-1], trend=trend, growth=growth)


def _first_settled(
    checkpoints: Sequence[Timeline], parts: Sequence[Part], fleets: Iterable[list[Track]]
) -> Timeline:
    """The first generation from which the board is always just these parts.

    The parts were found at the last checkpoint. A fleet is the tracks that share a velocity.
    """
    found = checkpoints[-1].number

    def is_final(run: Timeline) -> bool:
        if len(parts) == 1:
            return cycle_after(run, parts[0].cycle.period) is not None
        cells = cells_of(run.board)
        for part in parts:
            expected = part.cells_at(run.number - found)
            if any(cells.pop(square, None) != cell for square, cell in expected.items()):
                return False
        return not cells

    index = bisect_left(checkpoints, True, hi=len(checkpoints) - 1, key=is_final)
    first = checkpoints[index]
    if index:
        first = _bisect(checkpoints[index - 1], first, is_final)
    # A final generation leads to a final one, unless a ship is passing close by something. So
    # only just after those moments can the halving above have skipped a disturbance.
    run = first
    for time in _near_misses(fleets, since=first.number - found):
        if found + time + 1 > run.number:
            run = run.after(found + time + 1 - run.number)
            if not is_final(run):
                run = first = _bisect(run, checkpoints[-1], is_final)
    return first


def _bisect(before: Timeline, after: Timeline, is_final: Callable[[Timeline], bool]) -> Timeline:
    """A final generation that follows one that isn't, given that `before` isn't and `after` is."""
    while after.number - before.number > 1:
        middle = before.after((after.number - before.number) // 2)
        if is_final(middle):
            after = middle
        else:
            before = middle
    return after


def _near_misses(fleets: Iterable[list[Track]], since: int) -> list[int]:
    """The times before 0 when things of different velocities were within reach, in order."""
    times: set[int] = set()
    for one, other in pairs_across(fleets):
        if span := close_times(one, other, since):
            times.update(range(span[0], int(min(span[1] + 1, 0))))
    return sorted(times)
