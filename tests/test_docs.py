"""The examples in the docs: `pycon` blocks as doctests, and `console` blocks in a shell."""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
from functools import partial

import pytest

from life.cli import COMMANDS
from tests.grading.classes import HAS_TOOLS, NEEDS_TOOLS, project, small_class, write
from tests.grading.marks import slow
from tests.support import ENVIRONMENT, NEEDS_POSIX, ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.fixture
def shell(tmp_path):
    """Runs a command beside the files that the docs speak of."""
    for source in ("RunLife.in", "RunLife.out"):
        shutil.copy(ROOT / source, tmp_path)
    shutil.copytree(ROOT / "tests/grading/programs", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "submissions.zip").write_bytes(small_class())
    for name, arguments in (("life", "-m life"), ("python3", "")):
        (tmp_path / name).write_text(
            f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {arguments} "$@"\n'
        )
        (tmp_path / name).chmod(0o755)
    environment = {**ENVIRONMENT, "PATH": f"{tmp_path}:{ENVIRONMENT['PATH']}"}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return partial(subprocess.run, shell=True, cwd=tmp_path, env=environment, **streams)


@NEEDS_POSIX
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_shell_examples(page, shell):
    """In the output, `~` stands for a figure that varies, and a line of `[...]` for any lines."""
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M)
    for command, expected in examples:
        if "conway.cpp" in command and not shutil.which("g++"):
            pytest.skip("the rest of the page needs g++")
        if command.startswith("life grade") and not HAS_TOOLS:
            continue
        found = shell(command).stdout.decode()
        pattern = re.sub(r"(\\ )*\\~(\\ )*", r" *[0-9.]+ *", re.escape(expected))
        assert re.fullmatch(pattern.replace(re.escape("[...]\n"), "(?:.*\n)*"), found), (
            command,
            found,
        )


# What each command of the README's table must print. A viewer without a terminal never ends.
TABLE = {
    "life --cell fredkin cases.txt": "*** Life<FredkinCell> 1x2 ***",
    "life judge -- ./run_LifeFredkin": "Inputs: 3 passed, 0 failed",
    "life grade submissions.zip -o results": "Students: 1 passed, 2 failed",
    "life generate --name me": "wrote me-LifeConway.in.txt",
    "life analyze acorn": "Settles at generation 5206, with population 633.",
    "life run gosper-gun --generations 1e12 -o gun.mc": "ConwayCell, 9x36 on the open plane",
    "life run examples/forest.rle --generations 4": "Population = 15",
    "life run r-pentomino --generations 1103 -o r.gif": "the pictures are 3 generations apart",
    "life watch gosper-gun": "Generation = 0, Population = 36.",
    "life play": "Which cell",
}


@NEEDS_POSIX
@pytest.mark.parametrize(
    "command", [slow(each) if "judge" in each or "grade" in each else each for each in TABLE]
)
def test_the_readmes_table(command, shell, tmp_path):
    rows = re.findall(r"(?m)^\| .* \| (`life .*) \|$", PAGES[0].read_text("utf-8"))
    assert re.findall("`(.*?)`", " ".join(rows)) == list(TABLE)
    (tmp_path / "cases.txt").write_text("1\n\n1 2\n1\n0 0\n1 1\n")
    if "grade" in command and not HAS_TOOLS:
        pytest.skip("needs bubblewrap, make and g++")
    for kind in ("Conway", "Fredkin", "Cell"):
        program = tmp_path / f"run_Life{kind}"
        program.write_text(f"#!/bin/sh\nexec life --cell {kind}\n")
        program.chmod(0o755)
    done = shell(f"{command} | head -n 3" if "watch" in command else command)
    assert TABLE[command] in done.stdout.decode()
    assert done.returncode == (1 if "grade" in command else 0)
    for name in re.findall(r"-o (\S+\.\w+)", command):
        assert (tmp_path / name).stat().st_size > 1000


@NEEDS_TOOLS
def test_the_autograder_for_gradescope(shell, tmp_path):
    (script,) = blocks(ROOT / "docs" / "graders.md", "sh")
    (tmp_path / "run_autograder").write_text(script.replace("/autograder", str(tmp_path)))
    write(tmp_path / "submission" / "life", project() | {"run_LifeCell.cpp": "oops"})
    (tmp_path / "results").mkdir()
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "life").symlink_to(ROOT / "life")
    assert shell("PYTHONPATH= sh run_autograder").returncode == 0
    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert [round(test["score"]) for test in results["tests"]] == [33, 33, 0]


def test_the_readmes_input_gives_the_output_beside_it(life):
    cases, transcript = blocks(ROOT / "README.md", "text")
    assert life(stdin=cases) == (0, transcript, "")


@EACH_PAGE
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@EACH_PAGE
def test_links_to_sections_find_them(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        text = (page.parent / (target or page.name)).read_text("utf-8").lower()
        headings = re.findall(r"(?m)^#+ (.*)", text)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_in_the_reference(command, life, capfdbinary):
    with pytest.raises(SystemExit):
        life(command, "--help")
    flags = set(
        re.findall(r"(?m)^  (?:-\w(?: \w+)?, )?(--[\w-]+)", capfdbinary.readouterr().out.decode())
    )
    reference = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert "--help" in flags
    assert [flag for flag in flags if f"`{flag}" not in reference] == []
