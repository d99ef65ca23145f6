"""The pages that `grade` writes."""

from pathlib import Path

import pytest

from tests.grading.classes import write
from tests.grading.test_grade import RUN, submit
from tests.pages.browsing import HOSTILE, PHONE, expect, is_usable
from tests.pages.test_report import text_of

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
    assert f"Wrong cells : {LONELY} 2 of 4: bertil ; cecily" in index
    assert "Doesn't build : Life.hpp:7: error: no such thing 1 of 4: dagmar" in index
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


def test_without_jinja2_grades_are_written_unless_pages_would_go_stale(grade, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("life.pages.find_spec", lambda name: None)
        result = grade(submit("ann"))
    assert (result.status, list(Path("out").glob("*.html"))) == (0, [])
    assert "need the library jinja2" in result.err
    grade("class/ann")
    monkeypatch.setattr("life.pages.find_spec", lambda name: None)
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
    assert HOSTILE in page.get_by_role("group", name="The log of the build").inner_text()
    assert is_usable(page)
