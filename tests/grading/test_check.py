import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life.course.reading import read_cases
from life.grading.diagnosis.diagnose import diagnose
from tests import oracle
from tests.grading.marks import slow
from tests.grading.outputs import report
from tests.grading.programs.solver import solve
from tests.support import ENVIRONMENT, LIFE

CASES = [
    ("ConwayCell", [".*.", ".*.", ".*.", "..."], 4, 2),
    ("Cell", ["----", "-11-", "----"], 2, 1),
    ("FredkinCell", ["3--", "--0"], 3, 1),
]
INPUT, OUTPUT = oracle.grid_text(CASES), oracle.transcript(CASES)
SECTIONS = re.split(r"\n(?=\*\*\* )", OUTPUT)
PAIRS = "1\n\n1 2\n2\n0 0\n0 1\n2 1\n"
WRONG_CELL = OUTPUT.replace("0**0", "0*20")


def files(**contents):
    for name, text in contents.items():
        path = Path(re.sub("_(in|out|txt)", r".\1", name).replace("__", "/"))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)


def against(life, output, text=INPUT):
    files(a_in=text)
    return life("check", "a.in", "--against", "-", stdin=output)


def verdict(result):
    return result.out.splitlines()[0].partition(": ")[2]


def solved(bug, text=INPUT, kind="Cell"):
    return solve(text, kind, bug)


def test_files_that_powershell_wrote_are_checked_as_any_other(life):
    def redirected(text):
        return text.replace("\n", "\r\n").encode("utf-16")

    files(a_in=redirected(INPUT), a_out=redirected(OUTPUT), result=redirected(OUTPUT))
    assert life("a.in").out == OUTPUT
    assert life("check", "a.in", "result").out.endswith("Lone outputs: 1 passed, 0 failed.\n")
    assert life("check", "a.in").status == 0
    assert verdict(against(life, redirected(WRONG_CELL))) == "wrong cells"


@pytest.mark.parametrize("named", [".", "input", "output"])
@pytest.mark.parametrize(
    ("given", "printed"),
    [("x.in", "x.OUT"), ("x.IN", "x.out"), ("x.in.txt", "x.Out.TXT"), ("x.in", "x.out.txt")],
)
def test_files_are_paired_however_their_endings_are_spelled(life, given, printed, named):
    Path(given).write_text(INPUT)
    Path(printed).write_bytes("\n".join(SECTIONS[:2]).encode())  # right, but for a missing case
    result = life("check", {"input": given, "output": printed}.get(named, named))
    assert result.status == 1
    assert "case 3 is missing" in result.out


def test_an_output_is_not_paired_with_a_second_input(life):
    files(a_in=INPUT, a_out=OUTPUT, a_in_txt=PAIRS)
    assert "Pairs: 1 passed, 0 failed. Lone inputs: 1 passed" in life("check", ".").out


def test_a_report_never_replaces_a_checked_file(life):
    files(a_in=INPUT, a_out="")
    life("check", ".", "--junit", "a.out").refused("replace the input")


def test_a_wrong_cell_is_explained(life):
    assert against(life, WRONG_CELL)[:2] == (
        1,
        """\
FAIL  <stdin>: wrong cells
      Line 30, case 2, generation 1, row 1, column 2: expected '*', found '2'.
        generation 0        expected            found
        - - - -             - 0 0 -             - 0 0 -
        - 1[1]-             0 *[*]0             0 *[2]0
        - - - -             - 0 0 -             - 0 0 -
      Rule: a live Fredkin cell of age 1 with 1 live neighbor (of 4) becomes '*'.
      No known mistake reproduces this.
Pairs: 0 passed, 1 failed. Lone inputs: 0 passed, 0 failed. Lone outputs: 0 passed, 0 failed.
""",
    )


def test_a_picture_says_that_it_is_cropped(life):
    case = "ConwayCell", ["." * 9] * 4, 0, 1
    Path("a.out").write_text(oracle.transcript([case]).replace("." * 9, "....*....", 1))
    Path("a.in").write_text(oracle.grid_text([case]))
    assert "Cropped from 4x9 to rows 0 to 2 and columns 2 to 6." in life("check", "a.in").out


def test_an_unprinted_previous_generation_is_said(life):
    out = against(
        life, OUTPUT.replace("= 2, Population = 3.\n.*.", "= 2, Population = 3.\n**.")
    ).out
    assert "a dead Conway cell with 2 live neighbors (of 8) stays '.'" in out
    assert "the frame printed before is generation 0" in out


@pytest.mark.parametrize(
    ("output", "category", "words"),
    [
        (OUTPUT + "\n", "white space only", r"found    '\n'"),
        (OUTPUT[:-1], "white space only", "a row of case 3"),
        (OUTPUT.replace("\n", "\r\n"), "white space only", r"line 1: lines end in \r\n"),
        ("\ufeff" + OUTPUT, "white space only", r"\ufeff"),
        (OUTPUT.replace("\n\n", "\n"), "white space only", "one empty line belongs"),
        (OUTPUT.replace("0**0", "0 * * 0\t"), "white space only", r"'0 * * 0\t\n'"),
        (OUTPUT.replace(",", " ,"), "white space only", "line 3 and 9 more"),
        (OUTPUT.replace("Population", "population"), "wrong layout", "heading of case 1"),
        (OUTPUT.replace("4x3", "3x4"), "wrong layout", "banner of case 1"),
        (OUTPUT.replace("Life<Cell>", "Cells"), "wrong layout", "banner of case 2"),
        (re.sub(r"\*\*\* .*\n\n", "", OUTPUT), "wrong layout", "case 1 has no banner"),
        ("debug: start\n" + OUTPUT, "wrong layout", "'debug: start' is no banner"),
        (OUTPUT.replace("0**0\n", "0**0-\n"), "wrong layout", "a row of 5, not 4"),
        (OUTPUT.rpartition("\nGen")[0], "wrong layout", "case 3 lacks generation 3"),
        (OUTPUT.replace("= 4,", "= 3,"), "wrong layout", "generation 4 is numbered 3"),
        (re.sub(r"n = \d,", "n = 0,", OUTPUT), "wrong layout", "generation 2 is numbered 0"),
        (re.sub(r", Pop.*", "", OUTPUT), "wrong layout", "Population = N."),
        (re.sub(r"(n = (\d)\.\n)", r"\1\2\n", OUTPUT), "wrong layout", "'3' is no banner"),
        (OUTPUT.replace("0**0\n", "0**0\n0**0\n"), "wrong layout", "has 4 rows, not 3"),
        (OUTPUT.replace("-00-\n0**0", "0**0"), "wrong layout", "has 2 rows, not 3"),
        (re.sub(r"(?m)^[.*]+$", r".\g<0>.", OUTPUT), "wrong layout", "a row of 5, not 3"),
        (SECTIONS[0] + "\n" + SECTIONS[2], "wrong layout", "case 2 is missing"),
        ("\n".join([SECTIONS[0], *SECTIONS]), "wrong layout", "a case begins that"),
        (OUTPUT + "\n" + SECTIONS[0], "wrong layout", "a case begins that"),
        ("", "wrong layout", "nothing was printed"),
        (OUTPUT.encode("utf-16-le"), "wrong layout", "UTF-16"),
        (OUTPUT.replace("n = 3.", "n = 4."), "wrong populations", "is 3, not 4 as printed"),
    ],
)
def test_three_things_are_told_apart(life, output, category, words):
    result = against(life, output)
    assert (result.status, verdict(result)) == (1, category)
    assert words in result.out


@pytest.mark.parametrize(
    "misprint",
    [
        lambda text: text.replace("\n", " \r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: re.sub(r"\*\*\* .*\n", "", text),
        lambda text: text.replace("Generation =", "Gen:"),
        lambda text: text[len(SECTIONS[0]) :],
        lambda text: text.encode("utf-16"),
        lambda text: re.sub(r"n = (\d),", r"n = 5\1,", text),
        lambda text: re.sub(r"n = (\d),", lambda n: f"n = {int(n[1]) + 1},", text),
        lambda text: re.sub(r"(n = (\d)\.\n)", r"\1\2\n", text),
        lambda text: text.replace("\n-00-\n0*", "\n-00-\nworking\n0*"),
        lambda text: text.replace("Generation = 0, Population = 2.\n----\n-11-\n----\n\n", ""),
    ],
)
def test_a_layout_misprint_hides_no_wrong_cell(life, misprint):
    out = against(life, misprint(WRONG_CELL)).out
    assert "case 2, generation 1, row 1, column 2" in out
    assert len(out.splitlines()) <= 24


@pytest.mark.parametrize("examples", [50, slow(200)])
def test_any_change_at_all_fails_with_a_report(examples):
    changes = given(st.integers(0, len(OUTPUT)), st.integers(0, 30), st.binary(max_size=3))
    settings(max_examples=examples)(changes(assert_the_change_is_reported))()


def assert_the_change_is_reported(start, length, noise):
    output = OUTPUT.encode()[:start] + noise + OUTPUT.encode()[start + length :]
    for cases in (read_cases(INPUT.encode(), "a"), None):
        diagnosis = diagnose(cases, output)
        assert bool(report(diagnosis)) == bool(diagnosis.categories())
        assert cases is None or bool(diagnosis.categories()) == (output != OUTPUT.encode())


@pytest.mark.parametrize("line", ["--[0, 0] n=3", "n=3", "-----", "debug here"])
@pytest.mark.parametrize("before", [".*.\n...\n", "\nGeneration = 2", "Generation = 2"])
def test_a_stray_line_is_one_fault(life, line, before):
    result = against(life, OUTPUT.replace(before, f"{line}\n{before}", 1))
    assert verdict(result) == "wrong layout"
    (misprint,) = result.out.splitlines()[1:-1]
    assert misprint.endswith(f": '{line}' is no banner, heading or row.")


@pytest.mark.parametrize(
    ("output", "summary", "words"),
    [
        (OUTPUT, "", "Lone outputs: 1 passed"),
        (re.sub(r"\*\*\* .*\n\n", "", OUTPUT), "wrong layout", "no banner"),
        (re.sub(r"\*\*\* .*\n\n", "", WRONG_CELL), "wrong cells, wrong layout", "case 2"),
        (WRONG_CELL, "wrong cells", "case 2, generation 1, row 1, column 2"),
        (OUTPUT + "\nGeneration = 0, Population = 0.\n", "wrong layout", "case 4 has no rows"),
        (OUTPUT.replace("= 0,", "= 1,"), "wrong layout", "no generation 0"),
        (OUTPUT.replace("-11-", "-11"), "wrong layout", "different lengths"),
        (
            OUTPUT.replace("Life<Cell>", "Life<ConwayCell>"),
            "wrong layout",
            "symbols that ConwayCell",
        ),
        (OUTPUT.replace("= 4,", f"= {10**15},"), "", "Lone outputs: 1 passed"),
    ],
)
def test_an_output_alone(life, output, summary, words):
    files(old_out=output)
    result = life("check", "old.out")
    assert (result.status, verdict(result)) == (int(bool(summary)), summary)
    assert words in result.out


def test_a_folder(life):
    files(
        t__a_in=INPUT,
        t__a_out=OUTPUT,
        t__b_in_txt=INPUT,
        t__b_out_txt=WRONG_CELL,
        t__c_in=INPUT,
        t__dLife_in="1 oops",
        t__e_out=OUTPUT,
        t__TestLife_out="[==========] Running 30 tests\n",
        t__Collatz_in="1 10\n100 200\nthree\n",
        t__notes_txt="hello",
    )
    status, out, _ = life("check", "t", "t/a.in", "--quiet", "--junit", "r.xml")
    assert status == 1
    assert re.findall(r"^(\w+) +t[/\\]([\w.]+)", out, re.M) == [
        *[("skip", "Collatz.in"), ("skip", "TestLife.out"), ("ok", "a.out"), ("FAIL", "b.out.txt")],
        *[("ok", "c.in"), ("FAIL", "dLife.in"), ("ok", "e.out")],
    ]
    assert out.endswith(
        "Pairs: 1 passed, 1 failed. Lone inputs: 1 passed, 1 failed. "
        "Lone outputs: 1 passed, 0 failed. Skipped: 2.\n"
    )
    suite = ElementTree.parse("r.xml").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "skipped")] == ["7", "2", "2"]


def test_the_kind_selects_in_a_folder_and_overrides_for_a_file(life):
    cell = oracle.transcript([("Cell", ["00"], 2, 1)])
    files(aFredkin_in=PAIRS, aFredkin_out=cell, b_in=PAIRS, b_out=cell, c_in=INPUT, d_out=OUTPUT)
    assert re.findall(r"^\w+", life("check", ".", "--cell", "cell", "--quiet").out, re.M)[:4] == [
        "skip",
        "ok",
        "skip",
        "skip",
    ]
    assert life("check", "aFredkin.out", "--cell", "cell").status == 0
    assert life("check", "b.in").status == 0  # by its banner
    assert "this is the output of Life<Cell>" in life("check", "aFredkin.in").out


def test_files_with_other_names_are_told_by_their_content(life):
    files(cases=INPUT, result=OUTPUT)
    assert (
        "Lone inputs: 1 passed, 0 failed. Lone outputs: 1 passed"
        in life("check", "cases", "result").out
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PAIRS.replace("1 2\n2", "1 201\n2"), "case 1: the number of columns is 201"),
        (PAIRS.replace("2 1\n", "2001 1\n"), "generations is 2001"),
        (PAIRS.replace("2 1\n", "2 201\n"), "frequency is 201"),
        ("1\n\n1 1\n0\n1 1\n", "live cells is 0"),
        ("1\n\n1 1\n701\n" + "0 0\n" * 701 + "1 1\n", "live cells is 701"),
        ("101\n" + PAIRS[2:] * 101, "cases is 101"),
        (PAIRS.replace("0 1", "0  1"), "line 6"),
        (PAIRS.replace("\n\n", "\n"), "line 2"),
        (PAIRS.replace("\n", "\r\n"), r"'1\r\n'"),
    ],
)
def test_the_courses_limits(life, text, words):
    files(a_in=text, b_in=PAIRS)
    assert life("check", "a.in").status == life("check", "b.in", "--limits").status == 0
    status, out, _ = life("check", "a.in", "--limits")
    assert status == 1
    assert words in out


def test_programs_and_logs_are_skipped_but_an_output_without_frames_fails(life):
    files(a_out=b"\x7fELF\0\0" + OUTPUT.encode(), TestLife_out="[==========]\n" + WRONG_CELL)
    files(xLifeCell_out_txt="Segmentation fault\n", yLifeFredkin_in="oops")
    out = life("check", ".", "--cell", "cell", "--quiet").out
    assert re.findall(r"(?m)^(\w+)  ", out) == ["skip", "skip", "FAIL", "skip"]


def test_a_closed_pipe_changes_neither_the_status_nor_the_report(tmp_path):
    (tmp_path / "a.out").write_text(WRONG_CELL)
    reader, writer = os.pipe()
    os.close(reader)
    command = [*LIFE, "check", ".", "--junit", "r.xml"]
    assert subprocess.call(command, cwd=tmp_path, env=ENVIRONMENT, stdout=writer) == 1
    os.close(writer)
    assert (tmp_path / "r.xml").exists()


def test_a_report_never_replaces_another_kind_of_file(life):
    files(a_in=INPUT, b_in=INPUT)
    life("check", "--junit", "a.in", "b.in").refused("a.in exists")
    Path("gtest.xml").write_text('<?xml version="1.0"?><testsuites><testsuite name="LifeTest">')
    life("check", "a.in", "--junit", "gtest.xml").refused("gtest.xml exists")
    assert [life("check", "a.in", "--junit", "r.xml").status for _ in range(2)] == [0, 0]


def test_bad_usage(life):
    life("check", ".").refused("nothing to check")
    life("check", "absent").refused("absent")
    files(a_in=INPUT, b_in=INPUT)
    life("check", "a.in", "b.in", "--against", "-").refused("one input")
    life("check", ".", "--against", "-").refused("one input")
    life("check", "a.in", "--against", "absent").refused("absent")
    assert "unreadable" in life("check", "a.in", "--against", ".").out
