"""`life run` beside Golly's QuickLife and HashLife, as whole processes."""

import json
import os
import sys
from statistics import geometric_mean

from benchmarks import peers
from benchmarks.timing import LIFE, NO_COMPILER, agree, in_turns, output, process

# A pattern or the side of a soup, its generations, and how often its population is wanted.
CHAOTIC = [
    (1000, 20_000, 20_000),
    (2048, 20_000, 20_000),
    (3000, 20_000, 20_000),
    (1000, 5000, 1),
    (2048, 5000, 1),
    ("puffer-train.rle", 20_000, 1),
]
# The rule for a soup, or a pattern. Then the generations, and Golly's better algorithm for them.
WITH_DIRECTIONS = [
    ("B2-a/S12", 20_000, "QuickLife"),
    ("B3/S2-i34q", 20_000, "QuickLife"),
    ("B2/S34H", 20_000, "QuickLife"),
    ("B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8", 5000, "QuickLife"),
    ("pondpuffer-spaceship.rle", 2**20, "HashLife"),
]
REGULAR = {
    "LWSS-breeder.rle": 32,
    "Turing-Machine-3-state.rle": 22,
    "metapixel-galaxy.mc.gz": 20,
    "catacryst.mc": 26,
}
RULE_FILES = [
    ("Langtons-Loops.rle", 2000),
    ("Langtons-Loops.rle", 100_000),
    ("primes.mc", 5000),
    ("primes.mc", 1_000_000),
    ("CrittersCircle.rle", 1000),
    ("HPP-demo.rle", 1000),
]
_ADVANCE = """
import sys, time
from life import Life
life = Life.load(sys.argv[1])
began = time.perf_counter()
life.advance(int(sys.argv[2]))
life.snapshot().population
print(time.perf_counter() - began)
"""
_KEEP = """
import random, sys
from life import ConwayCell, Life
count, generations = map(int, sys.argv[2:])
draw, kept = random.Random(1), []
for _ in range(count):
    if sys.argv[1] == "glider":
        life = Life.load("glider")
    else:
        rows = ["".join(draw.choices(".*", k=16)) for _ in range(16)]
        life = Life.parse(ConwayCell, "\\n".join(rows), edges="open")
    life.advance(generations)
    kept.append((life, life.snapshot()))
"""


def _pattern(folder, source):
    """The name and the file of one from Golly's collection, or of a soup with this side."""
    if isinstance(source, str):
        return f"`{source}`", peers.collected(source)
    return f"Soup, {source}x{source}", peers.write_rle(folder / "soup.rle", peers.soup(source))


def _run(file, generations, every, table):
    return *LIFE, "run", file, "--generations", generations, "--every", every, "-o", table


def _populations(table):
    return [int(line.split(",")[-1]) for line in table.read_text().splitlines()[1:]]


def bounded(folder):
    """A 2048x2048 soup with dead edges, counted in each of 200 generations: whole process"""
    yield "Program", "Seconds", "Times faster than bgolly"
    if not peers.HAVE_GOLLY:
        return
    file = peers.write_rle(folder / "soup.rle", peers.soup(2048), bounded=True)
    # With edges, bgolly counts every generation whatever it is asked, and slows as it goes on.
    ours = _run(file, 200, 1, table := folder / "populations.csv")
    theirs = "bgolly", "-a", "QuickLife", "-m", 200, file
    expected = peers.populations(output(*theirs))
    golly, _ = process(*theirs, runs=1)
    yield "bgolly", f"{golly:.2f}", "1"
    for name, before in (
        ("Life", ()),
        ("Life, one core", ("taskset", "--cpu-list", min(os.sched_getaffinity(0)))),
        ("Life, no compiler", NO_COMPILER),
    ):
        time, _ = process(*before, *ours, runs=3)
        agree(_populations(table), expected, name)
        yield name, f"{time:.2f}", f"{golly / time:.1f}"


def sparse(folder):
    """A glider with dead edges, for 6,000 generations: whole process, in seconds"""
    yield "Board", "bgolly", "Life", "No compiler"
    table, file = folder / "populations.csv", folder / "glider.rle"
    for side in (4000, 10_000) if peers.HAVE_GOLLY else []:
        file.write_text(f"x = 3, y = 3, rule = B3/S23:P{side},{side}\nbo$2bo$3o!\n")
        ours = _run(file, 6000, 6000, table)
        times = in_turns(peers.silent_golly(file, 6000), ours, [*NO_COMPILER, *ours], runs=2)
        agree(_populations(table)[-1], peers.golly(file, 6000)[1], "a glider")
        yield f"{side}x{side}", *(f"{time:.2f}" for time, _ in times)


def chaotic(folder):
    """The open plane beside `bgolly -a QuickLife`: whole process, in seconds"""
    job = "Pattern", "Generations", "Populations printed"
    yield *job, "bgolly", "Life", "Times faster", "Life's MB"
    table, ratios = folder / "populations.csv", []
    for source, generations, every in CHAOTIC if peers.HAVE_GOLLY else []:
        name, file = _pattern(folder, source)
        theirs = "bgolly", "-a", "QuickLife", "-i", every, "-m", generations, file
        (golly, _), (time, memory) = in_turns(theirs, _run(file, generations, every, table), runs=7)
        agree(_populations(table), peers.populations(output(*theirs)), name)
        ratios.append(golly / time)
        figures = f"{golly:.2f} {time:.2f} {golly / time:.1f} {memory:.0f}"
        yield name, f"{generations:,}", "each" if every == 1 else "the last", *figures.split()
    if ratios:
        yield "Geometric mean", "", "", "", "", f"{geometric_mean(ratios):.1f}", ""


def regular(folder):
    """The open plane beside `bgolly -a HashLife`: whole process, in seconds"""
    yield "Pattern", "Generations", "bgolly", "Life", "Times faster", "Life's MB", "No compiler"
    table = folder / "populations.csv"
    for source, power in REGULAR.items() if peers.HAVE_GOLLY else []:
        name, file = _pattern(folder, source)
        ours = _run(file, 2**power, 2**power, table)
        (golly, _), (time, memory) = in_turns(peers.silent_golly(file, 2**power, "HashLife"), ours)
        population = peers.golly(file, 2**power, "HashLife")[1]
        agree(_populations(table)[-1], population, name)
        plain, _ = process(*NO_COMPILER, *ours, runs=1)
        agree(_populations(table)[-1], population, f"{name}, with no compiler")
        figures = f"{golly:.2f} {time:.2f} {golly / time:.1f} {memory:.0f} {plain:.1f}"
        yield name, f"2^{power}", *figures.split()


def directions(folder):
    """Rules that see directions, on the open plane beside bgolly: whole process, in seconds"""
    yield "Pattern", "Generations", "Algorithm", "bgolly", "Life", "Times faster"
    table = folder / "populations.csv"
    for source, generations, algorithm in WITH_DIRECTIONS if peers.HAVE_GOLLY else []:
        if source.endswith(".rle"):
            name, file = _pattern(folder, source)
        else:
            name = f"Soup, 2048x2048, `{source}`"
            file = peers.write_rle(folder / "soup.rle", peers.soup(2048), rule=source)
        theirs = "bgolly", "-a", algorithm, "-i", generations, "-m", generations, file
        (golly, _), (time, _) = in_turns(theirs, _run(file, generations, generations, table))
        agree(_populations(table), peers.populations(output(*theirs)), name)
        figures = f"{golly:.2f} {time:.2f} {golly / time:.1f}"
        yield name, f"{generations:,}", algorithm, *figures.split()


def rule_files(folder):
    """Rules that see cells, beside `bgolly -a RuleLoader`: whole process, and stepping alone"""
    yield "Pattern", "Generations", "bgolly", "Life", "Times faster", "Stepping, times faster"
    table = folder / "populations.csv"
    for source, generations in RULE_FILES if peers.HAVE_GOLLY else []:
        name, file = _pattern(folder, source)
        theirs = peers.silent_golly(file, generations, "RuleLoader")
        runs = 1 if source.startswith("HPP") else 5
        ours = _run(file, generations, generations, table)
        (golly, _), (time, _) = in_turns(theirs, ours, runs=runs)
        stepping, population = min(
            peers.golly(file, generations, "RuleLoader") for _ in range(runs)
        )
        agree(_populations(table)[-1], population, name)
        advancing = min(
            float(output(sys.executable, "-c", _ADVANCE, file, generations)) for _ in range(runs)
        )
        figures = f"{golly:.2f} {time:.2f} {golly / time:.1f} {stepping / advancing:.1f}"
        yield name, f"{generations:,}", *figures.split()


def classics(folder):
    """Small patterns on the open plane: whole process, in seconds"""
    yield "Pattern", "Generations", "Life", "No compiler"
    table = folder / "populations.csv"
    runs = [("gosper-gun", "10^12", 166_666_666_713), ("glider", "10^18", 5), ("acorn", 5206, 633)]
    for name, generations, published in runs:
        command = _run(name, generations, generations, table)
        times = in_turns(command, [*NO_COMPILER, *command], runs=5)
        agree(_populations(table)[-1], published, name)
        yield name, str(generations), *(f"{time:.2f}" for time, _ in times)


def analyses(folder):
    """`life analyze`: whole process, in seconds"""
    yield "Pattern", "Settles at", "Life", "No compiler"
    lifespans = {"r-pentomino": 1103, "acorn": 5206}
    if peers.HAVE_GOLLY:  # as the comments in these files give them
        lifespans |= {"lidka-predecessor.rle": 29_055, "iwona.rle": 28_786}
    for name, published in lifespans.items():
        command = [*LIFE, "analyze", _pattern(folder, name)[1] if "." in name else name, "--json"]
        agree(json.loads(output(*command))["generation"], published, name)
        times = in_turns(command, [*NO_COMPILER, *command])
        yield f"`{name}`", f"{published:,}", *(f"{time:.1f}" for time, _ in times)


def files(folder):
    """RLE beside bgolly: whole process, in seconds"""
    yield "Pattern", "Job", "MB of RLE", "bgolly", "Life", "Times as long"
    ours, theirs = folder / "ours.rle", folder / "theirs.rle"
    jobs = [(3000, False), (3000, True), ("metapixel-galaxy.mc.gz", True)]
    for source, writes in jobs if peers.HAVE_GOLLY else []:
        name, file = _pattern(folder, source)
        algorithm = "QuickLife" if file.suffix == ".rle" else "HashLife"
        peer = "bgolly", "-a", algorithm, "-m", 0, *["-o", theirs] * writes, file
        result = ours if writes else folder / "population.csv"
        command = *LIFE, "run", file, "--generations", 0, "-o", result
        (golly, _), (time, _) = in_turns(peer, command, runs=5)
        if writes:
            agree(peers.runs_in(ours), peers.runs_in(theirs), name)
        else:
            agree(_populations(result), peers.populations(output(*peer)), name)
        size = (ours if writes else file).stat().st_size / 1e6
        figures = f"{size:.0f} {golly:.2f} {time:.2f} {time / golly:.1f}"
        yield name, "Read and write" if writes else "Read", *figures.split()


def snapshots(_folder):
    """Runs on the open plane that are all kept, each with a snapshot"""
    yield "Kept", "Generations", "Seconds", "MB"
    for name, source, count, generations in (
        ("300 gliders", "glider", 300, 10**6),
        ("1,000 soups of 16x16", "soup", 1000, 10**4),
    ):
        time, memory = process(sys.executable, "-c", _KEEP, source, count, generations, runs=1)
        yield name, f"{generations:,}", f"{time:.1f}", f"{memory:.0f}"
