"""What `check` says of why populations are wrong."""

import re
from itertools import accumulate

import pytest

from tests import oracle
from tests.grading.outputs import CAUSE, printed, said, solved, soups, with_bug


@pytest.mark.parametrize(
    ("population", "line"),
    [
        (lambda board: 0, "Inferred rule: the population is always 0."),
        (lambda board: oracle.population(board[:-1]), "population leaves out the last row."),
        (lambda board: "".join(oracle.rows_of(board)).count("*"), "leaves out the Fredkin cells."),
        (lambda board: oracle.population(board) + len(board), "Where: in the populations, by the"),
    ],
)
def test_what_is_printed_as_the_population(population, line):
    text = said(soups("Cell"), printed(soups("Cell"), population=population))
    assert line in text
    assert "Every grid is right." in text


def test_populations_that_are_as_often_too_high_as_too_low_get_no_count():
    cases, errors = soups("Cell", 5, count=1), iter([3, -2, 1, -1, 4, -7])
    output = printed(cases, population=lambda board: oracle.population(board) + next(errors))
    assert "Most often" not in said(cases, output)


def test_populations_that_follow_no_formula_are_counted():
    cases, errors = soups("Cell", 5, count=1), iter([0, -2, 0, -1, 4, -7])
    output = printed(cases, population=lambda board: oracle.population(board) + next(errors))
    assert "\nMost often: the population is too low (3 of 6 times)." in said(cases, output)


def with_populations(output, figures):
    figures = iter(figures)
    return re.sub(r"(?<=Population = )\d+", lambda _: str(next(figures)), output)


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        (lambda right: [right[0], *right[::3]], "is that of the frame printed before"),
        (lambda right: [right[0], *right][::3], "is that of the generation before"),
        (lambda right: list(accumulate(right))[::3], "is the sum over all generations so far"),
    ],
)
def test_a_population_of_other_generations(figures, words):
    (case,) = soups("FredkinCell", 9, 3, count=1)
    right = list(map(oracle.population, oracle.history(*case[:3])))
    output = with_populations(oracle.transcript([case]), figures(right))
    assert f"Inferred rule: the population {words}." in said([case], output)


def test_one_frame_a_case_shows_no_constant_error():
    cases = soups("Cell", 0)
    assert not CAUSE.search(said(cases, with_populations(solved(cases), [100, 200, 300])))


def test_grids_that_are_missing_are_not_called_right():
    cases = soups("ConwayCell")
    output = re.sub(r"(?m)^[.*]+\n", "", solved(cases, "population"))
    assert "the population is" in said(cases, output)
    assert "is right" not in said(cases, output)


def test_wrong_cells_hide_no_wrong_population():
    text = with_bug(soups("ConwayCell"), "lonely+population")
    assert "Inferred rule: a live Conway cell with 2 live neighbors dies" in text
    assert "the population leaves out the first row" in text


def test_a_formula_is_no_cause_while_the_grids_are_not_reproduced():
    cases = soups("ConwayCell")
    output = solved(cases, "population").replace("**.", "*.*", 5)
    assert "Inferred rule" not in said(cases, output)
