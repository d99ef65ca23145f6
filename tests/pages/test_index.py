"""The pages that `grade` writes."""

import re
import shlex
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

from life.pages.rendering import environment
from tests.grading.classes import write
from tests.grading.test_grade import RUN, submit
from tests.pages.browsing import HOSTILE, PHONE, expect, is_usable
from tests.pages.test_report import SOLVER, text_of

PAIRS = "2\n\n3 3\n3\n1 0\n1 1\n1 2\n4 1\n\n1 1\n1\n0 0\n1 1\n"  # a blinker, and a lone cell
COLUMNS = "Student,Programs passed,Conway verdict,Conway inputs passed,Conway inputs,Conway cause"
LONELY = "a live Conway cell with 2 live neighbors dies; it should survive"


@pytest.fixture
def grade(life, monkeypatch):
    monkeypatch.setattr("life.grading.classroom.marking.RUNS", 3)
    Path("a.in").write_text(PAIRS)
    flags = "--cases", "a.in", "--cell", "conway", "--time-limit", 60, "-o", "out"
    return lambda *arguments: life("grade", *flags, *arguments, *RUN)


def test_students_are_grouped_by_cause_and_their_pages_name_no_other(grade):
    submit("annika")
    submit("bertil", bug="lonely")
    submit("cecily", bug="lonely+blank-line")
    submit("dagmar", build="echo 'Life.hpp:7: error: no such thing'; exit 1")
    assert "open out/index.html" in grade("class").err
    index = text_of("out/index.html")
    assert f"Wrong cells , 2 of 4: bertil ; cecily {LONELY} 2 of 4: bertil ; cecily" in index
    assert "1 of 4: dagmar Life.hpp:7: error: no such thing 1 of 4: dagmar" in index
    assert "100 1 90 to under 100 0" in index
    assert "50 to under 60 1" in index
    names = "annika", "bertil", "cecily", "dagmar"
    for name in names:
        page = Path(f"out/{name}.html").read_text("utf-8")
        assert [each for each in names if each in page] == [name]
    assert "The log of the build The project is in ./ $ sh build" in text_of("out/dagmar.html")


def test_the_index_keeps_the_students_of_earlier_runs_and_releases(grade):
    write("out", {"grades.csv": f"{COLUMNS}\nzoe,0,WA,0,3,wrong cells\n", "zoe.txt": "old"})
    submit("ann", "exit 1")
    submit("bob", "exit 1")
    grade("class")
    grade(submit("ann", root="again"))
    index = text_of("out/index.html")
    assert "zoe WA ann 100 100 AC bob 0 0 RTE" in index
    assert 'href="./zoe.txt"' in Path("out/index.html").read_text("utf-8")


def test_a_student_named_index_does_not_take_the_classs_page(grade):
    grade(submit("Index"))
    assert "Spread of scores" in text_of("out/index.html")
    assert "Score 100" in text_of("out/Index~1.html")


@pytest.mark.parametrize("name", ["index.html", "ann.html"])
def test_a_page_that_is_not_ours_is_left_alone(grade, name):
    write("out", {name: "mine"})
    grade(submit("ann")).refused(name, "left alone")
    assert Path("out", name).read_text() == "mine"


def test_a_link_stays_with_its_student_when_rows_move_or_a_namesake_comes(grade):
    grade(submit("Lee, Ann"), submit("Lee' Ann", "exit 1"), submit("Bo"))
    heading, *rows = Path("out/grades.csv").read_bytes().splitlines(keepends=True)
    Path("out/grades.csv").write_bytes(b"".join([heading, *reversed(rows)]))
    grade(submit("bo", root="more"), submit("cy", root="more"))
    links = re.findall('<th scope="row"><a href="(.*?)">(.*?)<', Path("out/index.html").read_text())
    assert len(links) == 5
    for path, name in links:
        assert f"<h1>{name}</h1>" in Path("out", unquote(path)).read_text()


def test_scores_that_a_grader_has_edited_are_counted_or_said_to_be_left_out(grade):
    rows = "zoe;0;WA;0;3;;50,5\nyan;0;WA;0;3;;excused\n"
    write("out", {"grades.csv": f"{COLUMNS},score\n".replace(",", ";") + rows})
    grade(submit("ann"))
    assert "Median 75.25, mean 75.2. That leaves out 1 " in text_of("out/index.html")


def test_the_same_sort_of_fault_in_two_programs_is_shown_for_each(life, monkeypatch):
    monkeypatch.setattr("life.grading.classroom.marking.RUNS", 3)
    Path("a.in").write_text("ConwayCell\n1 1 0 1\n*\n\nFredkinCell\n1 1 0 1\n-\n")
    write("ann", {"run": f"{shlex.join(SOLVER)} '' | sed 's/^[*]$/./; s/^-$/0/'"})
    flags = "--cases", "a.in", "--no-sandbox", "--time-limit", 60, "-o", "out"
    life("grade", "ann", *flags, "--", "sh", "run")
    assert re.findall(r"Wrong cells Found in: (\S+) ", text_of("out/ann.html")) == [
        "LifeConway",
        "LifeFredkin",
    ]


def test_a_long_input_of_the_graders_is_not_handed_to_the_student(grade):
    Path("a.in").write_text("20\n" + "\n171 173\n1\n0 0\n1 1\n" * 20)
    grade(submit("ann", "yes"))  # too much output, for which no smaller input is sought
    page = Path("out/ann.html").read_text("utf-8")
    assert "The input is too long to be shown here." in page
    assert "171 173" not in page
    assert "base64," not in page


def test_another_sort_of_page_is_left_alone(grade, life):
    grade(submit("ann"))
    life("check", "a.in", "--html", "out/index.html").refused("left alone")
    life("run", "glider", "--generations", 1, "-o", "out/ann.html")
    grade("class/ann").refused("ann.html", "left alone")


def hide_jinja2(patch):
    patch.setitem(sys.modules, "jinja2", None)
    environment.cache_clear()


def test_without_jinja2_grades_are_written_unless_pages_would_go_stale(grade, monkeypatch):
    with monkeypatch.context() as patch:
        hide_jinja2(patch)
        result = grade(submit("ann"))
    assert (result.status, list(Path("out").glob("*.html"))) == (0, [])
    assert "need the library jinja2" in result.err
    grade("class/ann")
    hide_jinja2(monkeypatch)
    grade("class/ann").refused("jinja2")


@pytest.mark.slow
def test_the_table_sorts_and_leads_to_the_reports(grade, visit):
    odd = "<img src=x onerror=alert(1)> #?%41 é"
    submit("ann")
    submit("bob", bug="lonely")
    Path("error").write_text(f"error: {HOSTILE}")
    submit(odd, build=f"cat {Path('error').absolute()}; exit 1")
    grade("class", "--assignment", HOSTILE)
    page = visit("out/index.html", **PHONE)
    assert is_usable(page)
    assert HOSTILE in page.inner_text("h1")
    assert HOSTILE in page.inner_text("#causes")
    names = page.locator("#students tbody th")
    for order in [odd, "bob", "ann"], ["ann", "bob", odd]:  # 0, 50 and 100, and not as texts
        page.get_by_role("button", name="Sort by Score").click()
        expect(names).to_have_text(order)
    names.get_by_role("link", name=odd).click()
    expect(page.locator("h1")).to_have_text(odd)
    page.get_by_text("The log of the build").click()
    assert HOSTILE in page.get_by_role("group", name="The log of the build").inner_text()
    assert is_usable(page)
