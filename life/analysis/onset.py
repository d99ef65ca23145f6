"""The first generation of a final state, which is usually found well after it began."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product

from life.analysis.cycles import cycle_after
from life.analysis.listing import Cells, cells_of
from life.analysis.parts import Part
from life.analysis.tracks import Track, close_times
from life.engine.timeline import Timeline

Test = Callable[[Timeline], object]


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
        expected: Cells = {}
        for part in parts:
            expected |= part.cells_at(run.number - found)
        return cells_of(run.board) == expected

    first = checkpoints[-1]
    for checkpoint in reversed(checkpoints[:-1]):
        if not is_final(checkpoint):
            first = _bisect(checkpoint, first, is_final)
            break
        first = checkpoint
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
    for fleet, other_fleet in combinations(fleets, 2):
        for one, other in product(fleet, other_fleet):
            if span := close_times(one, other, since):
                times.update(range(span[0], int(min(span[1] + 1, 0))))
    return sorted(times)
