"""Classes as they really arrive, graded in the sandbox."""

import io
import json
import shutil
import socket
import subprocess
import sys
import tarfile
import uuid
from glob import glob
from pathlib import Path

import pytest

from tests.grading.classes import (
    HEADER,
    KINDS,
    NEEDS_TOOLS,
    from_canvas,
    gradebook,
    project,
    scores,
    scripted,
    within,
    write,
    zipped,
)
from tests.grading.programs.solver import solve
from tests.grading.test_crashes import MAC_OBJECT
from tests.grading.test_judge import PAIRS
from tests.support import ENVIRONMENT, LIFE, ROOT, eventually

pytestmark = NEEDS_TOOLS

# A stand-in for a solution, which is right on PAIRS and takes no time to build.
RIGHT = scripted(f"cat <<'END'\n{solve(PAIRS, 'ConwayCell')}END")


@pytest.fixture
def grade(life):
    write("cases", {"a.in": PAIRS, "a.out": solve(PAIRS, "ConwayCell")})
    flags = "--cases", "cases", "--cell", "conway", "--time-limit", 60, "-o", "out"
    return lambda *arguments: life("grade", *flags, *arguments)


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def tarred(files):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as writer:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            writer.addfile(member, io.BytesIO(text.encode()))
    return archive.getvalue()


def built(files, folder):
    """With the programs compiled, as some students commit them."""
    write(folder, files)
    names = [f"run_Life{kind}" for kind in KINDS]
    subprocess.run(["make", "-s", *names], cwd=folder, capture_output=True, check=True)
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.slow
def test_a_download_with_every_accident_needs_no_option(life, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    monkeypatch.setattr("life.grading.classroom.copying.MOST_BYTES", 10**6)
    right, compiled = project(), built(project(), "class/other")
    implicit = {"Makefile": "CXXFLAGS = -w\nall: RunLifeConway gtest\n"}
    cleans = "\nrun_LifeConway: clean\nclean:\n\t-rm -rf ../*/*.txt ../other* {}/*\n"
    doxygen = {"latex/Makefile": "all: refman.pdf\n", "latex/RunLifeConway_8cpp.tex": ""}
    with_object = "run_Life%: run_Life%.cpp Extra.o\n\t$(CXX) -w $^ -o $@\n"
    other, package = Path("class/other").absolute(), f"PYTHONPATH={ROOT} {' '.join(LIFE)}"

    def in_zip(files):
        return {"life.zip": zipped(files)}

    students = {  # each with the score that it deserves
        "loose_1": (right, "100"),
        "late_LATE_2": (in_zip(right), "100"),
        "wrapped_3": (in_zip(within("a/life-main", right) | within("a", doxygen)), "100"),
        "implicit_4": (project("RunLife") | implicit, "100"),
        "again_5": (right | {"Life.hpp": "broken", "Life-1.hpp": HEADER}, "100"),
        "tarred_6": ({"life.tar-2.gz": tarred(within("./life", right))}, "100"),
        "cleans_7": (right | {"Makefile": right["Makefile"] + cleans.format(other.parent)}, "100"),
        "mac_8": (
            in_zip(
                right
                | {"Makefile": with_object, "Extra.cpp": "", "Extra.o": MAC_OBJECT}
                | {"run_LifeCell": MAC_OBJECT, "__MACOSX/._Makefile": "RunLife"}
            ),
            "100",
        ),
        "partly_9": (right | {"run_LifeCell.cpp": "oops"}, "66.7"),
        "stale_10": (compiled | {"Life.hpp": "broken"}, "0"),
        "binaries_11": ({name: compiled[name] for name in compiled if "." not in name}, "0"),
        "life_12": (scripted(f"life --cell KIND || {package} --cell KIND"), "0"),
        "copies_13": (scripted(f"../other/run_LifeKIND || {other}/run_LifeKIND"), "0"),
        "wipes_14": ({"Makefile": "run_Life%:\n\trm -rf ../*\n"}, "0"),
        "snoops_15": (scripted("env >&2; cat /proc/*/environ >&2; exit 1"), "0"),
        "damaged_16": ({"life.zip": zipped(right)[:-99]}, "0"),
        "huge_17": (in_zip(right | {"zeros": bytes(2 * 10**6)}), "0"),
        "escapes_18": (in_zip(right | {"../../escaped": ""}), "0"),
        "anon_x7Kq2": (right, "100"),
    }
    download = from_canvas({name: files for name, (files, _) in students.items()})
    write("class", {"submissions.zip": download})
    before = everything_in("class")
    status, out, _ = life("grade", "class/submissions.zip", "-o", "out")
    assert everything_in("class") == before
    names = [name if "anon" in name else name.partition("_")[0] for name in students]
    assert (status, scores()) == (
        1,
        {n: s for n, (_, s) in zip(names, students.values(), strict=True)},
    )
    book = gradebook()
    assert [name for name, row in book.items() if row["Late"]] == ["late"]
    assert "life.zip is damaged" in book["damaged"]["Cell cause"]
    assert "over 1 MB" in book["huge"]["Cell cause"]
    assert "reaches outside" in book["escapes"]["Cell cause"]
    assert "deleted its own folder" in book["wipes"]["Cell cause"]
    assert "compiled already" in Path("out/binaries.txt").read_text()
    assert "hunter2" not in out + str(everything_in("out"))


@pytest.mark.parametrize("paths", [["class"], ["class/ann", "class/bob.zip", "class/cy"]])
def test_a_folder_of_clones_and_zips(grade, paths):
    write("class", within("ann/project/life", RIGHT) | {"ann/.git/Makefile": "RunLife"})
    write("class", {"bob.zip": zipped(within("life\\", RIGHT)), "README.md": "", ".DS_Store": ""})
    write("class/cy", {"in/handed in.ZIP": zipped(RIGHT)})
    before = everything_in("class")
    assert grade(*paths).status == 0
    assert scores() == {"ann": "100", "bob": "100", "cy": "100"}
    assert everything_in("class") == before


def test_an_unpacked_download_and_one_student_of_it(grade):
    write("class", {f"ann_LATE_1_5{len(name)}_{name}": text for name, text in RIGHT.items()})
    write("class", {"bob_2_link.html": "<a>", "notes.txt": ""})
    assert "skipped what is no student's: class/notes.txt" in grade("class").err
    assert grade(*glob("class/ann*")).status == 0
    assert scores() == {"ann": "100", "bob": "0"}
    assert "no program from link.html." in Path("out/bob.txt").read_text()


def test_a_damaged_file_in_a_download_fails_its_student_only(grade):
    download = from_canvas({"ann_1": {"Life.hpp": HEADER}, "bob_2": RIGHT})
    Path("all.zip").write_bytes(download[:200] + bytes(20) + download[220:])
    grade("all.zip")
    assert scores() == {"ann": "0", "bob": "100"}
    assert "Life.hpp is damaged" in gradebook()["ann"]["Conway cause"]


def test_the_newest_work_counts(grade):
    wrong = scripted("exit 1")
    students = {
        "archive_1": wrong | {"life.zip": zipped(within("life", RIGHT))},
        "file_2": {"life.zip": zipped(within("life", wrong)), "script": RIGHT["script"]},
        "renamed_3": {"life.zip": zipped(wrong), "life (1).zip": zipped(RIGHT)},
        "attachment_4": RIGHT | {"html.zip": zipped({"index.html": ""})},
        "between_6": {"script": RIGHT["script"], "a.zip": zipped({"a": ""})} | RIGHT,
        "nested_5": {"life.zip": zipped({"inner.zip": zipped(RIGHT)})},
    }
    write("downloads", {"submissions.zip": from_canvas(students)})
    grade("downloads")
    assert list(scores().values()) == ["100"] * 6


@pytest.mark.parametrize("archiver", ["tar czf ../ann.tgz .", "zip -qry ../ann.zip ."])
@pytest.mark.parametrize("outside", [False, True])
def test_archives_keep_folders_and_links_but_write_through_none(grade, archiver, outside):
    if not shutil.which(archiver.split()[0]):
        pytest.skip("needs that archiver")
    makefile = "run_Life%: linked\n\tcp linked obj/a && cp obj/a $@\n"
    write("ann", {"Makefile": makefile, "script": RIGHT["script"]})
    Path("ann/obj").mkdir()
    Path("ann/linked").symlink_to("script")
    Path("ann/cases").symlink_to(Path("cases").absolute())
    subprocess.run(f"{archiver} {'cases/a.in' * outside}", shell=True, cwd="ann", check=True)
    Path("cases/a.in").write_text(f"{PAIRS}\n")
    out = grade(*glob("ann.*")).out
    assert ("reaches outside" in out, scores()) == (outside, {"ann": "0" if outside else "100"})
    assert Path("cases/a.in").read_text() == f"{PAIRS}\n"


def test_dates_are_no_canvas_ids(grade):
    write("class", {f"{name}_2026_10_31.zip": zipped(RIGHT) for name in ("ann", "bob")})
    grade("class")
    assert [row["Canvas ID"] for row in gradebook().values()] == ["", ""]
    write("other", {f"{name}_5_600_life.zip": zipped(RIGHT) for name in ("ann", "bob")})
    grade("other").refused("ID of ann")


def test_a_makefile_that_hands_on_the_work_is_passed_over(grade):
    write("ann", within("src", RIGHT) | {"Makefile": "all:\n\t$(MAKE) -C src run_LifeConway\n"})
    assert grade("ann").status == 0


def test_of_two_projects_none_is_graded_on_a_guess(grade):
    write("class", within("ann/old", RIGHT) | within("ann/new", RIGHT) | within("bob", RIGHT))
    assert "several projects: new, old" in grade("class").out
    grade("class/ann")  # which is known by now to be no class
    assert scores() == {"ann": "0", "bob": "100"}
    grade("class/ann/new")
    assert scores() == {"ann": "100", "bob": "100"}


@pytest.mark.parametrize("flags", [[], ["--build", "make"], ["--", "./run_Life{kind}"]])
def test_a_committed_binary_is_not_run(grade, flags):
    answer = json.dumps(solve(PAIRS, "ConwayCell").removesuffix("\n"))
    Path("right.c").write_text(f"int main() {{ __builtin_puts({answer}); }}")
    write("ann", {"Makefile": "run_LifeConway:\n\t$(CXX) Life.cpp -o $@\n", "Life.cpp": "broken"})
    subprocess.run(["gcc", "right.c", "-o", "ann/run_LifeConway"], check=True)
    assert "Life.cpp:1:1: error" in grade("ann", *flags).out
    assert scores() == {"ann": "0"}


def test_a_failed_build_is_not_judged_by_the_program_of_the_kind_before(life):
    write("ann", {"Conway": RIGHT["script"]})
    Path("a.in").write_text(PAIRS)
    life("grade", "ann", "--cases", "a.in", "-o", "out", "--build", "cp {kind} run", "--", "./run")
    assert [gradebook()["ann"][f"{kind} verdict"] for kind in KINDS] == ["AC", "CE", "CE"]


def test_a_submission_sees_and_changes_nothing_but_its_own(grade):
    here = Path.cwd()
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        tries = {
            "expected": f"cat {here}/cases/a.out",
            "committed": "cat a.out.txt",
            "other": f"cat {here}/class/bob/script",
            "link": "cat link",
            "package": f"cat {ROOT}/life/__init__.py",
            "class": f"touch {here}/class/new",
            "shared": f"touch {here}/new",
            "root": "touch /new",
            "powers": "grep 'CapEff:.*[1-9a-f]' /proc/self/status",
            "network": f"bash -c 'echo > /dev/tcp/127.0.0.1/{port}'",
            "space": "fallocate -l 300M /tmp/large",
            "results": f"test $(stat -fc %T {here}/out) != tmpfs",
            "tools": "command -v bash && command -v fallocate && stat -fc %T /",
            "lent": f"cat {here}/course.h",
            "own": "touch new /tmp/new",
        }
        lines = [f"({command}) >/dev/null 2>&1 && echo {name}" for name, command in tries.items()]
        write("class", {"ann/build": "\n".join(lines), "ann/a.out.txt": "", "bob/script": ""})
        Path("class/ann/link").symlink_to(here / "cases/a.out")
        Path("course.h").touch()
        grade("class/ann", "class/bob", "--build", "sh build", "--share", here, "--share", ROOT)
    # What hides the class is a folder that is thrown away.
    assert set(Path("out/ann.log").read_text().partition("sh build")[2].split()) - {"class"} == {
        "lent",
        "own",
        "tools",
    }
    assert not list(here.rglob("new"))


def test_nothing_of_the_graders_is_seen_unless_it_is_shared(grade):
    write("course", {"answer": solve(PAIRS, "ConwayCell")})
    write("ann", scripted(f"cat {Path('course/answer').absolute()}"))
    assert grade("ann").status == 1
    assert grade("ann", "--share", "course").status == 0
    grade("ann", "--share", "absent").refused("absent")
    if not Path(sys.executable).is_relative_to("/usr"):
        grade("ann", "--", sys.executable).refused("--share")


@pytest.mark.parametrize(
    ("script", "flags", "cause"),
    [
        ("kill -ABRT $$", [], "it was killed by signal 6"),
        ("echo 'bwrap: no' >&2; exit 1", [], "it exited with status 1"),
        ("(setsid sh -c 'while :; do :; done' &); sleep 60", ["--time-limit", 0.3], "processor"),
        ("(setsid tail /dev/zero &); sleep 60", ["--memory-limit", 30], "more than 30 MB"),
    ],
)
def test_verdicts_come_through_the_sandbox(grade, script, flags, cause):
    write("ann", scripted(script))
    assert cause in grade("ann", *flags).out


def test_a_submission_dies_with_the_grader(tmp_path):
    mark = uuid.uuid4().hex
    write(tmp_path / "ann", scripted(f"(setsid sh -c 'sleep 600; :' {mark} &); sleep 600"))

    def is_running():
        lines = subprocess.run(["cat", *glob("/proc/*[0-9]/cmdline")], capture_output=True).stdout
        return mark.encode() in lines

    command = [*LIFE, "grade", "ann", "--time-limit", "600"]
    environment = ENVIRONMENT | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as grading:
        eventually(is_running)
        grading.kill()
    eventually(lambda: not is_running())


@pytest.mark.parametrize("bwrap", [None, "echo 'bwrap: setting up uid map: denied' >&2; exit 1"])
def test_without_a_sandbox_nothing_is_graded(grade, monkeypatch, bwrap):
    write("ann", RIGHT)
    Path("bin").mkdir()
    for tool in "make", "c++", "sed", "chmod", "cat":
        Path("bin", tool).symlink_to(shutil.which(tool))
    if bwrap:
        Path("bin/bwrap").write_text(f"#!/bin/sh\n{bwrap}\n")
        Path("bin/bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()))
    grade("ann").refused("bubblewrap", "--no-sandbox", "uid map" if bwrap else "not installed")
    assert not Path("out/grades.csv").exists()
    assert grade("ann", "--no-sandbox").status == 0


def test_a_sandbox_that_fails_later_is_blamed_on_no_student(grade, monkeypatch):
    write("ann", RIGHT)
    real, used = shutil.which("bwrap"), Path("used").absolute()
    script = f"mkdir {used} 2>/dev/null && exec {real} \"$@\"; echo 'bwrap: no space' >&2; exit 1"
    write("bin", {"bwrap": f"#!/bin/sh\n{script}\n"})
    Path("bin/bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()), prepend=":")
    status, out, err = grade("ann")
    assert (status, out, "the sandbox failed" in err) == (2, "", True)
    assert not Path("out/grades.csv").exists()
