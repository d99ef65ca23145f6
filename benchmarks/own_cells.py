"""What it costs that a user's rule is checked before each advance."""

from functools import partial

from benchmarks.timing import agree, seconds
from life import ConwayCell, Life


class Mine(ConwayCell):
    """Conway's rule again, from class attributes."""

    birth, survival = (3,), (2, 3)

    def evolve(self, neighbors):
        return self._with(alive=neighbors.total in (self.survival if self._alive else self.birth))


class Directed(Mine):
    """The same, but it reads a direction, so that its table is larger."""

    def evolve(self, neighbors):
        _ = neighbors.north
        return super().evolve(neighbors)


def _run(kind, side, calls, steps):
    life = Life.random(kind, rows=side, columns=side, seed=1)
    for _ in range(calls):
        life.advance(steps)
    return life.snapshot().rows


def beside_conway(_folder):
    """A cell of one's own beside `ConwayCell`, on a random torus"""
    yield "Board", "Calls", "`ConwayCell`", "Own cell", "With directions"
    for side, calls, steps in (50, 200, 1), (1000, 200, 1), (1000, 1, 5000):
        jobs = [partial(_run, kind, side, calls, steps) for kind in (ConwayCell, Mine, Directed)]
        for job in jobs[1:]:
            agree(job(), jobs[0](), f"{side}x{side}")
        built_in, *own = map(seconds, jobs)
        ratios = (f"{time / built_in:.1f} times" for time in own)
        yield f"{side}x{side}", f"{calls:,} of `advance({steps})`", f"{built_in:.3f} s", *ratios
