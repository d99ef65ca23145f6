"""Single large boards."""

import os

import numpy

from benchmarks import peers
from benchmarks.timing import agree, seconds
from life import ConwayCell, Life


def _advanced(life, generations):
    twin = life.copy()
    twin.advance(generations)
    return twin.snapshot().population


def soup(folder):
    """A 2048x2048 Conway soup at 35%, 2000 generations, stepping alone"""
    alive = numpy.random.default_rng(1).random((2048, 2048)) < 0.35
    text = "\n".join(row.tobytes().translate(b".*" * 128).decode() for row in alive)
    *_, (population, _) = peers.numpy_frames("ConwayCell", alive, 130, 130)
    agree(_advanced(Life.parse(ConwayCell, text, engine="native"), 130), population, "NumPy")
    yield "Program", "Seconds", "10^9 cell updates a second", "Times faster than bgolly"
    golly = None
    if peers.HAVE_GOLLY:
        file = peers.write_rle(folder / "soup.rle", alive)
        golly, population = min(peers.golly(file, 2000) for _ in range(3))
        agree(_advanced(Life.parse(ConwayCell, text, edges="open"), 2000), population, "bgolly")

    def row(name, time):
        rate = alive.size * 2000 / time / 1e9
        return name, f"{time:.3f}", f"{rate:.0f}", f"{golly / time:.1f}" if golly else ""

    def timed(runs=9, **options):
        life = Life.parse(ConwayCell, text, **options)
        return seconds(lambda: _advanced(life, 2000), runs)

    if golly:
        yield row("bgolly, open plane", golly)
    yield row("Life, all cores", timed(engine="native"))
    if hasattr(os, "sched_setaffinity"):
        everywhere = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(everywhere)})
        yield row("Life, one core", timed(engine="native"))
        os.sched_setaffinity(0, everywhere)
    yield row("Life, all cores, open plane", timed(engine="native", edges="open", runs=3))
    yield row("Life, no compiler", timed(engine="bits", runs=1))
