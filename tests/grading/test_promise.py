"""A cause is reproduced from the input, and chance gets none."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from life.grading.diagnosis.causes import search
from life.grading.diagnosis.causes.edits import GUESSES, MISTAKES
from life.grading.diagnosis.causes.explaining import causes_of
from life.grading.diagnosis.causes.program import program_of
from life.grading.diagnosis.causes.simulator import predictions
from life.grading.diagnosis.diagnose import examine
from life.grading.diagnosis.findings import Cause, Claim
from tests import oracle
from tests.grading.marks import slow
from tests.grading.outputs import CAUSE, START, diagnosed, printed, said, solved, soups, with_bug

# The words of each edit, and the bug of the tests' own solver that they describe.
BUGS = {
    "starting age is printed in generation 0": "lost-ages",
    "starting ages are misread": "no-ages",
    "age is reset when it dies": "age-reset",
    "also rises when it is born": "birth-age",
    "also gets older when it dies": "death-age",
    "also gets older while it stays dead": "grave-age",
    "printed at the wrong age": "early-plus",
    "never mutate": "never",
    "cells mutate in Life<FredkinCell>": "fredkin-mutates",
    "a generation late": "late",
    "read in at age 2 or more mutates": "old-mutates",
    "mutates becomes a dead Conway cell": "stillborn",
    "Conway cell with 2 live neighbors dies": "lonely",
    "edges wrap around": "wrap",
    "count their diagonal neighbors": "diagonals",
    "don't count diagonal Fredkin cells": "blind",
    "in row 0, column 0 is never counted": "index",
    "in the last row is never counted": "short-bounds",
    "nothing in the last row is ever updated": "last-row",
    "runs on into the next": "flat",
    "below and to the left were the one below and to the right": "typo",
    "rows and columns are swapped": "swapped",
}
DRAWN = {"ConwayCell": ".*", "FredkinCell": "----00018+", "Cell": "----00018.*"}


@pytest.mark.parametrize("trials", [25, slow(300)])
def test_the_edits_that_are_named_give_the_same_frames(trials):
    wrong = named = 0
    for seed in range(trials):
        draw = Random(seed)
        kind, bugs = draw.choice(sorted(DRAWN)), draw.sample(sorted(BUGS.values()), 3)
        cases = soups(kind, 6, draw.choice([1, 1, 2]), 2, DRAWN[kind], seed)
        output = solved(cases, "+".join(bugs))
        diagnosis = diagnosed(cases, output)
        causes = [cause for cause in diagnosis.causes if cause.claim in (Claim.KNOWN, Claim.RULE)]
        told = [bug for cause in causes for words, bug in BUGS.items() if words in cause.text]
        wrong += bool(diagnosis.wrong)
        if causes and len(told) == len(causes):
            named += 1
            assert all(cause.remark.endswith("every case") for cause in causes)
            assert solved(cases, "+".join(told)) == output, (seed, bugs)
    assert named >= 0.75 * wrong > 0


def numbers_in(text):
    """The numbers that a phrase such as "0, 2 or 4 to 8" lists."""
    spans = re.findall(r"(\d+)(?: to (\d+))?", text)
    return {n for first, last in spans for n in range(int(first), int(last or first) + 1)}


def flipping(is_flipped, seen):
    """A fate that is the other one in some situations, and counts all that it meets."""

    def fate(kind, cell, sides, corners, **_):
        species, alive, age = cell
        situation = species, alive, min(age, 10), sides + corners * (species == "conway")
        seen[situation] += 1
        if not is_flipped(situation):
            return oracle.fate(kind, cell, sides, corners)
        return oracle.fate(kind, cell, 0 if oracle.fate(kind, cell, sides, corners)[1] else 3, 0)

    return fate


@settings(max_examples=25)
@given(
    st.sampled_from(["ConwayCell", "FredkinCell"]),
    st.sets(st.tuples(st.booleans(), st.sampled_from([None, 0, 1]), st.integers(1, 3)), max_size=5),
)
def test_a_table_that_is_named_gives_the_same_frames_and_has_true_figures(kind, flips):
    def is_flipped(situation):
        _, alive, age, count = situation
        return not flips.isdisjoint({(alive, None, count), (alive, age, count)})

    cases, seen, told = soups(kind, 4), Counter(), set()
    output = printed(cases, flipping(is_flipped, seen))
    for cause in filter(Cause.explains, diagnosed(cases, output).causes):
        sentence = r"a (\w+) (\w+) cell(.*) with (.*) live neighbors? .*; it should .*"
        assume("counts itself" not in cause.text)  # which is one of these tables, in other words
        state, species, ages, counts = re.fullmatch(sentence, cause.text).groups()
        ages = numbers_in(ages) or range(11)
        meant = set(product([species.lower()], [state == "live"], ages, numbers_in(counts)))
        times = sum(seen[each] for each in meant)
        assert cause.support in ("", f"{times:,} of {times:,} times")
        told |= meant
    assert printed(cases, flipping(told.__contains__, Counter())) == output


@pytest.mark.parametrize("trials", [30, slow(300)])
def test_noise_gets_no_cause(trials):
    for seed in range(trials):
        draw = Random(seed)
        kind, rate = draw.choice(sorted(START)), draw.choice([0.002, 0.004, 0.01, 0.05])
        cases = soups(kind, draw.randint(2, 8), 1, draw.randint(1, 4), seed=seed)
        fate = flipping(lambda _, draw=draw, rate=rate: draw.random() < rate, Counter())
        assert not CAUSE.search(said(cases, printed(cases, fate))), seed


@pytest.mark.parametrize("trials", [30, slow(300)])
def test_one_stray_cell_or_one_wrong_population_gets_no_cause(trials):
    for seed in range(trials):
        draw = Random(seed)
        kind = draw.choice(sorted(START))
        cases = soups(kind, draw.randint(2, 8), draw.randint(1, 2), draw.randint(1, 3), seed=seed)
        lines = oracle.transcript(cases).split("\n")
        number = draw.choice([n for n, line in enumerate(lines) if line and "Life" not in line])
        line = lines[number]
        if "Population" in line:
            lines[number] = re.sub(r"\d+\.", lambda n: f"{int(n[0][:-1]) + 1}.", line)
        else:
            at = draw.randrange(len(line))
            symbol = draw.choice([each for each in oracle.SYMBOLS[kind] if each != line[at]])
            lines[number] = line[:at] + symbol + line[at + 1 :]
        text = said(cases, "\n".join(lines))
        assert "No known mistake reproduces this" in text, seed
        assert not CAUSE.search(text), seed
        assert "the population is too" not in text or "Population" not in line, seed


def test_one_wrong_square_is_too_little_and_two_are_enough():
    once, twice = ("FredkinCell", ["88"], 0, 1), ("FredkinCell", ["99"], 0, 1)
    assert not CAUSE.search(with_bug([once, ("FredkinCell", ["9"], 0, 1)], "early-plus"))
    assert "Known mistake: '+' is printed" in with_bug([once, twice], "early-plus")


def test_two_wrong_squares_make_no_place():
    def fate(kind, cell, sides, corners, y, x, rows, **_):
        is_born = rows == 2 and y == 0 and x in (1, 5)
        return ("conway", True, 0) if is_born else oracle.fate(kind, cell, sides, corners)

    cases = [("ConwayCell", ["." * 6] * 2, 1, 1), ("ConwayCell", ["." * 500] * 500, 2, 1)]
    first = printed(cases[:1], fate)
    empty = "\n".join(
        f"Generation = {n}, Population = 0.\n" + f"{'.' * 500}\n" * 500 for n in (0, 1, 2)
    )
    assert not CAUSE.search(said(cases, f"{first}\n*** Life<ConwayCell> 500x500 ***\n\n{empty}"))


def test_an_edit_that_mends_one_square_is_not_said_to_happen_often():
    text = with_bug([("FredkinCell", ["00--"], 4, 1)], "age-reset")
    assert "expected '1', found '0'" in text
    assert "Most often" not in text


def test_each_edit_needs_evidence_of_its_own():
    cases = [*soups("FredkinCell"), ("FredkinCell", ["9"], 0, 1)]
    text = with_bug(cases, "age-reset+early-plus")
    assert not re.search("Known mistake:|wrong age", text)
    assert re.search(r"Most often: .* reset when it dies \((\d+) of (?!\1)\d+ wrong squares", text)


def test_a_long_story_needs_more_evidence_than_a_short_one():
    """Each board has two wrong squares, and a situation of its own for each of them."""

    def told(copies):
        cases = [("FredkinCell", ["3", "-", "5"], 1, 1)] * copies
        return said(cases, oracle.transcript(cases).replace("-\n-\n-", "7\n-\n2"))

    assert not CAUSE.search(told(1))
    assert "Inferred rule:" in told(2)


def test_a_mistake_that_a_right_case_rules_out_is_not_named():
    """Wrapped edges would give the first case, but would spoil the second."""
    tiny, right = ("ConwayCell", ["***"], 1, 1), ("ConwayCell", ["...", "***", "..."], 1, 1)
    wrong = solved([tiny] * 2, "index")
    assert solved([tiny] * 2, "wrap") == wrong != solved([tiny] * 2)
    assert solved([right], "wrap") != solved([right], "index") == solved([right])
    assert "the edges wrap around" in said([tiny] * 2, wrong)
    assert "wrap" not in with_bug([tiny, tiny, right], "index")


def test_the_line_says_which_cases_it_speaks_of():
    wrong, right, other = *soups("FredkinCell", count=2), soups("Cell")[0]
    output = solved([wrong], "age-reset") + "\n"
    assert "when it dies. It fits every case." in with_bug([wrong, right, other], "age-reset")
    assert "when it dies, in case 1 only. The other" in said(
        [wrong, right], output + solved([right])
    )
    text = said([wrong, other], output + solved([other]))
    assert re.search(r"mistake: in Life<FredkinCell>, .* It fits every case of that kind\.", text)


def test_frames_that_are_not_run_are_not_claimed(monkeypatch):
    monkeypatch.setattr("life.grading.diagnosis.causes.explaining.REACH", 15_000)
    text = with_bug(soups("FredkinCell"), "age-reset")
    assert (
        "every case, as far as it was run.\nBut: some frames could not be run, in cases 2" in text
    )


@pytest.mark.parametrize("kind", ["ConwayCell", "ModifiedFredkinCell"])
def test_a_wrong_case_that_is_not_run_is_not_explained_by_another_kinds_bug(monkeypatch, kind):
    monkeypatch.setattr("life.grading.diagnosis.causes.explaining.REACH", 20_000)
    cases, other = soups("FredkinCell", count=1), (kind, ["**", "**"], 40, 40)
    spoiled = oracle.transcript([other])[:-2] + ".\n"
    text = said([*cases, other], solved(cases, "age-reset") + "\n" + spoiled)
    assert re.search(r"in Life<FredkinCell>, .* reset .* It fits every case of that kind\.", text)
    assert f"But: in Life<{kind}>, no cause was found." in text


def test_a_mistake_must_give_the_frames_past_its_sample():
    cases = soups("FredkinCell", 12)
    output = solved(cases, "age-reset")
    output = output[:-2] + ("9" if output[-2] != "-" else "0") + "\n"
    assert "Known mistake:" not in said(cases, output)


def test_a_cause_for_one_kind_only_needs_more_evidence():
    wrong, right = ("FredkinCell", ["99"], 0, 1), ("Cell", ["9"], 0, 1)
    for copies, is_named in (1, False), (2, True):
        output = solved([wrong] * copies, "early-plus") + "\n" + solved([right])
        assert ("Known mistake:" in said([*[wrong] * copies, right], output)) == is_named


def test_the_runs_of_a_judge_have_no_numbers_to_pick_cases_by():
    wrong, right = soups("FredkinCell", count=2)
    diagnosis = diagnosed([wrong, right], solved([wrong], "age-reset") + "\n" + solved([right]))
    unnumbered = [replace(each, number=None) for each in diagnosis.evidence]
    assert any(map(Cause.explains, diagnosis.causes))
    assert not any(map(Cause.explains, causes_of(unnumbered)))


def test_a_table_that_fails_further_on_is_no_cause():
    cases = soups("ConwayCell", 9, count=1)
    start = solved([("ConwayCell", cases[0][1], 3, 1)], "lonely")
    output = start + "\nGen" + oracle.transcript(cases).rpartition("\nGen")[2]
    text = said(cases, output)
    assert "Inferred rule" not in text
    assert "Most often: a live Conway cell with 2 live neighbors dies" in text


def test_the_budget_ends_a_search_but_spares_the_known_mistakes(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 20_000)
    assert "Known mistake: rows and columns" in with_bug(soups("ConwayCell", 4, 2), "swapped")
    assert "Inferred rule: a live" in with_bug(soups("ConwayCell", 4, 2, 1), "lonely")
    assert not CAUSE.search(with_bug(soups("ConwayCell", 4, 2), "typo"))


def test_any_known_mistake_can_be_run_with_any_other_edit():
    (case,) = examine(None, oracle.transcript([("Cell", ["0819", "-1*."], 2, 1)]).encode()).evidence
    hypotheses = product(MISTAKES, MISTAKES + GUESSES[::5])
    runs = (predictions(program_of(hypothesis, case.case.kind), case) for hypothesis in hypotheses)
    assert {sum(frame.misses for frame in run) > 0 for run in runs} == {False, True}
