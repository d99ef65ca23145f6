import gzip

import pytest

from life import Life
from life.patterns.formats import write_pattern
from life.space.forest import MAX_LEVEL
from tests.patterns.test_patterns import GLIDER, picture, read, written

LEAF = "[M2]\n.*$..*$***$\n"


def tiling(level):
    """A glider in every 8x8 block of a square that is 2^level across."""
    return LEAF + "".join(f"{n} {n - 3} {n - 3} {n - 3} {n - 3}\n" for n in range(4, level + 1))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (LEAF, GLIDER),
        ("[M2]\n.*$..*$***\n4 0 0 1 0", GLIDER),
        ("[M2]\n.......*$\n*$\n4 1 2 0 0\n5 0 0 0 3\n", ["**"]),
        ("[M2] (golly 3.3)\n#R B3/S23\n#G 7\n", []),
        ("[M2]\n#R /2/3\n1 1 2 0 1\n", ["*o", ".*"]),
        ("[M2]\n#R 345/2/4\n1 0 0 0 1\n1 2 0 0 3\n2 1 0 0 2\n", ["*..", ".o.", "..p"]),
        ("[M2]\n#R B3/S23:P4,3\n$$$$$$$*$\n4 0 1 0 0\n", ["....", "..*.", "...."]),
    ],
)
def test_readings(text, rows):
    assert picture(read(text)) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LEAF + "4 0 0 0 2", "p:3: node 2 is used before it is defined"),
        (LEAF + "5 0 0 0 1", "p:3: expected a child of level 4, but node 1 has 3"),
        (LEAF + "999999999 0 0 0 0", f"p:3: expected a level from 1 to {MAX_LEVEL}"),
        (tiling(MAX_LEVEL + 1), f"p:{MAX_LEVEL}: expected a level"),
        (LEAF + "0 0 0 0 0", "p:3: expected a level"),
        (LEAF + "4 0 0 -1 0", "p:3: expected a level and four nodes"),
        (LEAF + "4 0 0 1", "p:3: expected a level and four nodes"),
        (LEAF + "4 0 0 0 1\n*$\n", "p:4: .*cut short"),
        (LEAF + ".........*$", "p:3: expected up to 8 rows"),
        (LEAF + "$$$$$$$$*$", "p:3: expected up to 8 rows"),
        ("[M2]\n#R /2/3\n1 0 0 3 0", "p:3: 3 is a state of a multi-state rule"),
        ("[M2] (golly 3.3)\n", "cut short"),
        ("[M2]\n#FRAMES 2 0 2^0\n", "timeline"),
    ],
    ids=lambda value: value[-24:],
)
def test_refusals_name_their_line(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_the_largest_tree_costs_only_its_distinct_nodes():
    pattern = read(tiling(MAX_LEVEL))
    assert pattern.region.counts()[1] == 5 * 4 ** (MAX_LEVEL - 3)
    assert written(pattern, "mc").splitlines()[3:] == tiling(MAX_LEVEL).splitlines()[1:]


@pytest.mark.parametrize("form", ["rle", "cells", "grid"])
def test_a_huge_pattern_is_not_spelled_out(form):
    facts = f"generation 9 has population {5 * 4**37:,} and spans {2**40 - 5:,} rows"
    with pytest.raises(ValueError, match=rf"{facts}.*save it as .*\.mc"):
        write_pattern(read(tiling(40))._replace(generation=9), form, lossy=True)


def test_cells_beyond_64_bits_pass_from_rle_through_macrocell():
    far = 10**40
    text = f"x = {far + 1}, y = {far + 1}, rule = B3/S23\no{far}$\n{far}bo!\n"
    pattern = read(written(read(text), "mc"))
    assert dict(pattern.region.cells()) == {(0, 0): 1, (far, far): 1}


def test_a_saved_plane_keeps_its_place(tmp_path):
    life = Life.load("glider")
    life.advance(400)
    life.save(tmp_path / "a.mc.gz")
    assert gzip.decompress((tmp_path / "a.mc.gz").read_bytes()).startswith(b"[M2]")
    again = Life.load(tmp_path / "a.mc.gz").snapshot()
    assert (again.position, list(again.rows)) == ((100, 100), GLIDER)
