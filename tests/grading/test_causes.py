"""What `check` says of why cells are wrong."""

import re

import pytest

from life.course.reading import read_cases
from life.grading.diagnosis.diagnose import diagnose
from tests import oracle
from tests.grading.outputs import CAUSE, printed, report, said, solved, soups, with_bug
from tests.grading.programs.solver import solve
from tests.support import random_rows

STARTING_AGE = "Known mistake: a cell's starting age is printed in generation 0, but stored as 0"
ONLY_AGES = "he right cells live in every frame, and only their ages are wrong."


def aged(kind):
    return soups(kind, symbols="---001389")


@pytest.mark.parametrize("kind", ["FredkinCell", "Cell"])
def test_lost_starting_ages_and_an_age_that_is_reset_are_told_apart(kind):
    lost, reset = with_bug(aged(kind), "lost-ages"), with_bug(aged(kind), "age-reset")
    assert f"{STARTING_AGE}. It fits every case." in lost
    assert "reset" not in lost
    assert "starting age" not in reset


@pytest.mark.parametrize("kind", ["FredkinCell", "Cell"])
@pytest.mark.parametrize(
    ("bug", "line"),
    [
        ("short-bounds", "Inferred rule: a live cell in the last row is never counted"),
        ("early-plus", "Known mistake: '+' is printed at the wrong age"),
        ("age-reset", "Known mistake: a Fredkin cell's age is reset"),
    ],
)
def test_lost_starting_ages_hide_no_other_bug(kind, bug, line):
    text = with_bug(aged(kind), f"lost-ages+{bug}")
    assert STARTING_AGE in text
    assert line in text
    assert text.count("With the other causes, it fits every case.") == 2


def test_a_misread_input_hides_no_other_mistake():
    text = with_bug(aged("FredkinCell"), "no-ages+age-reset")
    assert "Known mistake: starting ages are misread" in text
    assert "Known mistake: a Fredkin cell's age is reset" in text


def test_it_is_said_where_only_ages_are_wrong_with_or_without_a_cause():
    def fate(kind, cell, sides, corners, y, x, **_):
        species, alive, age = oracle.fate(kind, cell, sides, corners)
        return species, alive, age + (y * x) % 3

    cases = soups("FredkinCell")
    unexplained = said(cases, printed(cases, fate))
    assert "No known mistake" in unexplained
    assert f"\nT{ONLY_AGES}" in unexplained
    assert f"\nT{ONLY_AGES}" in with_bug(cases, "age-reset")
    assert f"\nIn Life<FredkinCell>, t{ONLY_AGES}" in with_bug(cases + soups("Cell"), "age-reset")
    assert ONLY_AGES not in with_bug(cases, "age-reset+index")
    assert ONLY_AGES not in said(cases, solved(cases, "age-reset").replace("\n-", "\n0", 1))


def test_a_fredkin_cell_that_survives_counts_above_four_hides_no_mistake():
    text = "1\n\n3 4\n2\n2 3\n2 0\n4 1\n"
    output = solve(text, "Cell", "push+as-worded").encode()
    lines = report(diagnose(read_cases(text.encode(), "LifeCell"), output))
    assert "Known mistake: on a mixed board a cell is counted by its own" in "".join(lines)


def test_each_case_is_told_the_kind_that_it_ran_as():
    cases = [("Cell", ["---", "000", "---"], 2, 1), ("Cell", ["00"], 3, 1)]
    ran = [("ConwayCell", ["...", "***", "..."], 2, 1), ("FredkinCell", ["00"], 3, 1)]
    assert re.findall(r"output of (.*?)\.", said(cases, oracle.transcript(ran))) == [
        "Life<ConwayCell>, in case 1 only",
        "Life<FredkinCell>, in case 2 only",
    ]


def test_pairs_are_drawn_with_the_cells_of_the_kind_that_ran():
    text = "1\n\n1 2\n2\n0 0\n0 1\n2 1\n"
    diagnosis = diagnose(read_cases(text.encode(), "LifeConway"), solve(text, "Cell").encode())
    assert "this is the output of Life<Cell>. It fits every case." in "".join(report(diagnosis))


def test_of_two_mistakes_the_one_that_gives_all_cases_is_named():
    """Lost starting ages would give the Fredkin cases too, but would spoil the last."""
    cases = [("FredkinCell", ["3--"], 2, 1)] * 4 + [("Cell", ["33"], 1, 1)]
    assert solved(cases[:4], "lost-ages") == solved(cases[:4], "age-reset")
    assert "reset when it dies. It fits every case." in with_bug(cases, "age-reset")


def test_other_mistakes_that_fit_are_named_as_rivals():
    assert re.search(
        r"Known mistake: cells never mutate .*\nBut: another .*: cells mutate a generation late\.$",
        with_bug([("Cell", ["00"], 2, 1)], "never"),
    )


def test_a_mistake_that_gives_only_some_wrong_cases_is_not_the_verdict():
    first, second = soups("FredkinCell", count=2)
    text = said([first, second], solved([first], "age-reset") + "\n" + solved([second], "wrap"))
    assert "Known mistake:" not in text
    assert "case 1 exactly: a Fredkin cell's age is reset when it dies." in text
    assert "case 2 exactly: the edges wrap around." in text


def test_each_kind_may_have_a_bug_of_its_own():
    conway, fredkin = soups("ConwayCell"), soups("FredkinCell")
    text = said(conway + fredkin, solved(conway, "wrap") + "\n" + solved(fredkin, "in-place"))
    assert "Known mistake: in Life<ConwayCell>, the edges wrap around." in text
    assert "Known mistake: in Life<FredkinCell>, cells are updated in place" in text


def test_a_table_is_read_from_the_frames():
    def fate(kind, cell, sides, corners, **_):
        after = oracle.fate(kind, cell, sides, corners)
        return ("fredkin", False, 0) if cell[:2] == ("conway", True) and not after[1] else after

    cases = soups("Cell", symbols="-0.**")
    assert re.search(
        r"\nInferred rule: a live Conway cell with 0, 1.* 4.* live neighbors becomes a dead "
        r"Fredkin cell; it should become a dead Conway cell \((\d+) of \1 times\)\. It fits every",
        said(cases, printed(cases, fate)),
    )


@pytest.mark.parametrize(
    ("kind", "bug", "words"),
    [
        ("ConwayCell", "lonely", "a live Conway cell with 2 live neighbors dies"),
        ("Cell", "stillborn", "a cell that mutates becomes a dead Conway cell"),
        ("FredkinCell", "death-age", "a Fredkin cell also gets older when it dies"),
        ("FredkinCell", "index", "a live cell in row 0, column 0 is never counted"),
        ("FredkinCell", "last-row", "nothing in the last row is ever updated"),
        ("FredkinCell", "dots", "what should be a '-' is printed as '.'"),
    ],
)
def test_frames_that_are_far_apart(kind, bug, words):
    text = with_bug(soups(kind, 10, 5), bug)
    assert f"Inferred rule: {words}" in text
    assert "Known mistake" not in text


@pytest.mark.parametrize("bug", ["two-digits", "past-nine"])
def test_old_ages_that_are_spelled_out(bug):
    text = with_bug([("FredkinCell", ["00"], 70 if bug == "past-nine" else 140, 7)], bug)
    assert "Known mistake: '+' is printed at the wrong age" in text


def test_a_dead_cell_in_place_of_an_old_one_spells_out_no_age():
    cases = [("FredkinCell", ["++"], 0, 1)]
    assert not CAUSE.search(said(cases, solved(cases).replace("++", "--")))


def test_pairs_that_are_counted_from_one():
    text = "1\n\n3 3\n2\n{}\n1 1\n"
    output = solve(text.format("0 0\n1 0"), "ConwayCell").encode()
    diagnosis = diagnose(read_cases(text.format("1 1\n2 1").encode(), "LifeConway"), output)
    assert "rule: pairs are read as if rows and columns counted from 1" in report(diagnosis)[-1]


def test_a_long_run():
    cases = [("FredkinCell", random_rows("-0", 4, 5), 6000, 3000), *soups("FredkinCell")]
    assert "age is reset when it dies. It fits every case." in with_bug(cases, "age-reset")


def test_a_cell_beyond_the_courses_gets_the_mistakes_that_need_no_rule():
    rows = random_rows(".*", 5, 6)
    wrapped = oracle.history("SeedsCell", rows, 1, wrap=True)[1]
    output = oracle.transcript([("SeedsCell", rows, 0, 1)])
    output += f"\nGeneration = 1, Population = {oracle.population(wrapped)}.\n"
    output += "".join(f"{row}\n" for row in oracle.rows_of(wrapped))
    assert "Known mistake: the edges wrap around" in said([("SeedsCell", rows, 1, 1)], output)


def test_a_kind_that_has_no_table_gets_no_cause():
    cases = [("ModifiedFredkinCell", ["0-0", "-1-"], 3, 1)]
    text = said(cases, oracle.transcript(cases)[:-2] + "7\n")
    assert text.endswith("No known mistake reproduces this.")


def test_a_table_names_only_the_ages_that_go_wrong():
    def fate(kind, cell, sides, corners, **_):
        return oracle.fate(kind, cell, 0 if cell[1:] in [(True, 1), (True, 3)] else sides, corners)

    cases = aged("FredkinCell")
    assert "rule: a live Fredkin cell of age 1 or 3 with 1 or 3" in said(
        cases, printed(cases, fate)
    )


def test_a_board_that_is_read_upside_down():
    cases = soups("ConwayCell")
    output = oracle.transcript([(kind, rows[::-1], *run) for kind, rows, *run in cases])
    assert "Inferred rule: the board is upside down" in said(cases, output)


@pytest.mark.parametrize(
    ("fails", "words"),
    [
        (lambda y, rows, **_: y == rows - 1, "only in the last row ("),
        (lambda y, x, **_: 0 in (y, x), "only in the first row and column ("),
        (lambda x, **_: x >= 6, "only from column 6 on ("),
        (lambda y, **_: y == 4, "only in row 4 ("),
        (lambda at, **_: at == 0, "only in generation 1 ("),
        (lambda at, **_: at >= 3, "only from generation 4 on ("),
        (lambda x, rows, **_: x == 0 and rows == 9, "only in the first column, in case 2 ("),
    ],
)
def test_errors_that_follow_the_place(fails, words):
    def fate(kind, cell, sides, corners, **where):
        return cell if fails(**where) and not cell[1] else oracle.fate(kind, cell, sides, corners)

    text = said(soups("FredkinCell"), printed(soups("FredkinCell"), fate))
    assert f"Where: {words}" in text
    assert re.search(r"There: .* stays dead; it should be born \((\d+) of \1 times", text)


def test_errors_in_one_case_of_several():
    def fate(kind, cell, sides, corners, x, y, rows, **_):
        return cell if rows == 9 and (x + y) % 3 == 0 else oracle.fate(kind, cell, sides, corners)

    cases = soups("FredkinCell")
    assert "Where: only in case 2 (" in said(cases, printed(cases, fate))


def test_a_wrong_rule_and_a_wrong_place_are_told_apart():
    def fate(kind, cell, sides, corners, y, **_):
        return "conway", sides + corners == 3 and (cell[1] or y > 0), 0

    cases = soups("ConwayCell", count=6, symbols="..*")
    assert re.search(
        r"Most often: .* 2 live neighbors dies.*\nWhere: otherwise only in the first row",
        said(cases, printed(cases, fate)),
    )


def test_errors_without_a_pattern_are_only_counted():
    chances, flips = [], []

    def fate(kind, cell, sides, corners, y, x, at, rows):
        if cell[1:] == (False, 0) and not sides:
            chances.append(cell)
            if (31 * y + 17 * x + 7 * at + rows) % 5 == 0:
                flips.append(cell)
                return "fredkin", True, 0
        return oracle.fate(kind, cell, sides, corners)

    text = said(soups("FredkinCell"), printed(soups("FredkinCell"), fate))
    assert text.endswith(
        "Most often: a dead Fredkin cell of age 0 with 0 live neighbors is born; it should stay "
        f"dead ({len(flips)} of {len(chances)} times)."
    )
    assert not CAUSE.search(text)
