"""What `check` says of an output that no known mistake explains."""

import re
from collections import Counter
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import Cell, ConwayCell, FredkinCell
from life.course.reading import read_cases
from life.course.writing import write_cases
from life.grading.diagnosis.diagnose import diagnose, examine
from life.grading.diagnosis.findings import Claim
from life.grading.diagnosis.inference.infer import inferred
from life.grading.diagnosis.inference.observations import Observations
from life.grading.diagnosis.mistakes.known import MISTAKES
from life.grading.diagnosis.mistakes.search import reproduces
from life.grading.diagnosis.report import report
from life.grading.inputs.probes import probes
from tests import oracle
from tests.grading.programs.solver import solve
from tests.support import random_rows

START = {"ConwayCell": ".*", "FredkinCell": "-0", "Cell": "-0"}


def soups(kind, generations=6, frequency=1, count=3):
    boards = [random_rows(START[kind], 8 + seed, 11 - seed, seed) for seed in range(count)]
    return [(kind, rows, generations, frequency) for rows in boards]


def said(cases, output):
    return "\n".join(
        report(diagnose(read_cases(oracle.grid_text(cases).encode(), "a"), output.encode()))
    )


def with_bug(cases, bug):
    return said(cases, solve(oracle.grid_text(cases), "", bug))


def printed(cases, fate, population=oracle.population):
    """The output of a program whose `fate` also knows the square, the board and the generation."""
    blocks = []
    for kind, rows, generations, _ in cases:
        blocks.append(f"*** Life<{kind}> {len(rows)}x{len(rows[0])} ***\n")
        board = oracle.history(kind, rows, 0)[0]
        for number in range(generations + 1):
            heading = f"Generation = {number}, Population = {population(board)}."
            blocks.append("\n".join([heading, *oracle.rows_of(board), ""]))
            if number < generations:
                seen = oracle.step(board, lambda *seen: seen, lambda cell: cell[1])
                board = [
                    [
                        fate(kind, *each, y=y, x=x, rows=len(rows), at=number)
                        for x, each in enumerate(row)
                    ]
                    for y, row in enumerate(seen)
                ]
    return "\n".join(blocks)


def numbers_in(text):
    """The numbers that a phrase such as "0, 2 or 4 to 8" lists."""
    spans = re.findall(r"(\d+)(?: to (\d+)|( or more))?", text)
    return {n for a, b, more in spans for n in range(int(a), 11 if more else int(b or a) + 1)}


@settings(max_examples=40)
@given(
    st.sampled_from(sorted(START)),
    st.sets(
        st.tuples(st.booleans(), st.sampled_from([None, 0, 1, 2]), st.integers(0, 8)), max_size=8
    ),
    st.integers(1, 3),
)
def test_the_inferred_differences_are_exactly_those_seen(kind, flips, count):
    """Each flip makes cells live where they should die, or die, at one age or at any."""
    seen, flipped = Counter(), Counter()

    def fate(kind, cell, sides, corners, **_):
        species, alive, age = cell
        around = sides + corners if species == "conway" else sides
        right = oracle.fate(kind, cell, sides, corners)
        seen[situation := (species, alive, min(age, 10), around)] += 1
        if flips.isdisjoint({(alive, None, around), (alive, age, around)}):
            return right
        flipped[situation] += 1
        if right[1]:
            return species, False, age
        return species, True, age + (alive and species == "fredkin")

    output = printed(soups(kind, 4, count=count), fate)
    evidence = examine(None, output.encode()).evidence
    causes = inferred(Observations(evidence)) if flipped else []
    told = Counter()
    for cause in causes:
        sentence = r"a (\w+) (\w+) cell(.*) with (.*) live neighbors? (.*); it should (.*)"
        state, species, ages, counts, does, should = re.fullmatch(sentence, cause.text).groups()
        ages = numbers_in(ages) or ({0} if ages else range(11))
        meant = set(product([species.lower()], [state == "live"], ages, numbers_in(counts)))
        times = sum(seen[each] for each in meant)
        assert (cause.claim, cause.support) == (Claim.RULE, f"{times:,} of {times:,} times")
        assert (does, should) in [
            *[("dies", "survive"), ("survives", "die")] * (state == "live"),
            *[("stays dead", "be born"), ("is born", "stay dead")] * (state == "dead"),
        ]
        for _, alive, _, around in meant & seen.keys():
            living = ((2, 3) if alive else (3,)) if species == "Conway" else (1, 3)
            assert (around in living) == (should in ("survive", "be born"))
        told.update({each: seen[each] for each in meant})
    assert +told == flipped


def test_one_table_is_one_sentence():
    assert re.search(
        r"\nInferred rule: a live Conway cell with 2 live neighbors dies; "
        r"it should survive \((\d+) of \1 times\)\.$",
        with_bug(soups("ConwayCell"), "lonely"),
    )


@pytest.mark.parametrize(
    ("kind", "bug", "words"),
    [
        ("ConwayCell", "lonely", "rule: a live Conway cell with 2 live neighbors dies"),
        ("Cell", "stillborn", "rule: a cell that mutates becomes a dead Conway cell"),
        ("FredkinCell", "death-age", "rule: a Fredkin cell also gets older when it dies"),
        ("FredkinCell", "index", "Where: beside row 0, column 0"),
        ("FredkinCell", "last-row", "Where: in the last row"),
        ("FredkinCell", "dots", "what should be a '-' is printed as '.'"),
    ],
)
def test_frames_that_are_far_apart(kind, bug, words):
    text = with_bug(soups(kind, 10, 5), bug)
    assert words in text
    assert "Known mistake" not in text


def test_old_cells_that_are_printed_in_several_ways():
    text = with_bug([("FredkinCell", ["00"], 12, 2)], "last-digit")
    assert "only in printing a cell of age 10 or more, which is shown as any of '02'" in text


def test_a_table_that_is_not_shown_to_hold_further_on_says_so():
    (case,) = soups("ConwayCell", 3, count=1)
    later = oracle.transcript([("ConwayCell", case[1], 9, 9)]).rpartition("\nGen")[2]
    output = solve(oracle.grid_text([case]), "", "lonely") + "\nGen" + later
    text = "\n".join(report(diagnose(None, output.encode())))
    assert re.search(r"Inferred rule: .* dies; .*\nBut: .* the others, in case 1\.", text)


@pytest.mark.parametrize(
    ("fails", "words"),
    [
        (lambda y, rows, **_: y == rows - 1, "only in the last row ("),
        (lambda y, x, **_: 0 in (y, x), "only in the first row and column ("),
        (lambda x, **_: x >= 6, "only from column 6 on ("),
        (lambda at, **_: at == 0, "only in the step from generation 0 to 1 ("),
        (lambda rows, **_: rows == 9, "only in case 2 ("),
    ],
)
def test_errors_that_follow_the_place(fails, words):
    def fate(kind, cell, sides, corners, **where):
        return cell if fails(**where) and not cell[1] else oracle.fate(kind, cell, sides, corners)

    text = said(soups("FredkinCell"), printed(soups("FredkinCell"), fate))
    assert f"Where: {words}" in text
    assert re.search(r"There: .* stays dead; it should be born \((\d+) of \1 times", text)


def test_a_wrong_rule_and_a_wrong_place_are_told_apart():
    def fate(kind, cell, sides, corners, y, **_):
        lives = sides + corners == 3 and (cell[1] or y > 0)
        return "conway", lives, 0

    text = said(soups("ConwayCell"), printed(soups("ConwayCell"), fate))
    assert re.search(
        r"rule: .* 2 live neighbors dies.*\nWhere: otherwise only in the first row", text
    )


def test_errors_without_a_pattern_are_only_counted():
    flips = []

    def fate(kind, cell, sides, corners, y, x, at, rows):
        if not cell[1] and not sides and (31 * y + 17 * x + 7 * at + rows) % 5 == 0:
            flips.append(cell)
            return "fredkin", True, cell[2]
        return oracle.fate(kind, cell, sides, corners)

    text = said(soups("FredkinCell"), printed(soups("FredkinCell"), fate))
    assert re.search(rf"Most often: .* 0 live neighbors is born; .* \({len(flips)} of ", text)
    assert not re.search("Known mistake|Inferred|Where", text)


def test_a_long_run_is_imitated_by_the_engine():
    rows = random_rows("-0", 4, 5)
    assert "age is reset" in with_bug(
        [("FredkinCell", rows, 6000, 3000), *soups("FredkinCell")], "age-reset"
    )


def test_a_cell_beyond_the_courses_gets_the_mistakes_that_need_no_rule():
    rows = random_rows(".*", 5, 6)
    wrapped = oracle.history("SeedsCell", rows, 1, wrap=True)[1]
    output = oracle.transcript([("SeedsCell", rows, 0, 1)])
    output += f"\nGeneration = 1, Population = {oracle.population(wrapped)}.\n"
    output += "".join(f"{row}\n" for row in oracle.rows_of(wrapped))
    assert "Known mistake: the edges wrap around" in said([("SeedsCell", rows, 1, 1)], output)


def test_two_known_mistakes_together():
    assert re.findall(r"Known mistake: (.*) \(", with_bug(soups("Cell"), "age-reset+never")) == [
        "a Fredkin cell's age is reset when it dies",
        "cells never mutate in Life<Cell>",
    ]


def test_any_two_known_mistakes_can_be_run_together():
    rows = ["0819-", "-1*.2", "0-+31"]
    (evidence,) = examine(None, oracle.transcript([("Cell", rows, 5, 1)]).encode()).evidence
    ways = [way for each in MISTAKES.values() for way in each]
    verdicts = {reproduces(pair, evidence) for pair in combinations(ways, 2)}
    assert verdicts == {False, True}


def test_a_mistake_that_a_right_case_rules_out_is_not_named():
    """Wrapped edges would give the first case, but would spoil the second."""
    tiny, right = ("FredkinCell", ["0", "-"], 1, 1), ("FredkinCell", ["---", "--0", "---"], 1, 1)
    assert "the edges wrap around" in with_bug([tiny], "index")
    assert "wrap" not in with_bug([tiny, right], "index")


def test_a_mistake_of_some_cases_or_of_one_kind_is_said_to_be_so():
    wrong, right, other = *soups("FredkinCell", count=2), soups("Cell")[0]
    output = solve(oracle.grid_text([wrong]), "", "age-reset") + "\n"
    assert "when it dies, in case 1 only" in said(
        [wrong, right], output + oracle.transcript([right])
    )
    assert "mistake: in Life<FredkinCell>, a" in said(
        [wrong, other], output + oracle.transcript([other])
    )


@pytest.mark.parametrize(
    ("population", "words"),
    [
        (lambda board: 0, "is always 0"),
        (lambda board: oracle.population(board) + 1, "is always 1 too high"),
        (lambda board: oracle.population(board[:-1]), "leaves out the last row"),
        (lambda board: "".join(oracle.rows_of(board)).count("*"), "leaves out the Fredkin cells"),
        (lambda board: oracle.population(board) // 3, "is too low"),
    ],
)
def test_what_is_printed_as_the_population(population, words):
    output = printed(soups("Cell"), lambda *seen, **_: oracle.fate(*seen), population)
    assert f"the population {words} (" in said(soups("Cell"), output)


def test_a_population_that_lags():
    output = oracle.transcript([case := soups("FredkinCell")[0]])
    counts = re.findall(r"Population = (\d+)", output)
    lagging = iter([counts[0], *counts])
    output = re.sub(r"(?<=Population = )\d+", lambda _: next(lagging), output)
    assert "the population is that of the frame printed before" in said([case], output)


def test_wrong_cells_hide_no_wrong_population():
    text = with_bug(soups("ConwayCell"), "lonely+population")
    assert "2 live neighbors dies" in text
    assert "the population leaves out the first row" in text


def test_a_misread_input_hides_no_other_mistake():
    cases = [("FredkinCell", random_rows("-0359", 7, 8), 6, 1)]
    text = with_bug(cases, "no-ages+age-reset")
    assert "starting ages are misread: in generation 0, any of '359'" in text
    assert "Known mistake: a Fredkin cell's age is reset" in text


@pytest.mark.parametrize(
    ("misread", "words"),
    [
        (lambda rows: rows[::-1], "Inferred rule: the board is upside down"),
        (
            lambda rows: [*rows[:-1], "." * len(rows[0])],
            "Where: in generation 0, only in the last row",
        ),
        (lambda rows: [rows[1], *rows[1:]], "Most often:"),
    ],
)
def test_a_misread_board(misread, words):
    cases = soups("ConwayCell")
    output = oracle.transcript([(kind, misread(rows), *run) for kind, rows, *run in cases])
    assert words in said(cases, output)


@pytest.mark.parametrize("kind", [ConwayCell, FredkinCell, Cell])
@pytest.mark.parametrize("grid", [False, True])
def test_the_probes_reach_every_state_with_every_count(kind, grid):
    cases, seen = probes(kind, grid), set()
    for case in cases:
        rows = (
            case.grid.split()
            or solve(write_cases([case._replace(generations=0)]), kind.__name__).split("\n")[3:-1]
        )
        for board in oracle.history(kind.__name__, rows, case.generations - 1):
            oracle.step(board, lambda *each: seen.add(each), lambda cell: cell[1])
    found = {(s, alive, min(age, 10), a + b * (s == "conway")) for (s, alive, age), a, b in seen}
    ages = range(11 if grid or kind is FredkinCell else 2)
    wanted = (
        set(product(["conway"], [False, True], [0], range(9))) if kind is not FredkinCell else set()
    )
    if kind is not ConwayCell:
        wanted |= set(product(["fredkin"], [False, True], ages, range(5)))
    assert wanted - found == set()
    assert {case.frequency for case in cases} == {1}


def test_tiny_cases_that_fit_a_mistake_by_chance_do_not_name_it():
    cases = [("FredkinCell", ["0", "-"], 1, 1), ("ConwayCell", ["**.", "*..", "..."], 2, 1)]
    text = with_bug([*cases, *soups("ConwayCell"), ("Cell", ["0--", "---", "--0"], 3, 1)], "index")
    assert "\nWhere: only beside row 0, column 0" in text
    assert "wrap" not in text


@pytest.mark.parametrize("case", [("FredkinCell", ["0", "-"], 1, 1), ("ConwayCell", ["***"], 1, 1)])
def test_a_cause_that_rests_on_little_names_its_rival(case):
    assert "\nBut: so few cells are wrong that another fault fits too: beside row 0, column 0" in (
        with_bug([case], "index")
    )
