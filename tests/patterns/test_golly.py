"""Golly's whole pattern collection, against bgolly. Needs Debian's `golly` package."""

import gzip
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from life import Life

FILES = sorted(path for path in Path("/usr/share/golly/Patterns").rglob("*") if path.is_file())
pytestmark = pytest.mark.skipif(not (FILES and shutil.which("bgolly")), reason="needs golly")
TWO_STATE = r"(B[1-8]*/S[0-8]*|S[0-8]*/B[1-8]*)(:[TP][1-9]\d*,[1-9]\d*)?"
CAUSES = (
    "multi-state|non-totalistic|Larger than Life|is neither a kind|not supported|past the limit|B0"
)


def text_of(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode("latin-1")


def is_supported(path):
    if path.suffix == ".lif" or ".rle" not in path.suffixes:
        return path.suffix == ".lif"
    width, height, rule = re.search(
        r"^x = (\d+), y = (\d+), rule = (\S+)", text_of(path), re.M
    ).groups()
    return re.fullmatch(TWO_STATE, rule) and int(width) * int(height) <= 100_000_000


def population_by_bgolly(path):
    """A hundred generations after the one that the file says it holds."""
    start = re.search(r"^#CXRLE.*Gen=(\d+)", text_of(path), re.M)
    end = 100 + (int(start[1]) if start else 0)
    report = subprocess.check_output(["bgolly", "-m", str(end), path], text=True)
    number, population = report.replace(",", "").splitlines()[-1].split(": ")
    assert int(number) == end
    return int(population)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_file_evolves_as_in_golly_or_is_refused_with_its_cause(path):
    if is_supported(path):
        life = Life.load(path)
        life.advance(100)
        assert life.snapshot().population == population_by_bgolly(path)
    else:
        with pytest.raises(ValueError, match="expected" if path.suffix == ".lua" else CAUSES):
            Life.load(path)
