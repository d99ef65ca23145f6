"""Guns and puffers, and collections whose period is too long to wait for."""

import json
import re
from math import lcm

import pytest

from life import Life
from tests.analysis.naive import after, glider, islands, moved, picture, plane
from tests.analysis.test_analyze import GOLLY, counts, needs_golly
from tests.patterns.golly import bgolly, needs_bgolly


def test_the_gosper_gun(life):
    found = json.loads(life("analyze", "gosper-gun", "--generations", 500, "--json").out)
    assert (found["fate"], found["period"]) == ("unsettled", None)
    assert found["growth"] == {"period": 30, "cells": 5}
    text = life("analyze", "gosper-gun", "--generations", 500).out
    assert "It gains 5 cells every 30 generations.\nThat is observed, not proved" in text


@needs_golly
@needs_bgolly
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("Guns/gun-p165mwss.rle", 1000),
        ("Puffers/pi-fuse-puffer.rle", 4000),
        ("Rakes/basic-rakes.rle", 1000),
        ("switch-engine.rle", 4000),
    ],
)
def test_growth_is_what_bgollys_populations_show(name, start, tmp_path):
    (tmp_path / "switch-engine.rle").write_text("x = 8, y = 6\n6bo$4bob2o$4bobo$4bo$2bo$obo!\n")
    path = GOLLY / name if "/" in name else tmp_path / name
    report = bgolly("-i", 1, "-m", start + 3000, path).replace(",", "")
    sizes = [int(size) for size in re.findall(r"(?m)^\d+: (\d+)$", report)][start:]
    for period in range(1, 1000):
        if len(gains := {b - a for a, b in zip(sizes, sizes[period:], strict=False)}) == 1:
            break
    growth = Life.load(path).analyze(start).growth
    assert (growth.period, {growth.cells}) == (period, gains)


@needs_golly
def test_a_breeder_has_no_growth():
    assert Life.load(GOLLY / "Breeders/breeder.lif").analyze(1000).growth is None


@pytest.mark.parametrize("name", ["r-pentomino", "block", "replicator"])
def test_nor_has_anything_else(name):
    assert Life.load(name).analyze(100).growth is None


def test_nor_has_a_gun_that_a_glider_will_soon_wreck():
    life = Life.load("gosper-gun")
    life.place("glider", -200, -190)  # which needs some 800 generations to get there
    assert life.analyze(0).growth is None


BLINKER, BLOCK = picture("***"), picture("** **")
PENTADECATHLON = picture("..*....*.. **.****.** ..*....*..")
FIGURE_EIGHT = picture("***... ***... ***... ...*** ...*** ...***")


def test_packed_oscillators_are_told_apart_beside_a_ship_that_leaves():
    pieces = PENTADECATHLON, moved(FIGURE_EIGHT, 0, 19), moved(BLINKER, 12, 0), moved(BLOCK, 11, 8)
    found = plane(*pieces, glider(60, 60)).analyze()
    assert (found.fate, found.generation, found.period) == ("settled", 0, 120)
    expected = {"pentadecathlon", "xp8_gk2gb3z11", "blinker", "block", "glider"}
    assert counts(found) == dict.fromkeys(expected, 1)


def test_of_a_collection_that_is_too_large_the_smallest_are_named(monkeypatch):
    monkeypatch.setattr("life.analysis.census.MAX_WORK", 100)
    pieces = PENTADECATHLON, moved(FIGURE_EIGHT, 0, 19), moved(BLINKER, 12, 0), moved(BLOCK, 11, 8)
    found = plane(*pieces).analyze()
    assert found.period == 120
    assert counts(found) == {"group too large to separate": 2, "blinker": 1, "block": 1}


def test_a_glider_that_is_still_on_its_way_to_them_is_waited_for():
    pieces = PENTADECATHLON, moved(FIGURE_EIGHT, 0, 19), glider(-300, -295)
    assert plane(*pieces).analyze(600).fate == "unsettled"


@needs_golly
@pytest.mark.slow
@pytest.mark.parametrize("name", ["billiard-table.rle", "unique-high-period.rle"])
def test_a_collections_period_is_the_least_common_multiple(name):
    life = Life.load(GOLLY / "Oscillators" / name)
    found = life.analyze()
    life.advance(found.generation)
    history = [picture(" ".join(life.snapshot().rows))]
    for _ in range(150):
        history.append(after(history[-1]))
    periods = [
        next(n for n in range(1, 151) if history[n] & island == history[0] & island)
        for island in islands(set().union(*history), reach=2)
    ]
    assert (found.fate, found.period) == ("oscillator", lcm(*periods))
    assert sum(entry.count for entry in found.census if entry.code) >= len(periods)
