import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life.course.reading import read_cases
from life.course.runner import Runner
from life.plumbing.sharing import ignore
from tests import oracle
from tests.support import ENGINES, ROOT, boards

CASES = st.lists(
    st.builds(lambda board, *run: (*board, *run), boards(), st.integers(0, 12), st.integers(1, 5)),
    min_size=1,
    max_size=6,
)


def solved(cases, engine, progress=ignore):
    parsed = read_cases(oracle.grid_text(cases).encode(), "t.in")
    return b"".join(Runner(parsed, engine).transcript(progress)).decode()


def test_the_stored_output_is_the_oracles():
    cases = oracle.grid_cases((ROOT / "RunLife.in").read_text())
    assert (ROOT / "RunLife.out").read_bytes().decode() == oracle.transcript(cases)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=15)
@given(CASES)
def test_transcripts(engine, cases):
    assert solved(cases, engine) == oracle.transcript(cases)
