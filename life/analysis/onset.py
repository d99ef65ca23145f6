"""The first generation of a final state, which is usually found well after it began."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

from life.analysis.cycles import cycle_after
from life.analysis.listing import cells_of
from life.analysis.parts import Part
from life.analysis.tracks import Track, close_times, pairs_across
from life.engine.timeline import Timeline

Test = Callable[[Timeline], bool]


def first_settled(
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
    run = first.copy()
    for time in _near_misses(fleets, since=first.number - found):
        if found + time + 1 > run.number:
            run.advance(found + time + 1 - run.number)
            if not is_final(run):
                first = _bisect(run, checkpoints[-1], is_final)
                run = first.copy()
    return first


def _bisect(before: Timeline, after: Timeline, is_final: Test) -> Timeline:
    """A final generation that follows one that isn't, given that `before` isn't and `after` is."""
    while after.number - before.number > 1:
        middle = before.copy()
        middle.advance((after.number - before.number) // 2)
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
