"""The player in a browser."""

import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from life import Life
from tests import oracle
from tests.pages.browsing import (
    HOSTILE,
    PHONE,
    clipboard,
    expect,
    is_usable,
    lightness,
    main_color,
    picture,
    saved,
    squares,
)
from tests.support import ROOT, random_rows

pytestmark = pytest.mark.slow

ROWS = random_rows(".*", 8, 13, seed=3)
BOARDS = oracle.history("ConwayCell", ROWS, 20)
GREEN = 0x5F, 0xE0, 0x8B


@pytest.fixture
def soup(life):
    Path("a.txt").write_text("\n".join(["8", "13", *ROWS]))
    life("run", "a.txt", "--generations", 20, "-o", "a.html")
    return "a.html"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shows(page, generation):
    expect(page.locator("#generation")).to_have_text(str(generation))
    expect(page.locator("#population")).to_have_text(str(oracle.population(BOARDS[generation])))
    seen = squares(page.locator("canvas"), 8, 13)
    rows = [[".*"[main_color(seen[y, x][0]) == GREEN] for x in range(13)] for y in range(8)]
    return tuple(map("".join, rows)) == oracle.rows_of(BOARDS[generation])


def square_at(page, x, y):
    page.locator("canvas").hover(position={"x": x, "y": y})
    row, column = re.match(r"Row (\S+), column (\S+):", page.inner_text("#square")).groups()
    return int(row), int(column)


def green_box(page):
    """The left, top, right and bottom of the live cells on the canvas."""
    return picture(page.locator("canvas")).getchannel("G").point(lambda g: g == GREEN[1]).getbbox()


def test_the_buttons_the_slider_and_the_keys_step_through_the_right_boards(visit, soup):
    page = visit(soup)
    assert shows(page, 0)
    assert "Rule B3/S23 · 8x13, dead edges" in page.inner_text("h1")
    press(page, "Back")
    press(page, "Step")
    press(page, "Step")
    assert shows(page, 2)
    press(page, "Back")
    assert shows(page, 1)
    page.get_by_role("slider").fill("7")
    assert shows(page, 7)
    for key in "ArrowRight", "n", "N", "b":
        page.keyboard.press(key)
    assert shows(page, 9)


def test_it_plays_to_the_end_and_again_and_pauses(visit, soup):
    page = visit(soup)
    page.get_by_label("Speed").select_option("300")
    press(page, "Play")
    assert shows(page, 20)
    expect(page.locator("#play")).to_have_text("Play")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.get_by_label("Speed").select_option("2")
    press(page, "Fit")
    page.keyboard.press("Space")
    assert shows(page, 0)
    page.clock.run_for(700)
    assert shows(page, 1)
    press(page, "Pause")
    page.clock.run_for(5000)
    assert shows(page, 1)


def test_the_plot_is_tied_to_the_slider_and_is_saved(visit, soup):
    page = visit(soup)
    plot = page.locator("#plot").bounding_box()
    page.locator("#plot").click(position={"x": 0.75 * plot["width"], "y": 50})
    assert shows(page, 15)
    page.get_by_role("slider").fill("5")
    assert shows(page, 5)
    marker = page.locator("#marker").bounding_box()
    assert marker["x"] == pytest.approx(plot["x"] + plot["width"] / 4, abs=2)
    populations = list(map(oracle.population, BOARDS))
    rows = [f"{number},{count}" for number, count in enumerate(populations)]
    assert saved(page, "Save CSV").splitlines() == ["generation,population", *rows]
    line = ElementTree.fromstring(saved(page, "Save SVG")).find(".//{*}polyline")
    heights = [1000 - float(point.split(",")[1]) for point in line.get("points").split()]
    assert heights == pytest.approx([1000 * n / max(populations) for n in populations], abs=1)


def test_the_shown_generation_is_copied_as_rle(visit, soup):
    page = visit(soup)
    page.get_by_role("slider").fill("4")
    assert shows(page, 4)
    press(page, "Copy RLE")
    expect(page.locator("#status")).to_have_text("Copied.")
    copy = Life.from_rle(clipboard(page)).snapshot()
    assert (copy.number, copy.rows) == (4, oracle.rows_of(BOARDS[4]))


def test_without_the_clipboard_the_rle_is_selected_with_its_rule_file(visit, life):
    for name in "forest.rle", "Spread.rule":
        shutil.copy(ROOT / "examples" / name, ".")
    life("run", "forest.rle", "--generations", 0, "-o", "a.html")
    Path("Spread.rule").unlink()
    page = visit("a.html", permissions=[])
    expect(page.locator("#generation")).to_have_text("0")
    press(page, "Copy RLE")
    expect(page.locator("#status")).to_have_text("Copy the selected text.")
    assert "Spread" in repr(Life.from_rle(page.evaluate("String(getSelection())")))


def test_a_squares_age_shows_under_the_pointer(visit, life):
    Path("a.txt").write_text("1\n3\n-70")
    life("run", "a.txt", "--cell", "fredkin", "--generations", 1, "-o", "a.html")
    page = visit("a.html")
    expect(page.locator("#generation")).to_have_text("0")
    canvas = page.locator("canvas")
    canvas.hover(position=squares(canvas, 1, 3)[0, 1][1])
    expect(page.locator("#square")).to_have_text("Row 0, column 1: FredkinCell(alive=True, age=7)")
    page.keyboard.press("n")
    expect(page.locator("#square")).to_contain_text("age=8")
    page.locator("h1").hover()
    expect(page.locator("#square")).to_be_hidden()


def test_the_mouse_and_the_keys_zoom_and_pan(visit, life):
    life("run", "block", "--generations", 1, "-o", "a.html")
    page = visit("a.html")
    expect(page.locator("#generation")).to_have_text("0")
    left, top, right, _ = whole = green_box(page)
    assert square_at(page, left + 3, top + 3) == (0, 0)
    page.mouse.down()
    place = page.locator("canvas").bounding_box()
    page.mouse.move(place["x"] + left + 103, place["y"] + top + 33)
    page.mouse.up()
    assert green_box(page)[:2] == pytest.approx((left + 100, top + 30), abs=1)
    page.mouse.wheel(0, -300)
    page.wait_for_function("() => new Promise(requestAnimationFrame)")
    zoomed = green_box(page)
    assert zoomed[2] - zoomed[0] == pytest.approx(2 * (right - left), abs=3)
    assert zoomed[:2] == pytest.approx((left + 97, top + 27), abs=2)  # around the pointer
    press(page, "Fit")
    assert green_box(page) == whole
    page.keyboard.press("ArrowRight")
    assert green_box(page)[0] < left
    page.keyboard.press("f")
    page.keyboard.press("+")
    assert green_box(page)[0] < left < right < green_box(page)[2]
    press(page, "Zoom out")
    assert green_box(page) == whole


def test_fingers_pan_and_pinch(visit, life):
    life("run", "block", "--generations", 1, "-o", "a.html")
    page = visit("a.html", **PHONE)
    expect(page.locator("#generation")).to_have_text("0")
    session = page.context.new_cdp_session(page)
    y = page.locator("canvas").bounding_box()["y"] + 150

    def touch(*moments):
        for sort, xs in zip(["Start", "Move", "End"], [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": n} for n, x in enumerate(xs)]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{sort}", "touchPoints": points}
            )
        page.wait_for_function("() => new Promise(requestAnimationFrame)")

    left, _, right, _ = green_box(page)
    touch([100], [140])
    assert green_box(page)[0] == pytest.approx(left + 40, abs=1)
    touch([180, 240], [180, 300])
    assert green_box(page)[2] - green_box(page)[0] == pytest.approx(2 * (right - left), abs=3)


def test_the_view_follows_a_ship_however_far(visit, life):
    life("run", "glider", "--generations", "4e30", "--every", "2e30", "-o", "a.html")
    page = visit("a.html")
    expect(page.locator("#generation")).to_have_text("0")
    start = picture(page.locator("canvas"))
    page.get_by_role("slider").fill("2")
    expect(page.locator("#generation")).to_have_text(f"{4 * 10**30:,}")
    assert picture(page.locator("canvas")) == start
    left, top, *_ = green_box(page)
    assert square_at(page, left + 3, top + 3) == (10**30, 10**30)
    press(page, "Copy RLE")
    expect(page.locator("#status")).to_contain_text("Golly misreads")


def test_it_plays_in_a_notebooks_frame(visit, life):
    Path("notebook.html").write_text(Life.load("glider").player(4)._repr_html_(), "utf-8-sig")
    frame = visit("notebook.html").frame_locator("iframe")
    frame.get_by_role("button", name="Play").click()
    expect(frame.locator("#generation")).to_have_text("4")


def test_a_patterns_name_stays_text(visit, life):
    Path("a.rle").write_text(f"#N {HOSTILE}\n#O {HOSTILE}\n3o!")
    life("run", "a.rle", "--generations", 1, "-o", "a.html")
    page = visit("a.html")
    expect(page.locator("#population")).to_have_text("3")
    assert page.title() == HOSTILE
    assert page.inner_text("h1").count(HOSTILE) == 2


def test_it_is_usable_on_a_phone_in_the_dark_and_prints_on_white(visit, soup):
    page = visit(soup, color_scheme="dark", **PHONE)
    assert shows(page, 0)
    assert is_usable(page)
    paper, text = lightness(page)
    assert paper < 50 < 200 < text
    page.emulate_media(media="print")
    paper, text = lightness(page)
    assert text < 50 < 200 < paper
