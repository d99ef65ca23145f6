"""What is only there for speed never costs the answer."""

import mmap
import os
import subprocess
import sys

import pytest

from life import ConwayCell, Life
from life.course.runner import Runner
from life.engine import race
from life.engine.native import leaves, memory
from life.engine.native.board import NativeBoard
from life.plumbing import pool
from tests import oracle
from tests.course.test_runner import solved
from tests.engine.test_boards import agrees
from tests.support import ENVIRONMENT, LIFE, NEEDS_COMPILER, NEEDS_LINUX, random_rows

ROWS = random_rows(".*", 50, 40)
CASES = [("ConwayCell", ROWS, 6, 2)] * 5


def refuse(error):
    def fail(*_, **__):
        raise error

    return fail


def r_pentomino_settles():
    life = Life.load("r-pentomino", engine="native")
    life.advance(1103)
    assert life.snapshot().population == 116


@NEEDS_COMPILER
@pytest.mark.parametrize("threads", [0, 1])
def test_where_threads_cannot_start(monkeypatch, force_shape, no_threads, threads):
    monkeypatch.setattr(Runner, "_worth_threads", lambda runner: True)
    monkeypatch.setattr(memory, "band_count", lambda *_: 3)
    monkeypatch.setattr(leaves, "LONG_TURN", 0)
    force_shape("leaves")
    no_threads += [True] * threads
    r_pentomino_settles()
    no_threads += [True] * threads
    assert solved(CASES, "native") == oracle.transcript(CASES)


def test_each_job_is_done_once_and_its_error_reaches_the_caller(no_threads):
    no_threads.append(True)
    workers, done = pool.Pool(4), []
    results = [workers.submit(done.append, n) for n in range(9)]
    with pytest.raises(ValueError, match="invalid literal"):
        workers.submit(int, "x")()
    workers.close()
    assert (len(workers.threads), [each() for each in results]) == (1, [None] * 9)
    assert done == list(range(9))


def test_where_the_cores_are_a_secret(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", refuse(PermissionError()), raising=False)
    assert pool.cores() == os.cpu_count()


def under(limits, *command):
    script = f'{limits}; exec "$@"'
    done = subprocess.run(
        ["sh", "-c", script, "sh", *command], env=ENVIRONMENT, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


@NEEDS_LINUX
@pytest.mark.parametrize(
    ("limits", "threads"),
    [("ulimit -v 110000", 0), ("ulimit -d 524288", 0), ("ulimit -v 5000000", 2), (":", 3)],
)
def test_threads_leave_the_address_space_to_the_job(limits, threads):
    script = "from life.plumbing.pool import Pool; print(len(Pool(3).threads))"
    assert under(limits, sys.executable, "-c", script) == f"{threads}\n"


@NEEDS_LINUX
@pytest.mark.parametrize(
    "limits",
    [
        "ulimit -s 1000000; ulimit -v 800000",
        "ulimit -v 110000; export CC=false",
        "ulimit -v 50000",
        "ulimit -f 0",
        "ulimit -n 7",
    ],
)
def test_a_long_file_under_a_graders_limits(tmp_path, limits):
    rows = ["**" + "." * 198] * 2 + ["." * 200] * 198
    (tmp_path / "a.in").write_text(oracle.grid_text([("ConwayCell", rows, 2000, 2000)] * 16))
    start = oracle.transcript([("ConwayCell", rows, 0, 1)])
    answer = "\n".join([start, "Generation = 2000, Population = 4.", *rows, ""])
    assert under(limits, *LIFE, tmp_path / "a.in") == "\n".join([answer] * 16)


@NEEDS_LINUX
def test_an_arena_in_python_keeps_within_a_limit():
    script = """if True:
        from life import Life
        gun = Life.load("gosper-gun", engine="bits")
        gun.advance(30_000)
        arena = gun._timeline.board._root[0].arena
        print(gun.snapshot().population, arena._room * arena._bytes_a_node <= 100_000 * 1024)
    """
    assert under("ulimit -v 200000", sys.executable, "-c", script) == f"{36 + 5 * 1000} True\n"


@NEEDS_COMPILER
def test_without_huge_pages(always_a_tree, monkeypatch):
    class Plain(mmap.mmap):
        madvise = refuse(OSError(22, "Invalid argument"))

    monkeypatch.setattr(mmap, "mmap", Plain)
    r_pentomino_settles()


@NEEDS_COMPILER
def test_an_arena_leaves_as_much_as_it_takes(always_a_tree, monkeypatch):
    room, blocks, real = 50_000_000, [], mmap.mmap

    def limited(file, size, **options):
        if size + sum(len(block) for block in blocks if not block.closed) > room:
            raise OSError(12, "Cannot allocate memory")
        blocks.append(real(file, size, **options))
        return blocks[-1]

    monkeypatch.setattr(mmap, "mmap", limited)
    r_pentomino_settles()
    assert room / 4 < sum(len(block) for block in blocks if not block.closed) <= room / 2


@NEEDS_COMPILER
@pytest.mark.parametrize("failing", ["_pack", "_stepped"])
def test_a_native_board_that_does_not_fit_goes_on_as_bits(monkeypatch, failing):
    monkeypatch.setattr(NativeBoard, failing, refuse(MemoryError()))
    agrees("native", "ConwayCell", ROWS, "wrap", generations=3)


@NEEDS_COMPILER
@pytest.mark.parametrize("failing", ["__init__", "after"])
def test_leaves_that_do_not_fit_go_on_as_a_tree(monkeypatch, failing):
    monkeypatch.setattr(race, "LONG", 10**9)  # so that the run would start as leaves
    monkeypatch.setattr(leaves.NativeLeaves, failing, refuse(MemoryError()))
    r_pentomino_settles()


@NEEDS_COMPILER
@pytest.mark.parametrize("long", [0, 10**9], ids=["first", "on trial"])
def test_a_tree_that_does_not_fit_goes_on_as_leaves(monkeypatch, long):
    monkeypatch.setattr(race, "LONG", long)
    monkeypatch.setattr(race, "CONVERTING", 1)
    monkeypatch.setattr("life.engine.native.arena.NativeTree._home", refuse(MemoryError()))
    r_pentomino_settles()


def test_memory_that_runs_out_for_good_leaves_the_board_whole(monkeypatch):
    life = Life(ConwayCell, rows=3, columns=3, live=[(1, 0), (1, 1), (1, 2)], engine="bits")
    life.advance(1)
    monkeypatch.setattr("life.engine.bits.BitsBoard.after", refuse(MemoryError()))
    with pytest.raises(MemoryError, match="generation 1"):
        life.advance(1)
    assert (life.snapshot().number, life.snapshot().rows) == (1, (".*.",) * 3)
