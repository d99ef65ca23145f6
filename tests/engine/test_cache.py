"""Kernels on disk: compiled once, never stale or damaged, and never someone else's."""

import os
import shlex
import shutil
import stat
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from life.engine.native import cache, compiler
from tests import oracle
from tests.support import ENVIRONMENT, LIFE, NEEDS_COMPILER, NEEDS_POSIX, random_rows

pytestmark = NEEDS_COMPILER
CASES = [("Cell", random_rows("-0", 9, 9), 40, 20)]


class Machine:
    """A home folder, and a compiler that counts its runs."""

    def __init__(self, home):
        self.home, self.cache = home, home / "cache" / "life-automata"
        real = shlex.join(compiler.find_compiler())
        (home / "cc").write_text(f'#!/bin/sh\necho >> runs\nexec {real} "$@"\n')
        (home / "cc").chmod(0o755)
        (home / "runs").touch()
        (home / "a.in").write_text(oracle.grid_text(CASES))
        self.variables = {"CC": str(home / "cc"), "XDG_CACHE_HOME": str(home / "cache")}

    def solve(self, at_once=1):
        """Gives the runs of the compiler so far."""
        options = {"cwd": self.home, "env": ENVIRONMENT | self.variables, "text": True}
        options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [*LIFE, "a.in", "--engine", "native"]
        for process in [subprocess.Popen(command, **options) for _ in range(at_once)]:
            assert (process.communicate()[0], process.returncode) == (oracle.transcript(CASES), 0)
        return len((self.home / "runs").read_text())


@pytest.fixture
def machine(tmp_path):
    if os.name != "posix":
        pytest.skip("needs sh")
    return Machine(tmp_path)


@pytest.fixture
def library(fresh_library, tmp_path):
    """A file to store in an empty cache."""
    (tmp_path / "built").write_bytes(bytes(1000))
    return str(tmp_path / "built")


def test_a_rule_is_compiled_once_into_a_private_folder(machine):
    assert (machine.solve(), machine.solve()) == (1, 1)
    assert stat.S_IMODE(machine.cache.stat().st_mode) == 0o700


def test_twenty_runs_at_once(machine):
    runs = machine.solve(at_once=20)
    assert machine.solve() == runs
    assert {path.suffix for path in machine.cache.iterdir()} == {".so"}


@pytest.mark.parametrize(
    "damage",
    [lambda old: b"", lambda old: old[:5000], lambda old: old[:4096] + bytes(len(old) - 4096)],
    ids=["emptied", "cut short", "zeroed"],
)
def test_a_damaged_entry_is_compiled_again(machine, damage):
    machine.solve()
    (entry,) = machine.cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert (machine.solve(), machine.solve()) == (2, 2)


def test_an_updated_compiler_compiles_again(machine):
    machine.solve()
    os.utime(machine.home / "cc", (0, 0))
    assert machine.solve() == 2


@pytest.mark.parametrize("home", ["/dev/null", "/proc/absent"])
def test_no_writable_home(machine, home):
    machine.variables |= {"XDG_CACHE_HOME": "", "HOME": home}
    assert (machine.solve(), machine.solve()) == (1, 2)


def test_a_folder_that_others_can_write_is_not_used(machine):
    machine.solve()
    machine.cache.chmod(0o777)
    assert machine.solve() == 2


@NEEDS_POSIX
@pytest.mark.parametrize(
    ("folder", "mode", "is_used"),
    [
        ("cache/life-automata", 0o770, False),
        ("cache/life-automata", 0o1777, False),
        ("cache", 0o777, False),
        (".", 0o757, False),
        ("cache", 0o755, True),
        ("cache", 0o1777, True),
    ],
)
def test_which_folders_are_private(library, tmp_path, folder, mode, is_used):
    path = cache.store("key", library)
    (tmp_path / folder).chmod(mode)
    assert cache.find("key") == (path if is_used else None)


@NEEDS_POSIX
@pytest.mark.parametrize(
    ("group", "members", "is_used"), [("me", [], True), ("me", ["you"], False), ("all", [], False)]
)
def test_a_group_may_write_only_if_it_has_nobody_else(
    library, tmp_path, monkeypatch, group, members, is_used
):
    monkeypatch.setattr("pwd.getpwuid", lambda _: SimpleNamespace(pw_name="me"))
    monkeypatch.setattr("grp.getgrgid", lambda _: SimpleNamespace(gr_name=group, gr_mem=members))
    path = cache.store("key", library)
    (tmp_path / "cache").chmod(0o775)
    assert cache.find("key") == (path if is_used else None)


@NEEDS_POSIX
def test_another_users_folder_is_neither_read_nor_written(library, monkeypatch):
    cache.store("key", library)
    stranger = os.geteuid() + 1
    monkeypatch.setattr(os, "geteuid", lambda: stranger)
    assert cache.find("key") is None
    with pytest.raises(PermissionError):
        cache.store("other", library)


def test_the_oldest_entries_go_at_the_size_limit(library, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 3500)
    for age, key in enumerate("abcde"):
        os.utime(cache.store(key, library), (age, age))
    assert [key for key in "abcde" if cache.find(key)] == ["c", "d", "e"]


def test_the_key_has_all_that_decides_the_bytes(monkeypatch, tmp_path):
    monkeypatch.setattr(compiler, "KERNELS", str(shutil.copytree(compiler.KERNELS, tmp_path / "c")))
    keys = [cache.key_for("one"), cache.key_for("two")]
    assert cache.key_for("one") == keys[0]
    with open(tmp_path / "c" / "step.c", "a") as file:
        file.write("\n")
    keys.append(cache.key_for("one"))
    monkeypatch.setenv("CC", shlex.join([*compiler.find_compiler(), "-g"]))
    keys.append(cache.key_for("one"))
    monkeypatch.setattr(cache, "_processor", lambda: "another")
    keys.append(cache.key_for("one"))
    assert len(set(keys)) == 5


@pytest.mark.parametrize(
    ("system", "chosen", "expected"),
    [
        ("linux", "", "~/.cache"),
        ("linux", "relative", "~/.cache"),
        ("darwin", "", "~/Library/Caches"),
        ("win32", "", "~/Local"),
        ("darwin", "~/chosen", "~/chosen"),
    ],
)
def test_where_the_cache_is(monkeypatch, system, chosen, expected):
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.expanduser(chosen))
    monkeypatch.setenv("LOCALAPPDATA", os.path.expanduser("~/Local"))
    monkeypatch.setattr(sys, "platform", system)
    assert Path(cache._user_cache_folder()) == Path(os.path.expanduser(expected))


def test_a_job_that_repays_only_loading_uses_the_cache_and_never_the_compiler(machine):
    script = """if True:
        from life import Cell, Life
        life = Life(Cell, rows=200, columns=200, live=[(0, 0)])
        life.advance(2000)
        print(type(life._timeline.board).__name__)
    """
    options = {"cwd": machine.home, "env": ENVIRONMENT | machine.variables}
    assert subprocess.check_output([sys.executable, "-c", script], **options) == b"BitsBoard\n"
    assert machine.solve() == 1
    assert subprocess.check_output([sys.executable, "-c", script], **options) == b"NativeBoard\n"
