"""The programs to beat: Golly's QuickLife and HashLife, and plain NumPy slices."""

import re
import shutil
from pathlib import Path

import numpy

from benchmarks.timing import output

GOLLYS_RULES = "/usr/share/golly/Rules/"
HAVE_GOLLY = bool(shutil.which("bgolly"))


def collected(name):
    """A file of Golly's own collection."""
    return next(Path("/usr/share/golly/Patterns").rglob(name))


def soup(side):
    """Where a square soup at 35% lives."""
    return numpy.random.default_rng(1).random((side, side)) < 0.35


def write_rle(path, alive, bounded=False, rule="B3/S23"):
    """A pattern for bgolly, on the open plane or with dead edges."""
    rows, columns = alive.shape
    lines = (row.tobytes().translate(b"bo" * 128).decode() for row in alive)
    rule += f":P{columns},{rows}" * bounded
    body = "$\n".join(re.sub(r"b{3,}", lambda run: f"{len(run[0])}b", line) for line in lines)
    path.write_text(f"x = {columns}, y = {rows}, rule = {rule}\n{body}!\n")
    return path


def silent_golly(path, generations, algorithm="QuickLife"):
    """The command that only steps."""
    at_once = ["-i", str(generations)] if algorithm != "QuickLife" else []
    at_once += ["-s", GOLLYS_RULES]
    return ["bgolly", "-a", algorithm, "-q", "-q", *at_once, "-m", str(generations), str(path)]


def golly(path, generations, algorithm="QuickLife"):
    """The seconds of stepping alone, by bgolly's own clock, and the last population."""
    steps = "-i", generations, "-m", generations
    report = output("bgolly", "-a", algorithm, "-s", GOLLYS_RULES, "-b", *steps, path)
    (began, _), *_, (ended, population) = re.findall(rb"([0-9.e-]+) pop ([0-9,]+)", report)
    return float(ended) - float(began), int(population.replace(b",", b""))


def populations(report):
    """Of each generation that bgolly has printed."""
    return [int(n.replace(b",", b"")) for n in re.findall(rb"(?m)^[0-9,]+: ([0-9,]+)$", report)]


def runs_in(path):
    """The body of an RLE file, however its lines are broken."""
    return "".join(line for line in path.read_text().splitlines() if line[0] not in "#x")


def numpy_frames(kind, alive, generations, frequency, integer=numpy.uint8):
    """The population and rows of every printed generation. NumPy's default `integer` is `int`."""
    padded = numpy.pad(alive.astype(integer), 1)
    age = numpy.zeros(alive.shape, integer)
    conway = numpy.full(alive.shape, kind == "ConwayCell")
    for number in range(generations + 1):
        alive = padded[1:-1, 1:-1] == 1
        if number % frequency == 0:
            digits = numpy.frombuffer(b"0123456789+", numpy.uint8)[age]
            live, dead = numpy.where(conway, ord("*"), digits), numpy.where(conway, *b".-")
            text = numpy.where(alive, live, dead).astype(numpy.uint8)
            yield int(alive.sum()), [row.tobytes() for row in text]
        sides = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
        if kind != "FredkinCell":
            total = sides + padded[:-2, :-2] + padded[:-2, 2:] + padded[2:, :-2] + padded[2:, 2:]
            following = (total == 3) | (alive & (total == 2))
        if kind != "ConwayCell":
            odd = (sides == 1) | (sides == 3)
            age += alive & odd & (age < 10)
            following = odd if kind == "FredkinCell" else (conway & following) | (~conway & odd)
        if kind == "Cell":
            conway |= age == 2
        padded[1:-1, 1:-1] = following
