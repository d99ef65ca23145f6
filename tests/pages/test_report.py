"""The page of `check --html` and `judge --html`."""

import json
import re
import shlex
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

from tests import oracle
from tests.grading.outputs import solved, soups
from tests.pages.browsing import (
    HOSTILE,
    PHONE,
    clipboard,
    expect,
    is_outlined,
    is_usable,
    saved,
    squares,
)
from tests.pages.test_player import looks
from tests.support import NEEDS_POSIX, ROOT

RED, DASH = (0xFF, 0x3B, 0x30), (0x4F, 0xD8, 0xFF)
SOLVER = sys.executable, str(ROOT / "tests/grading/programs/solver.py")
CASE = "FredkinCell", ["----", "00--", "-0-0"], 7, 1


def check(life, cases, output, *flags):
    Path("a.in").write_text(oracle.grid_text(cases))
    Path("a.out").write_bytes(output if isinstance(output, bytes) else output.encode())
    return life("check", "a.in", "--html", "a.html", *flags)


def text_of(path="a.html"):
    page = re.sub(r"(?s)<(style|script).*?</\1>|<.*?>", " ", Path(path).read_text("utf-8"))
    return " ".join(unescape(page).split())


def comparisons():
    pattern = '<script type="application/json">(.*?)</script>'
    return list(map(json.loads, re.findall(pattern, Path("a.html").read_text("utf-8"))))


def wrong_squares(case, bug):
    """For each printed generation, where the tests' buggy solver differs from the oracle."""
    right, found = (
        [block.splitlines()[1:] for block in output.split("\n\n")[1:]]
        for output in (oracle.transcript([case]), solved([case], bug))
    )
    return [
        [(y, x) for y, row in enumerate(due) for x in range(len(row)) if row[x] != rows[y][x]]
        for due, rows in zip(right, found, strict=True)
    ]


@pytest.mark.parametrize(
    ("kind", "bug", "frequency"),
    [("FredkinCell", "age-reset", 1), ("Cell", "late", 3), ("ConwayCell", "lonely", 2)],
)
def test_every_wrong_square_of_every_generation_is_marked(life, kind, bug, frequency):
    (case,) = soups(kind, frequency=frequency, count=1)
    assert check(life, [case], solved([case], bug)).status == 1
    (data,) = comparisons()
    expected = wrong_squares(case, bug)
    assert [[(y, x) for y, x, _ in frame["wrong"]] for frame in data["frames"]] == expected
    assert data["first"] == next(n for n, wrong in enumerate(expected) if wrong)
    assert ("may be older" in data["frames"][data["first"]]["summary"]) == (frequency > 1)


def test_the_page_begins_with_the_score_the_verdict_and_the_cause(life):
    check(life, soups("Cell"), solved(soups("Cell"), "late"))
    start = "0 of 1 passed · Wrong answer Wrong cells: cells mutate a generation late."
    assert start in text_of()[:160]
    assert "life check a.in --html a.html" in text_of()
    check(life, soups("Cell"), solved(soups("Cell")))
    assert "1 of 1 passed · Accepted" in text_of()[:100]


def test_a_board_past_the_courses_limit_is_cropped_around_the_fault(life):
    case = "ConwayCell", ["." * 900], 0, 1
    check(life, [case], oracle.transcript([case]).replace("." * 900, "." * 899 + "*"))
    (data,) = comparisons()
    assert "Cropped from 1x900 to rows 0 to 0 and columns 700 to 899." in text_of()
    assert "1 wrong square in this part" in data["frames"][0]["summary"]
    assert looks(data["frames"][0]["boards"][2])[0, 899][1] == "yours has '*'. The input has '.'."


def test_a_short_row_in_a_wrong_frame_has_nothing_in_its_last_square(life):
    case = "ConwayCell", ["...", "..."], 0, 1
    check(life, [case], oracle.transcript([case]).replace("...\n...", ".*.\n.."))
    assert "yours has nothing" in looks(comparisons()[0]["frames"][0]["boards"][2])[1, 2][1]


def test_only_some_of_many_wrong_files_get_boards_and_the_rest_a_picture(life):
    for number in range(10):
        Path(f"{number}.out").write_text(solved([CASE], "age-reset"))
    life("check", ".", "--html", "a.html")
    assert (len(comparisons()), text_of().count("expected found")) == (8, 2)


@pytest.mark.parametrize("name", ["a.in", "notes.html"])
def test_only_an_earlier_page_is_replaced(life, name):
    check(life, [CASE], "")
    Path("notes.html").write_text("<!doctype html>mine")
    before = Path(name).read_bytes()
    life("check", "a.in", "--html", name).refused("left alone")
    life("check", "a.in", "--html", "b", "--junit", "b").refused("same file")
    assert Path(name).read_bytes() == before


@NEEDS_POSIX
def test_judge_gives_the_share_of_right_cases_in_text_and_on_the_page(life):
    right, wrong = ("FredkinCell", ["0"], 1, 1), CASE
    Path("a.in").write_text(oracle.grid_text([right, wrong, right, right]))
    command = *SOLVER, "FredkinCell", "age-reset"
    result = life("judge", "a.in", "--time-limit", 60, "--html", "a.html", "--", *command)
    assert "\nScore: 75. Ignoring layout: 75.\nInputs: " in result.out
    assert "Score 75 · Wrong answer Wrong cells: a Fredkin cell's age is reset" in text_of()


@pytest.mark.slow
def test_the_canvases_mark_and_explain_the_wrong_squares(life, visit):
    check(life, [CASE], solved([CASE], "age-reset"))
    page = visit("a.html")
    before, _, yours = page.locator("canvas").all()
    expected = wrong_squares(CASE, "age-reset")
    first = next(n for n, wrong in enumerate(expected) if wrong)
    boards = oracle.history(*CASE[:3])

    def having(canvas, color):
        return [at for at, (image, _) in squares(canvas, 3, 4).items() if is_outlined(image, color)]

    for generation in range(first, 8):
        count = len(expected[generation])
        expect(page.locator(".generation")).to_contain_text(f"{generation} has {count} wrong")
        assert having(yours, RED) == expected[generation]
        for row, column in expected[generation]:
            yours.click(position=squares(yours, 3, 4)[row, column][1])
            sides = [(row + down, column + right) for down, right in oracle.SIDES]
            sides = sorted((y, x) for y, x in sides if 0 <= y < 3 and 0 <= x < 4)
            assert having(before, DASH) == sides
            _, alive, age = boards[generation - 1][row][column]
            live = sum(boards[generation - 1][y][x][1] for y, x in sides)
            due = oracle.show(boards[generation][row][column])
            sentence = f"{'live' if alive else 'dead'} Fredkin cell of age {age} with {live} live"
            said = page.inner_text(".square")
            assert re.match(f"Row {row}, column {column}: .*{sentence}.* '{due}'", said)
        if generation < 7:
            page.get_by_role("button", name="Later generation").click()
    expect(page.get_by_role("button", name="Later generation")).to_be_disabled()


@pytest.mark.slow
def test_the_keyboard_reaches_every_square_and_generation(life, visit):
    (case,) = soups("ConwayCell", count=1)
    check(life, [case], solved([case], "lonely"))
    page = visit("a.html", **PHONE)
    assert is_usable(page)
    first, second, *_, last = (
        f"Row {y}, column {x}: yours" for y, x in wrong_squares(case, "lonely")[1]
    )
    expect(page.locator(".square")).to_contain_text(first)
    for name, place in ("Next", second), ("Previous", first), ("Previous", last):
        page.get_by_role("button", name=f"{name} wrong square").press("Enter")
        expect(page.locator(".square")).to_contain_text(place)
    page.get_by_role("button", name="Earlier generation").press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Earlier generation")).to_be_focused()
    expect(page.locator("canvas").first).to_be_hidden()
    for key in ["ArrowUp"] * 9 + ["ArrowRight"] * 12:
        page.locator("canvas").last.press(key)
    expect(page.locator(".square")).to_have_text(f"Row 0, column 10: '{case[1][0][10]}' is right.")


@pytest.mark.slow
@NEEDS_POSIX
def test_the_copied_input_and_command_repeat_the_failure(life, visit):
    command = *SOLVER, "Cell", "late"
    life("judge", "--cell", "cell", "--time-limit", 60, "--html", "a.html", "--", *command)
    page, copies = visit("a.html"), []
    for root in page.locator(".copyable").all():
        root.get_by_role("button").click()
        expect(root.locator("output")).to_have_text("Copied.")
        copies.append(clipboard(page))
    assert copies == [saved(page, "Save failing.in"), f"{shlex.join(command)} < failing.in"]
    Path("failing.in").write_text(copies[0])
    output = subprocess.run(copies[1], shell=True, capture_output=True).stdout
    result = life("check", "failing.in", "--cell", "cell", "--against", "-", stdin=output)
    assert "wrong cells" in result.out


@pytest.mark.slow
@NEEDS_POSIX
def test_a_programs_output_its_stderr_and_file_names_stay_text(life, visit):
    name = "<img src=x onerror=alert(1)>\x1b.in"
    Path(name).write_text(oracle.grid_text([CASE]))
    output = oracle.transcript([CASE]).replace("00--", '</\xff"', 1) + "</script><b>"
    Path("out").write_bytes(output.encode("latin-1"))
    Path("err").write_bytes(HOSTILE.encode() + b"\xff\0")
    script = "cat out; cat err >&2; exit 3"
    life("judge", name, "--time-limit", 60, "--html", "a.html", "--", "sh", "-c", script, HOSTILE)
    page = visit("a.html")
    page.get_by_text("The program's stderr").click()
    assert page.get_by_role("group", name="Stderr").inner_text().startswith(HOSTILE + "\\")
    assert HOSTILE in page.inner_text("h1")
    assert "<img src=x onerror=alert(1)>\\x1b.in" in page.inner_text("table")
    life("check", name, "--against", "out", "--html", "a.html")
    page = visit("a.html")
    expect(page.locator(".square")).to_contain_text("yours has '<'")
    assert "'</script><b>' is no banner" in page.inner_text("main")
