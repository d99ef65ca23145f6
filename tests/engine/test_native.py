"""What only the native engine can get wrong: other CPUs, memory, bands and processes."""

import copy
import ctypes
import mmap
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import ConwayCell, Life
from life.engine.native import board as native
from life.engine.native import compiler, memory
from life.engine.native.library import LIBRARY, Library
from life.kinds.names import kind_named
from life.plumbing import pool
from tests import oracle
from tests.engine.test_boards import EDGES, agrees
from tests.support import NEEDS_COMPILER, boards, printed_by, random_rows

pytestmark = NEEDS_COMPILER
WIDTHS = st.sampled_from([1, 31, 32, 63, 64, 65, 254, 255, 256, 257])


@pytest.fixture
def generic_cpu(fresh_library, monkeypatch):
    commands = compiler.commands
    monkeypatch.setattr(compiler, "commands", lambda: commands()[-1:])


def test_hashlife_for_a_generic_cpu(generic_cpu):
    life = Life.load("gosper-gun", engine="native")
    life.advance(10**6)
    assert life._timeline.board.kernels
    assert life.snapshot().population == 166_713


@pytest.mark.slow
@settings(max_examples=30)
@given(boards(st.integers(1, 4), WIDTHS), EDGES)
def test_code_for_a_generic_cpu(generic_cpu, board, edges):
    agrees("native", *board, edges, generations=3)


def fenced(content, against_end):
    """A copy of a buffer that touches an unreadable page, so that a stray access crashes."""
    page, content = mmap.PAGESIZE, bytes(content)
    room = -(-len(content) // page) * page
    block = mmap.mmap(-1, room + 2 * page)
    base = ctypes.addressof(ctypes.c_char.from_buffer(block))
    for fence in (base, base + page + room):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(fence), page, 0) == 0
    start = page + (room - len(content) if against_end else 0)
    block[start : start + len(content)] = content
    return block, start, base + start


@pytest.mark.skipif(sys.platform == "win32", reason="needs mprotect")
@pytest.mark.parametrize("against_end", [False, True])
@settings(max_examples=30)
@given(boards(st.sampled_from([1, 2, 9, 33]), WIDTHS), EDGES, st.sampled_from([1, 3]))
def test_generated_code_stays_inside_its_buffers(monkeypatch, against_end, board, edges, bands):
    calls = []

    def guarded(function):
        def call(*arguments):
            calls.append(function)
            copies = {
                n: fenced(x, against_end) for n, x in enumerate(arguments) if not isinstance(x, int)
            }
            result = function(
                *[copies[n][2] if n in copies else x for n, x in enumerate(arguments)]
            )
            for n, (block, start, _) in copies.items():
                if not isinstance(arguments[n], bytes):
                    buffer = memoryview(arguments[n]).cast("B")
                    buffer[:] = block[start : start + len(buffer)]
            return result

        return call

    def guarded_kernels(unit):
        kernels = copy.copy(Library.required(LIBRARY, unit))
        for name in ("step", "filled", "pack", "unpack", "count"):
            setattr(kernels, name, guarded(getattr(kernels, name)))
        return kernels

    monkeypatch.setattr(LIBRARY, "required", guarded_kernels)
    monkeypatch.setattr(native, "address", lambda buffer: buffer)
    monkeypatch.setattr(
        memory, "band_count", lambda bitplanes, rows, pitch: bands if rows > 8 else 1
    )
    monkeypatch.setattr(pool, "on_all_cores", lambda work, parts: list(map(work, parts)))
    agrees("native", *board, edges, generations=2)
    assert calls


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("kind", ["ConwayCell", "FredkinCell", "Cell"])
def test_bands_on_threads_agree_with_the_oracle(monkeypatch, kind, edges):
    monkeypatch.setattr(memory, "band_count", lambda *_: 3)
    agrees("native", kind, random_rows(oracle.SYMBOLS[kind], 50, 9), edges, generations=15)


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_a_board_large_enough_for_bands_agrees_with_bits(monkeypatch, edges):
    monkeypatch.setattr(memory, "cores", lambda: 4)
    text = "\n".join(random_rows("-0123456789+", 1000, 1100))
    lives = [
        Life.parse(kind_named("fredkin"), text, edges=edges, engine=e) for e in ("bits", "native")
    ]
    assert memory.band_count(5, 1000, memory.pitch_for(1100)) == 4
    for life in lives:
        life.advance(131)
    assert str(lives[0]) == str(lives[1])


def test_a_tall_thin_board_is_not_padded_to_vectors():
    life = Life(
        ConwayCell, rows=1_000_000, columns=1, live=[(4, 0), (5, 0), (6, 0)], engine="native"
    )
    life.advance()
    assert type(life._timeline.board).__name__ == "BitsBoard"
    assert life.snapshot().population == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_forked_child_does_not_wait_for_its_parents_threads():
    script = """if True:
        import os
        from life import ConwayCell, Life
        life = Life(ConwayCell, rows=2100, columns=2100, engine="native")
        life.copy().advance()
        if os.fork() == 0:
            life.advance()
            print(life.snapshot().number)
        else:
            os.wait()
    """
    assert printed_by(script) == b"1\n"
