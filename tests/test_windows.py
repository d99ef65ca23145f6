"""What Windows and its shells need. Most of it can be checked on any system."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from life.cli import COMMANDS
from life.engine.native.compiler import find_compiler
from life.plumbing.files import expanded
from tests.support import ENVIRONMENT, LIFE, NEEDS_COMPILER, ROOT
from tests.test_docs import PAGES

ON_WINDOWS = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
# Outside double quotes, cmd.exe or PowerShell reads each of these otherwise than sh does.
ONLY_FOR_SH = re.compile(r"['^$<{;&\\]|@\S*,|/dev/|printf")
# These need a POSIX system anyway, or the text around them says that they are for sh.
EXCUSED = re.compile(
    r"life (judge|grade) .* --time-limit|solver\.py|g\+\+|mkdir|^printf .*life (play|watch)"
    r"|^python3 -m life < RunLife\.in"
)


def commands():
    """Those of the docs, of `--help` and of messages."""
    for page in PAGES:
        text = page.read_text("utf-8")
        yield from re.findall(r"(?m)^\$ (.*)", text)
        yield from re.findall(r"`((?:life|pip|python3?) [^`]*)`", text)
    for name in COMMANDS:
        for line in re.findall(r"(?m)^  (.*)", import_module(f"life.cli.{name}").__doc__):
            yield line.split("  ")[0]
    for source in (ROOT / "life").rglob("*.py"):
        yield from re.findall(r"`(life [^`]*)`", source.read_text("utf-8"))


def test_commands_are_spelled_for_every_shell():
    found = [command for command in commands() if not EXCUSED.search(command)]
    assert len(found) > 80
    assert [each for each in found if ONLY_FOR_SH.search(re.sub(r'"[^"$]*"', "", each))] == []


def test_the_advice_for_a_compiler_is_too(life, fresh_library, monkeypatch):
    monkeypatch.setenv("CC", "absent")
    life("--engine", "native", ROOT / "RunLife.in").refused('pip install ".[fast]"')


def test_wildcards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.in", "a.in", "a[1].in", "a1.out", "2020", ".hidden.in"):
        Path(name).touch()
    assert expanded(["check", "*.in", "?.in"]) == "check a.in a[1].in b.in a.in b.in".split()  # noqa: SIM905
    assert expanded(["a[1].*"]) == ["a[1].in"]
    assert expanded(["*.rle", "a[1].out", "2**20", "-"]) == ["*.rle", "a[1].out", "2**20", "-"]


@pytest.mark.parametrize(("form", "flags"), [("{}", []), ('"{}"', []), ('"{}" -g', ["-g"])])
def test_a_compiler_whose_path_has_a_space(tmp_path, monkeypatch, form, flags):
    path = tmp_path / "my tools" / "gcc.exe"
    path.parent.mkdir()
    path.touch(0o755)
    monkeypatch.setenv("CC", form.format(path))
    program, *rest = find_compiler()
    assert (Path(program), rest) == (path, flags)


def in_cmd(command, folder):
    (folder / "life.bat").write_text(f'@"{sys.executable}" -m life %*\n')
    return subprocess.run(
        command, shell=True, cwd=folder, env=ENVIRONMENT, input="", capture_output=True, text=True
    )


@ON_WINDOWS
def test_the_readmes_long_run_in_cmd(tmp_path):
    (command,) = re.findall("`(life run gosper-gun [^`]*1e12 .*?)`", PAGES[0].read_text("utf-8"))
    shown = in_cmd(command.replace("gun.mc", "gun.csv --every 1e12"), tmp_path)
    assert shown.returncode == 0, shown.stderr
    assert (tmp_path / "gun.csv").read_text().splitlines()[-1].startswith(f"{10**12},")


@ON_WINDOWS
def test_wildcards_in_cmd(tmp_path):
    assert in_cmd("life generate --name me --cases 1", tmp_path).returncode == 0
    shown = in_cmd("life check *.in.txt", tmp_path)
    assert (shown.returncode, shown.stdout.count("ok  ")) == (0, 3)


@NEEDS_COMPILER
def test_a_loaded_library_leaves_no_folder(tmp_path):
    (tmp_path / "temporary").mkdir()
    variables = ENVIRONMENT | {
        "TMPDIR": str(tmp_path / "temporary"),
        "XDG_CACHE_HOME": str(tmp_path),
    }
    command = [*LIFE, "--engine", "native", ROOT / "RunLife.in"]
    done = subprocess.run(command, env=variables, input=b"", capture_output=True)
    assert done.stdout == (ROOT / "RunLife.out").read_bytes()
    assert list((tmp_path / "temporary").iterdir()) == []
    assert list((tmp_path / "life-automata").iterdir())
