"""Takes the README's pictures of the report and the player, for `make picture`."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.pages.browsing import FLAGS
from tests.support import LIFE, ROOT, random_rows

SOLVER = ROOT / "tests/grading/programs/solver.py"
CASE = "\n".join(["FredkinCell", "6", "8", "6", "1", *random_rows("-0", 6, 8, seed=2)])

with TemporaryDirectory() as folder, sync_playwright() as playwright:
    solved = subprocess.check_output([sys.executable, SOLVER, "", "age-reset"], input=CASE.encode())
    Path(folder, "mine.in").write_text(CASE)
    Path(folder, "mine.out").write_bytes(solved)
    for command in (
        "check mine.out --html report.html",
        "run gosper-gun --generations 1000 -o a.html",
    ):
        subprocess.run([*LIFE, *command.split()], cwd=folder, capture_output=True)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
    page = browser.new_page(viewport={"width": 860, "height": 680})
    page.goto(Path(folder, "report.html").as_uri())
    page.screenshot(path=ROOT / "docs/report.png")
    page.goto(Path(folder, "a.html").as_uri())
    page.get_by_role("slider").fill("150")
    page.get_by_role("slider").blur()
    expect(page.locator("#generation")).to_have_text("150")
    page.screenshot(path=ROOT / "docs/player.png", full_page=True)
