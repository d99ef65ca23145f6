"""Golly's whole pattern collection, against bgolly. Needs Debian's `golly` package."""

import gzip
import re
from itertools import filterfalse
from pathlib import Path

import pytest

from life import Life
from tests.patterns.golly import bgolly, needs_bgolly

FILES = sorted(path for path in Path("/usr/share/golly/Patterns").rglob("*") if path.is_file())
pytestmark = [needs_bgolly, pytest.mark.skipif(not FILES, reason="needs Golly's patterns")]
GENERATIONS = 100
BORN, SURVIVES = "(?:[1-8]-?[aceijknqrtwyz]*)*", "(?:[0-8]-?[aceijknqrtwyz]*)*"
TWO_STATE = rf"(B{BORN}([/_]S{SURVIVES})?|S{SURVIVES}/B{BORN}|{SURVIVES}/{BORN})[HV]?"
GENERATIONS_RULE = rf"{SURVIVES}/{BORN}/\d+[HV]?"
SUPPORTED = rf"({TWO_STATE}|{GENERATIONS_RULE}|LifeHistory)(:[TP][1-9]\d*,[1-9]\d*)?"
CAUSES = "Larger than Life|one-dimensional|is neither a kind|not supported|B0"


def text_of(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode("latin-1")


def rule_of(path):
    if not {".rle", ".mc", ".lif"} & set(path.suffixes):
        return "none"
    form = r"^x ?=.*rule ?= ?(\S+)" if ".rle" in path.suffixes else r"^#R (\S+)"
    found = re.search(form, text_of(path), re.M)
    return found[1] if found else "B3/S23"


def algorithm_for(path, rule):
    if rule.startswith("LifeHistory"):
        return "RuleLoader"
    if re.match(GENERATIONS_RULE, rule):
        return "Generations"
    return "HashLife" if ".mc" in path.suffixes else "QuickLife"


def population_by_bgolly(path, rule, folder):
    """Some generations after the one that the file says it holds."""
    start = re.search(r"^(?:#CXRLE.*Gen=|#G )(\d+)", text_of(path), re.M)
    end = GENERATIONS + (int(start[1]) if start else 0)
    algorithm = algorithm_for(path, rule)
    if algorithm in ("HashLife", "QuickLife"):
        step = [] if ":" in rule or start else ["-i", GENERATIONS]
        report = bgolly("-a", algorithm, "-m", end, *step, path)
        number, population = report.replace(",", "").splitlines()[-1].split(": ")
        assert int(number) == end
        return int(population)
    # bgolly's population counts every state, so count the live ones in its RLE.
    bgolly("-a", algorithm, "-m", end, "-o", folder / "end.rle", path)
    body = "".join((folder / "end.rle").read_text().splitlines()[1:])
    living = "[ACE]" if rule.startswith("LifeHistory") else "A"
    return sum(int(count or 1) for count in re.findall(r"(\d*)(?<![p-y])" + living, body))


def has_a_rule_file(path):
    name = rule_of(path).partition(":")[0]
    return (
        not name.startswith("LifeHistory") and Path(f"/usr/share/golly/Rules/{name}.rule").exists()
    )


@pytest.mark.slow
@pytest.mark.parametrize("path", list(filter(has_a_rule_file, FILES)), ids=lambda path: path.name)
def test_a_rule_tables_pattern_has_bgollys_populations(path):
    life = Life.load(path)
    start = life.snapshot().number
    for generations in 1, 64, 1000:
        life.advance(start + generations - life.snapshot().number)
        step = [] if ":" in rule_of(path) or start else ["-i", generations]
        report = bgolly("-a", "RuleLoader", "-m", start + generations, *step, path)
        last_line = report.replace(",", "").splitlines()[-1]
        assert last_line == f"{start + generations}: {life.snapshot().population}"


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", list(filterfalse(has_a_rule_file, FILES)), ids=lambda path: path.name
)
def test_a_file_evolves_as_in_golly_or_is_refused_with_its_cause(path, tmp_path):
    rule = rule_of(path)
    if re.fullmatch(SUPPORTED, rule):
        life = Life.load(path)
        life.advance(GENERATIONS)
        assert life.snapshot().population == population_by_bgolly(path, rule, tmp_path)
    else:
        with pytest.raises(ValueError, match="expected" if path.suffix == ".lua" else CAUSES):
            Life.load(path)
