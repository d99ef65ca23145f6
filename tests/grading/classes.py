"""Submissions as students hand them in. Each is a dict from names to contents."""

import csv
import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

KINDS = {"Conway": "ConwayCell", "Fredkin": "FredkinCell", "Cell": "Cell"}
HEADER = (Path(__file__).parent / "programs" / "Life.hpp").read_text()
# As in the course's own, `all` begins with the unit tests, whose library is missing.
MAKEFILE = """\
all: test_Life {0}Conway {0}Fredkin {0}Cell
test_Life:
\t$(CXX) -lno_such_gtest -o $@
{0}%: {0}%.cpp Life.hpp
\t-no-such-cppcheck $<
\t$(CXX) -w $< -o $@
"""


def _has_sandbox():
    command = ["bwrap", "--unshare-all", "--size", "9999", "--tmpfs", "/", "--bind", "/", "/"]
    command += ["--proc", "/proc", "true"]
    return shutil.which("bwrap") and not subprocess.run(command, capture_output=True).returncode


HAS_TOOLS = _has_sandbox() and shutil.which("make") and shutil.which("g++")
NEEDS_TOOLS = pytest.mark.skipif(not HAS_TOOLS, reason="needs bubblewrap, make and g++")


def project(prefix="run_Life", header=HEADER):
    """A right solution in C++, unless the header is wrong."""
    files = {"Makefile": MAKEFILE.format(prefix), "Life.hpp": header}
    for short, kind in KINDS.items():
        source = f'#include "Life.hpp"\nint main() {{ return solve("{kind}"); }}\n'
        files[f"{prefix}{short}.cpp"] = source
    return files


def scripted(script):
    """A Makefile whose programs are all one script, in which KIND is the program's kind."""
    rule = "run_Life%: script\n\tsed s/KIND/$*/ script > $@ && chmod +x $@\n"
    return {"Makefile": rule, "script": f"#!/bin/sh\n{script}\n"}


def within(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def write(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def from_canvas(students):
    """A download. Each student is given as Canvas begins their files, such as leeann_LATE_101."""
    files = [(student, *each) for student, own in students.items() for each in own.items()]
    return zipped(
        {f"{student}_{n}_{name}": data for n, (student, name, data) in enumerate(files, 9001)}
    )


def small_class():
    """The download that the docs grade."""
    late = project(header=f"#define MUTATES_AT 3\n{HEADER}")
    unlinked = project() | {"run_LifeCell.cpp": "int evolve(); int main() { return evolve(); }"}
    return from_canvas(
        {
            "leeann_101": {"life.zip": zipped(within("life-main", project()))},
            "ortizbob_LATE_102": late,
            "parkcy_103": unlinked,
        }
    )


def gradebook(path="out/grades.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row.pop("Student"): row for row in csv.DictReader(file)}


def scores(path="out/grades.csv"):
    return {name: row["Score"] for name, row in gradebook(path).items()}
