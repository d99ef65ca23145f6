"""One `Life` in the hands of several threads."""

import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from life import ConwayCell, Life
from tests.support import FAST_ENGINES, NEEDS_LINUX, printed_by

GLIDER = ".*.", "..*", "***"


@pytest.fixture(autouse=True)
def restless():
    former = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(former)


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        for future in [pool.submit(job) for job in jobs]:
            future.result()


def check(generation):
    """A glider goes one square down and right in four generations."""
    if generation.number % 4 == 0:
        moved = generation.number // 4
        rows = generation.rows[moved - generation.position[0] :][:3]
        assert tuple(row[moved - generation.position[1] :][:3] for row in rows) == GLIDER


@pytest.mark.parametrize("engine", FAST_ENGINES)
@pytest.mark.parametrize("edges", ["wrap", "open"])
def test_a_board_and_its_number_never_part(edges, engine):
    life = Life(ConwayCell, rows=160, columns=160, edges=edges, engine=engine)
    life.place("glider", 0, 0)

    def advance():
        for _ in range(30):
            life.advance(5)

    def look():
        for _ in range(30):
            for generation in (life.snapshot(), life.copy().snapshot(), *life.generations(4)):
                check(generation)

    together(advance, advance, look, advance, advance)
    assert life.snapshot().number == 600
    check(life.snapshot())


def test_no_placing_is_lost():
    life = Life(ConwayCell, rows=40, columns=200)

    def blocks(row):
        for column in range(0, 200, 5):
            life.place("block", row, column)
            life.advance()

    together(*(lambda row=row: blocks(row) for row in (0, 10, 20, 30)))
    assert (life.snapshot().number, life.snapshot().population) == (160, 160 * 4)


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda life: pickle.loads(pickle.dumps(life))]
)
def test_a_copy_does_not_wait_for_its_original(twin):
    life = Life.load("glider")
    with life._lock.here():
        other = twin(life)
        together(lambda: other.advance(8))
    assert (life.snapshot().position, other.snapshot().position) == ((0, 0), (2, 2))


@pytest.mark.parametrize("edges", ["dead", "open"])
def test_a_board_can_be_copied_while_it_is_first_read(edges):
    life = Life.load("glider", rows=30, columns=30, edges=edges, engine="objects")

    def advance():
        for _ in range(30):
            life.advance()
            str(life)

    def pickled():
        for _ in range(30):
            assert copy.deepcopy(life).snapshot().population == 5

    together(advance, pickled)


@NEEDS_LINUX
def test_a_fork_does_not_wait_for_a_thread_that_it_lacks():
    script = """if True:
        import os, threading
        from life import Life
        life = Life.load("glider")
        holder = threading.Thread(target=life._lock.here().acquire)
        holder.start()
        holder.join()
        if os.fork() == 0:
            life.advance(4)
            print(life.snapshot().position)
        else:
            os.wait()
    """
    assert printed_by(script) == b"(1, 1)\n"
