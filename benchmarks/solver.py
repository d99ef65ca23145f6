"""The solver as a whole."""

import os
import random
import subprocess
import sys
from collections import defaultdict
from functools import partial
from itertools import product
from subprocess import DEVNULL

import numpy

from benchmarks import peers
from benchmarks.timing import (
    LIFE,
    NO_COMPILER,
    ROOT,
    agree,
    code_loaded,
    in_turns,
    output,
    process,
    seconds,
    with_cold_cache,
)
from life import ConwayCell, Life
from life.course.reading import read_cases
from life.course.runner import Runner
from life.kinds.names import kind_named

KINDS = "ConwayCell", "FredkinCell", "Cell"
SAMPLE = 10  # of the 100 cases, for the slow peers


def write_cases(path, count=100, side=200, generations=2000, frequency=200):
    """Cases of 700 cells in a 44x44 patch. Gives each one's live cells as an array."""
    draw, corner = random.Random(1), (side - 44) // 2
    text, boards = f"{count}\n", []
    for _ in range(count):
        live = [(corner + n // 44, corner + n % 44) for n in draw.sample(range(44 * 44), 700)]
        pairs = "".join(f"{row} {column}\n" for row, column in live)
        text += f"\n{side} {side}\n700\n{pairs}{generations} {frequency}\n"
        boards.append(numpy.zeros((side, side), bool))
        boards[-1][tuple(zip(*live, strict=True))] = True
    path.write_text(text)
    return boards


def largest(folder):
    """The largest legal file at frequency 200, whole process"""
    boards = write_cases(cases := folder / "cases.in")
    yield (
        "Program",
        "Seconds",
        "MB",
        "Times faster than bgolly",
        "Than NumPy",
        "Than NumPy on bytes",
    )
    commands = _golly_on_the_open_plane(folder, boards) if peers.HAVE_GOLLY else []
    ways = {
        "warm cache": partial(process, runs=1),
        "cold cache": with_cold_cache,
        "no compiler": partial(process, *NO_COMPILER, runs=1),
    }
    peer, figures = [], defaultdict(list)
    for _ in range(15):  # in turns, so that a busy moment on the machine hits all alike
        peer.append(
            seconds(lambda: [subprocess.check_call(c, stdout=DEVNULL) for c in commands], 1)
        )
        for kind, way in product(KINDS, ways):
            figures[kind, way].append(ways[way](*LIFE, cases, "--cell", kind))
    golly = min(peer) if commands else None
    if golly:
        yield "bgolly, Conway, open plane", f"{golly:.2f}", "", "1", "", ""
    for kind in KINDS:
        printed = output(*LIFE, cases, "--cell", kind)
        agree(printed, output(*LIFE, cases, "--cell", kind, "--engine", "bits"), "engines")
        blocks = [block.split() for block in printed.split(b"\n\n") if block[:1] == b"G"]
        ours = [(int(words[5][:-1]), words[6:]) for words in blocks[: 11 * SAMPLE]]

        def with_numpy(integer, kind=kind, ours=ours):
            runs = (peers.numpy_frames(kind, b, 2000, 200, integer) for b in boards[:SAMPLE])
            agree(ours, [frame for run in runs for frame in run], f"NumPy, {kind}")

        slices = [seconds(partial(with_numpy, t), 2) * 100 / SAMPLE for t in (int, numpy.uint8)]
        if golly and kind == "ConwayCell":
            files = [peers.write_rle(folder / f"{n}.rle", boards[n], True) for n in range(SAMPLE)]
            times, populations = zip(*(peers.golly(file, 2000) for file in files), strict=True)
            agree([count for count, _ in ours[10::11]], list(populations), "bgolly, dead edges")
            yield "bgolly, Conway, dead edges", f"{sum(times) * 100 / SAMPLE:.1f}", "", "", "", ""
        yield f"NumPy, {kind}, default integers", f"{slices[0]:.1f}", "", "", "1", ""
        yield f"NumPy, {kind}, bytes", f"{slices[1]:.1f}", "", "", "", "1"
        for way in ways:
            time, memory = min(figures[kind, way])
            ratios = f"{golly / time:.2f}" if golly else "", *(f"{s / time:.1f}" for s in slices)
            yield f"Life, {kind}, {way}", f"{time:.2f}", f"{memory:.0f}", *ratios


def _golly_on_the_open_plane(folder, boards):
    files = [peers.write_rle(folder / f"{n}.rle", board) for n, board in enumerate(boards)]
    for file, board in zip(files[:SAMPLE], boards, strict=False):
        life = Life(ConwayCell, rows=200, columns=200, live=numpy.argwhere(board), edges="open")
        life.advance(2000)
        agree(life.snapshot().population, peers.golly(file, 2000)[1], "bgolly, open plane")
    return [peers.silent_golly(file, 2000) for file in files]


def printing(folder):
    """One 200x200 case at frequency 1 (80 MB)"""
    write_cases(one := folder / "one.in", count=1, frequency=1)
    write_cases(many := folder / "many.in", count=100, frequency=1)
    yield (
        "Kind",
        "GB/s once started",
        "Whole process, s",
        "No compiler, s",
        "MB",
        "MB for 100 cases",
    )
    for kind in KINDS:
        cases = read_cases(one.read_bytes(), "one", kind_named(kind))
        size = sum(map(len, Runner(cases, "native").transcript()))
        with open(os.devnull, "wb") as null:
            rate = (
                size
                / seconds(
                    lambda cases=cases: null.writelines(Runner(cases, "native").transcript()), 15
                )
                / 1e9
            )
        time, memory = process(*LIFE, one, "--cell", kind)
        plain = process(*NO_COMPILER, *LIFE, one, "--cell", kind, runs=2)[0]
        later = process(*LIFE, many, "--cell", kind, runs=1)[1]
        yield kind, f"{rate:.2f}", f"{time:.2f}", f"{plain:.2f}", f"{memory:.0f}", f"{later:.0f}"


def scaling(folder):
    """Ten times the work, from 10 Fredkin cases of 200x200 and 2000 generations"""
    yield "Ten times the", "Times as long, once started", "MB"
    changes = {
        "(nothing)": {},
        "cells": {"side": 632},
        "generations": {"generations": 20_000},
        "cases": {"count": 100},
    }
    base = None
    for name, change in changes.items():
        write_cases(path := folder / "Fredkin.in", **{"count": 10, **change})
        data = path.read_bytes()
        time = seconds(
            lambda data=data: sum(
                map(len, Runner(read_cases(data, "Fredkin"), "native").transcript())
            ),
            9,
        )
        base = base or time
        yield (
            name,
            f"{time / base:.1f}",
            f"{process(*LIFE, path, '--engine', 'native', runs=1)[1]:.0f}",
        )


def start(folder):
    """Small files"""
    write_cases(small := folder / "Cell.in", count=10, side=44, generations=20, frequency=5)
    tiny = folder / "Conway.in"
    tiny.write_text("100000\n" + "\n3 3\n3\n1 0\n1 1\n1 2\n4 2\n" * 100_000)
    inputs = [
        ("`RunLife.in`", ROOT / "RunLife.in", 20),
        ("10 coordinate cases", small, 20),
        ("100,000 blinkers of 3x3", tiny, 2),
    ]
    yield "Input", "Seconds", "Times `python -c pass`", "Code loaded, KB"
    for name, path, runs in inputs:
        (time, _), (bare, _) = in_turns([*LIFE, path], [sys.executable, "-c", "pass"], runs=runs)
        yield name, f"{time:.3f}", f"{time / bare:.1f}", f"{code_loaded(path):.0f}"
