"""What happens when the system refuses threads, processes or memory."""

import mmap
import subprocess

import pytest

from life import ConwayCell, Life
from life.engine.native import leaves, memory
from life.plumbing import pool
from tests import oracle
from tests.engine.test_boards import agrees
from tests.support import ENVIRONMENT, LIFE, NEEDS_COMPILER, NEEDS_LINUX, printed_by, random_rows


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
    monkeypatch.setattr(memory, "band_count", lambda *_: 3)
    monkeypatch.setattr(leaves, "LONG_TURN", 0)
    force_shape("leaves")
    no_threads += [True] * threads
    r_pentomino_settles()
    agrees("native", "ConwayCell", random_rows(".*", 50, 40), "dead", generations=3)


@pytest.mark.parametrize("threads", [0, 1, 4])
def test_each_job_is_done_once_and_its_error_reaches_the_caller(no_threads, threads):
    no_threads += [True] * threads
    done = []
    with pool.Threads(4) as workers:
        list(workers.map(done.append, range(9)))
        with pytest.raises(ValueError, match="invalid literal"):
            workers.submit(int, "x").result()
    assert sorted(done) == list(range(9))


@pytest.mark.parametrize("before", ["", "add_up()"], ids=["no pool yet", "a pool"])
def test_a_thread_that_outlives_the_main_one(before):
    script = f"""if True:
        import threading
        def add_up():
            from life.plumbing.pool import on_all_cores
            return sum(on_all_cores(abs, [-1, -2, -3]))
        def late():
            threading.main_thread().join()
            print(add_up(), end="")
        {before}
        threading.Thread(target=late).start()
    """
    assert printed_by(script) == b"6"


@NEEDS_LINUX
@pytest.mark.parametrize("compiler", ["cc", "false"])
@pytest.mark.parametrize(
    "limits",
    [
        "ulimit -s 1000000; ulimit -v 800000",
        "ulimit -s 1200000; ulimit -v 2000000",
        "ulimit -v 524288",
    ],
    ids=["no room for a thread", "room for one", "the judge's 512 MB"],
)
def test_a_long_file_under_a_graders_limits(tmp_path, limits, compiler):
    rows = ["**" + "." * 198] * 2 + ["." * 200] * 198
    (tmp_path / "a.in").write_text(oracle.grid_text([("ConwayCell", rows, 2000, 2000)] * 16))
    start = oracle.transcript([("ConwayCell", rows, 0, 1)])
    answer = "\n".join([start, "Generation = 2000, Population = 4.", *rows, ""])
    command = ["sh", "-c", f'{limits}; exec "$@"', "sh", *LIFE, tmp_path / "a.in"]
    variables = ENVIRONMENT | {"CC": compiler}
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", "\n".join([answer] * 16))


@NEEDS_COMPILER
def test_without_huge_pages(always_a_tree, monkeypatch):
    class Plain(mmap.mmap):
        madvise = refuse(OSError(22, "Invalid argument"))

    monkeypatch.setattr(mmap, "mmap", Plain)
    r_pentomino_settles()


@NEEDS_COMPILER
def test_a_refused_arena_is_one_line(life, always_a_tree, monkeypatch):
    monkeypatch.setattr(mmap, "mmap", refuse(OSError(12, "Cannot allocate memory")))
    status, out, err = life("run", "glider", "--generations", 9, "--engine", "native")
    assert (status, out, err.splitlines()[-1]) == (
        2,
        "",
        "life: stopped at generation 0: out of memory",
    )


def test_memory_that_runs_out_leaves_the_board_whole(monkeypatch):
    life = Life(ConwayCell, rows=3, columns=3, live=[(1, 0), (1, 1), (1, 2)], engine="bits")
    life.advance(1)
    monkeypatch.setattr("life.engine.bits.BitsBoard.after", refuse(MemoryError()))
    with pytest.raises(MemoryError, match="generation 1"):
        life.advance(1)
    assert (life.snapshot().number, life.snapshot().rows) == (1, (".*.",) * 3)
