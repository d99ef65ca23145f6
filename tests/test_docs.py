"""The examples in the docs: `pycon` blocks as doctests, and `console` blocks in a shell."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from life.cli import COMMANDS
from tests.support import ENVIRONMENT, NEEDS_POSIX, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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


@NEEDS_POSIX
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_shell_examples(page, tmp_path):
    """In the output, `~` stands for a figure that varies, and a line of `[...]` for any lines."""
    for source in ("RunLife.in", "RunLife.out"):
        shutil.copy(ROOT / source, tmp_path)
    shutil.copytree(ROOT / "tests/grading/programs", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for name, arguments in (("life", "-m life"), ("python3", "")):
        (tmp_path / name).write_text(
            f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {arguments} "$@"\n'
        )
        (tmp_path / name).chmod(0o755)
    environment = {**ENVIRONMENT, "PATH": f"{tmp_path}:{ENVIRONMENT['PATH']}"}
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M)
    for command, expected in examples:
        if "conway.cpp" in command and not shutil.which("g++"):
            pytest.skip("the rest of the page needs g++")
        found = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ).stdout.decode()
        pattern = re.sub(r"(\\ )*\\~", r" *[0-9.]+", re.escape(expected))
        assert re.fullmatch(pattern.replace(re.escape("[...]\n"), "(?:.*\n)*"), found), (
            command,
            found,
        )


def test_the_readmes_input_gives_the_output_beside_it(life):
    cases, transcript = blocks(ROOT / "README.md", "text")
    assert life(stdin=cases) == (0, transcript, "")


@EACH_PAGE
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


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
