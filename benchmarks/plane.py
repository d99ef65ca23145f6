"""The open plane beside Golly's HashLife, on patterns from Golly's own collection."""

import sys
from pathlib import Path

from benchmarks import peers
from benchmarks.timing import LIFE, NO_COMPILER, agree, output, process

COLLECTION = Path("/usr/share/golly/Patterns")
STEPPED = {
    "LWSS-breeder.rle": 20,
    "lidka-predecessor.rle": 15,
    "Turing-Machine-3-state.rle": 20,
    "metapixel-galaxy.mc.gz": 16,
    "catacryst.mc": 24,
}
WHOLE = {
    "LWSS-breeder.rle": 32,
    "Turing-Machine-3-state.rle": 22,
    "metapixel-galaxy.mc.gz": 20,
    "catacryst.mc": 26,
}
# A process of its own, so that nothing is remembered. Loading waits for the compiler.
_STEP = """
import sys, time
from life import Life
life = Life.load(sys.argv[1], engine=sys.argv[3])
began = time.perf_counter()
life.advance(int(sys.argv[2]))
print(life.snapshot().population, time.perf_counter() - began)
"""


def _stepped(file, generations, engine):
    population, time = output(sys.executable, "-c", _STEP, file, generations, engine).split()
    return float(time), int(population)


def _files(powers):
    if peers.HAVE_GOLLY:
        for name, power in powers.items():
            yield next(COLLECTION.rglob(name)), power


def stepping(_folder):
    """The open plane beside `bgolly -a HashLife`: stepping and counting alone, in seconds"""
    yield "Pattern", "Generations", "bgolly", "Life", "Times faster", "No compiler", "Times slower"
    for file, power in _files(STEPPED):
        rounds = [
            (peers.golly(file, 2**power, "HashLife"), _stepped(file, 2**power, "native"))
            for _ in range(5)
        ]
        (golly, theirs), (native, ours) = map(min, zip(*rounds, strict=True))
        bits, also_ours = min(_stepped(file, 2**power, "bits") for _ in range(2))
        agree((ours, also_ours), (theirs, theirs), file.name)
        figures = f"{golly:.2f} {native:.2f} {golly / native:.1f} {bits:.1f} {bits / golly:.1f}"
        yield f"`{file.name}`", f"2^{power}", *figures.split()


def whole(folder):
    """The open plane beside `bgolly -a HashLife`: whole process, in seconds"""
    yield "Pattern", "Generations", "bgolly", "Life", "Times faster", "Life's MB"
    table = folder / "populations.csv"
    for file, power in _files(WHOLE):
        ours = *LIFE, "run", file, "--generations", 2**power, "--every", 2**power, "-o", table
        theirs = peers.silent_golly(file, 2**power, "HashLife")
        rounds = [(process(*theirs, runs=1), process(*ours, runs=1)) for _ in range(3)]
        (golly, _), (time, memory) = map(min, zip(*rounds, strict=True))
        agree(_last_population(table), peers.golly(file, 2**power, "HashLife")[1], file.name)
        figures = f"{golly:.2f} {time:.2f} {golly / time:.1f} {memory:.0f}"
        yield f"`{file.name}`", f"2^{power}", *figures.split()


def classics(folder):
    """Small patterns on the open plane: whole process, in seconds"""
    yield "Pattern", "Generations", "Life", "No compiler"
    table = folder / "populations.csv"
    runs = [("gosper-gun", "10^12", 166_666_666_713), ("glider", "10^18", 5), ("acorn", 5206, 633)]
    for name, generations, published in runs:
        command = *LIFE, "run", name, "--generations", generations, "--every", generations
        times = [process(*prefix, *command, "-o", table)[0] for prefix in ((), NO_COMPILER)]
        agree(_last_population(table), published, name)
        yield name, str(generations), *(f"{time:.2f}" for time in times)


def _last_population(table):
    return int(table.read_text().split(",")[-1])
