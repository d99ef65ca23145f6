"""Outputs and files that invite a false report, or none."""

import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests import oracle
from tests.grading.marks import slow
from tests.grading.test_check import (
    CASES,
    INPUT,
    OUTPUT,
    PAIRS,
    WRONG_CELL,
    against,
    files,
    verdict,
)
from tests.support import ENVIRONMENT, LIFE, NEEDS_POSIX, random_rows

GLIDER = [".*......", "..*.....", "***.....", *["........"] * 5]


def alone(life, output, name="old.out", *flags):
    Path(name).write_text(output, newline="")
    return life("check", name, *flags)


def without_banners(output):
    return re.sub(r"\*\*\* .*\n\n", "", output)


def frames_of(rows, numbers):
    """A case whose frames show the generations `numbers.values()`, under the keys."""
    frames = oracle.transcript([("ConwayCell", rows, max(numbers.values()), 1)])[:-1].split("\n\n")
    shown = [frames[1 + real].replace(f"= {real},", f"= {said},") for said, real in numbers.items()]
    return "\n\n".join([frames[0], *shown]) + "\n"


@pytest.mark.parametrize("check", [against, alone])
def test_a_banner_before_every_frame_blames_no_cell(life, check):
    output = "\n".join(
        section.replace("\n\nGen", f"\n\n{section.splitlines()[0]}\n\nGen").split("\n\n", 1)[1]
        for section in (oracle.transcript([case]) for case in CASES)
    )
    result = check(life, output)
    assert verdict(result) == "wrong layout"
    assert result.out.splitlines()[1:-1] == [
        "      Wrong layout, line 9 and 6 more: the banner of case 1 is printed again."
    ]


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("RunLifeCell2.out", "FredkinCell", "never mutate in Life<Cell>"),
        ("RunLifeFredkin.out", "Cell", "mutate in Life<FredkinCell>"),
        ("a.out", "Cell", "taken for Life<Cell>"),
        ("a.out", "FredkinCell", "taken for Life<FredkinCell>"),
        ("RunLifeConway.out", "FredkinCell", "taken for Life<FredkinCell>"),
    ],
)
def test_without_a_banner_the_name_and_the_symbols_tell_the_kind(life, name, kind, words):
    output = without_banners(oracle.transcript([(kind, ["00"], 5, 1)]))
    result = alone(life, output, name)
    assert words in result.out
    assert ("wrong cells" in result.out) == ("mutate" in words)


def test_conway_cells_make_it_life_cell_even_if_the_first_frames_are_wrong(life):
    output = without_banners(oracle.transcript([("Cell", ["00"], 2, 1)]).replace("11", "12"))
    assert "taken for Life<Cell>" in alone(life, output).out


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ({0: 0, 3: 3, 8: 11}, "under the number 8, this frame is generation 11"),
        ({0: 0, 9: 9, 4: 13}, "under the number 4, this frame is generation 13"),
        ({0: 0, 5: 4}, "under the number 5, this frame is generation 4"),
        ({0: 0, 6: 15}, "under the number 6, this frame is generation 15"),
        ({0: 0, 9: 9, 4: 4}, "generation 4 follows 9"),
    ],
)
def test_a_right_frame_under_a_wrong_number(life, numbers, words):
    result = alone(life, frames_of(GLIDER, numbers))
    assert verdict(result) == "wrong layout"
    assert words in result.out


def test_a_board_that_merely_stays_or_dies_is_not_taken_for_another_generation(life):
    assert verdict(alone(life, frames_of(["**", "*."], {0: 0, 1: 0}))) == "wrong cells"
    assert verdict(alone(life, frames_of(["*..", ".*.", "..*"], {0: 0, 1: 2}))) == "wrong cells"


def test_an_invalid_input_hides_no_output(life):
    files(a_in=INPUT.replace("-11-", "-11"), a_out=WRONG_CELL, b_in="1 oops", b_out=OUTPUT)
    wrong, right = life("check", "a.in"), life("check", "b.in")
    assert verdict(wrong) == "invalid input, wrong cells"
    assert "case 2, generation 1, row 1, column 2" in wrong.out
    assert (right.status, verdict(right)) == (1, "invalid input")
    assert "checked alone, and it is right" in right.out


@pytest.mark.parametrize("older", ["2 3\n.*.\n.*.\n", "2\r\n3\r\n\r\n-0-\r\n-0-\r\n", "1 2\n00\n"])
@NEEDS_POSIX
def test_an_input_of_the_older_format_is_skipped_and_its_output_checked(life, older):
    files(a_in=older, a_out=OUTPUT, b_in=older, b_out=WRONG_CELL, RunLife_in=older)
    results = [life("check", name) for name in ("a.in", "b.in", "RunLife.in")]
    assert [(each.status, each.out[:4]) for each in results] == [
        (0, "ok  "),
        (1, "FAIL"),
        (0, "skip"),
    ]
    assert all("older format" in each.out for each in results)
    assert "older format" in life("judge", "a.in", "--", "false").out


def test_every_misprint_that_is_listed_shows_its_texts(life):
    out = against(life, "debug\n" + OUTPUT.replace("4x3", "4 by 3")).out
    assert "found    '*** Life<ConwayCell> 4 by 3 ***\\n'" in out


@pytest.mark.parametrize(
    "spelling", [r"Time = \1, Population = \2.", r"Step = \1, Alive = \2.", r"Pop: \2, Gen: \1"]
)
@pytest.mark.parametrize("check", [against, alone])
def test_a_heading_in_other_words_is_still_a_heading(life, check, spelling):
    out = check(life, re.sub(r"Generation = (\d+), Population = (\d+)\.", spelling, OUTPUT)).out
    assert out.splitlines()[1].endswith("and 9 more: in the heading of case 1, generation 0.")
    assert not re.search("lacks|cells|populations", out)


def test_a_nul_in_place_of_a_cell_keeps_the_picture_in_line(life):
    out = against(life, OUTPUT.replace("0**0", "\0**\0")).out
    assert "row 1, column 0: expected '0', found '\\x00'" in out
    assert "\n       [-]1 1              [0]* *              [?]* *\n" in out


def test_a_rule_of_dashes_after_each_frame_hides_no_cell(life):
    out = alone(life, WRONG_CELL.replace("\n\nGen", "\n----------\n\nGen")).out
    assert "case 2, generation 1, row 1, column 2" in out


def test_a_generation_that_is_really_too_far_hides_no_other(life, monkeypatch):
    monkeypatch.setattr("life.grading.diagnosis.findings.TO_REPEAT", 10**6)
    output = oracle.transcript([("FredkinCell", random_rows("-0", 36, 46), 2, 1)])
    output = output.replace("= 2,", f"= {10**15},").replace("\n1", "\n7", 1)
    result = alone(life, output)
    assert verdict(result) == "wrong cells, wrong layout"
    assert "too far" in result.out


@pytest.mark.skipif(os.name != "posix", reason="links and pipes")
class TestLinksAndPipes:
    def test_linked_folders_are_searched_once_and_dangling_links_are_said(self, life):
        files(real__a_out=WRONG_CELL, t__b_in=INPUT)
        for link, target in [("more", "../real"), ("loop", "."), ("b.out", "x"), ("gone", "x")]:
            Path("t", link).symlink_to(target)
        out = life("check", "t", "--quiet").out
        assert [line.partition(" (")[0] for line in out.splitlines()[:-1]] == [
            "FAIL  t/b.out: unreadable",
            "skip  t/gone: a link to nothing",
            "FAIL  t/more/a.out: wrong cells",
        ]

    @pytest.mark.parametrize(
        ("text", "words"), [(WRONG_CELL, "wrong cells"), (INPUT, "Lone inputs: 1 passed")]
    )
    def test_a_pipe_is_told_by_its_content(self, life, text, words):
        reader, writer = os.pipe()
        os.write(writer, text.encode())
        os.close(writer)
        assert words in life("check", f"/dev/fd/{reader}").out
        os.close(reader)

    @pytest.mark.parametrize(
        "line", [slow("y"), "Generation = 0, Population = 0.", slow("..."), slow("")]
    )
    def test_an_endless_output_is_cut_short(self, tmp_path, line):
        (tmp_path / "a.in").write_text(INPUT)
        with subprocess.Popen(["yes", line], stdout=subprocess.PIPE) as endless:
            command = [*LIFE, "check", "a.in", "--against", "-", "--ignore-whitespace"]
            done = subprocess.run(
                command, cwd=tmp_path, env=ENVIRONMENT, stdin=endless.stdout, capture_output=True
            )
        assert done.returncode == 1
        assert b"far longer than the answer" in done.stdout

    @pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")
    def test_a_full_stdout_is_an_error_that_costs_no_report(self, tmp_path):
        (tmp_path / "a.out").write_text(WRONG_CELL)
        with open("/dev/full", "w") as full:
            command = [*LIFE, "check", ".", "--junit", "r.xml"]
            status = subprocess.call(
                command, cwd=tmp_path, env=ENVIRONMENT, stdout=full, stderr=full
            )
        assert status == 2
        assert ElementTree.parse(tmp_path / "r.xml").find(".//failure") is not None


def test_what_follows_a_cut_is_not_called_missing(life):
    out = against(life, WRONG_CELL.partition("\n*** Life<Fredkin")[0] + "debug\n" * 400_000).out
    assert "case 2, generation 1, row 1, column 2" in out
    assert "far longer" in out
    assert not re.search("missing|lacks", out)


def test_an_output_past_the_limit_is_refused_unread(life, monkeypatch):
    monkeypatch.setattr("life.grading.checker.MAX_OUTPUT", 100)
    assert verdict(alone(life, OUTPUT)) == verdict(against(life, OUTPUT)) == "too long"


def test_only_a_right_pair_passes_with_too_many_lines(life, monkeypatch):
    monkeypatch.setattr("life.grading.diagnosis.diagnose.MAX_LINES", 10)
    assert "past the limit of 10 lines" in alone(life, OUTPUT).out
    assert against(life, OUTPUT).status == 0


@pytest.mark.parametrize("unit", [" ", "\n", "\r", "*", "gen", "1", "-\n", "\0", "a "])
def test_a_long_run_of_anything_is_read_in_passing(life, unit):
    """Were any of this quadratic, it would take hours."""
    files(a_out=unit * 90_000 + OUTPUT + unit * 200_000, b_in="2 3" + unit * 200_000)
    assert life("check", "a.out", "b.in").status == 1


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_blank_lines_count_whatever_they_end_in(life, end):
    assert "Line 34, case 2" in against(life, 4 * f" {end}" + WRONG_CELL).out


@NEEDS_POSIX
def test_white_space_can_be_ignored_but_nothing_else(life):
    files(a_in=INPUT, a_out=OUTPUT.replace("\n", " \r\n") + "\n", b_out=WRONG_CELL + "\n")
    files(c_out=OUTPUT.replace("Population", "population"))
    out = life("check", ".", "--ignore-whitespace", "--quiet").out
    assert re.findall(r"(?m)^(\w+) +\./\w\.out:? ?([\w ]*\w)?", out) == [
        ("ok", ""),
        ("FAIL", "wrong cells"),
        ("FAIL", "wrong layout"),
    ]


@NEEDS_POSIX  # for the slashes in its paths
def test_skips_and_repeats_are_counted_in_a_line(life):
    never = oracle.transcript([("FredkinCell", ["00"], 5, 1)]).replace("FredkinCell", "Cell")
    files(
        **{f"log{n}_out": "hello" for n in range(5)},
        **{f"x{n}_out": OUTPUT + "\n" for n in range(3)},
    )
    files(y_out=never, z_out=never)
    lines = life("check", ".").out.splitlines()
    assert sum(line.startswith("FAIL") for line in lines) == 4
    assert lines[-7:-1] == [
        "FAIL  2 more files like ./x0.out: ./x1.out, ./x2.out",
        "skip  5 files, ./log0.out, ./log1.out, ./log2.out and 2 more: not a file of Life's",
        "Faults: 3 white space, 2 wrong cells.",
        "Causes:",
        "    3  white space: the output must end with the last row's newline",
        "    2  wrong cells: cells never mutate in Life<Cell>",
    ]
    quiet = life("check", ".", "--quiet").out.splitlines()
    assert len(quiet) == 10 + 1
    assert quiet[-2] == "FAIL  ./z.out: wrong cells (cells never mutate in Life<Cell>)"


def test_junit_names_tell_piped_outputs_apart(life):
    files(aLifeCell_in=PAIRS)
    life("check", "aLifeCell.in", "--against", "-", "--junit", "r.xml")
    assert ElementTree.parse("r.xml").find(".//testcase").get("name") == "aLifeCell.in"


@pytest.mark.parametrize(
    ("given", "output", "cause"),
    [
        ({"a_in": INPUT}, oracle.transcript(CASES[:-1]), "a missing case"),
        ({"a_in": INPUT}, OUTPUT.replace("= 3,", "= 7,"), "a misnumbered frame"),
        ({}, "\0" + OUTPUT, "it has NUL bytes; if it is UTF-16, save it as UTF-8"),
        ({}, frames_of(GLIDER, {0: 0, 9: 9, 4: 4}), "frames out of order"),
        ({}, frames_of(GLIDER, {1: 1}), "a case has no generation 0 to start from"),
    ],
    ids=range(5),
)
def test_a_misprint_is_summed_up_in_plain_words(life, given, output, cause):
    files(**given, a_out=output)
    assert f"wrong layout ({cause})" in life("check", ".", "--quiet").out


@pytest.mark.parametrize(
    ("run", "words"),
    [
        ((1, 64), "only generation 0"),
        ((7, 3), "generations 0, 3, 6, once each"),
        ((11, 2), "generations 0, 2, ..., 10, once each"),
    ],
)
def test_the_frames_that_are_due_are_spelled_out(life, run, words):
    text = oracle.grid_text([("ConwayCell", GLIDER, *run)])
    every_frame = oracle.transcript([("ConwayCell", GLIDER, run[0], 1)])
    assert f"generation 1 (it should print {words})" in against(life, every_frame, text).out
