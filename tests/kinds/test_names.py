import pickle

import pytest

from life import (
    BriansBrainCell,
    Cell,
    ConwayCell,
    FredkinCell,
    Life,
    ModifiedFredkinCell,
    SeedsCell,
    rule,
)
from life.kinds.alphabet import alphabet_of
from life.kinds.names import kind_named
from tests.support import CountingCell, HighLifeCell


@pytest.mark.parametrize(
    ("spellings", "name"),
    [
        (["B3/S23", "b3s23", "S23/B3", "23/3", " B3 / S32 ", "Life"], "ConwayCell"),
        (["B2/S", "/2", "B2", "b2/", "S/B2"], "SeedsCell"),
        (["B36/S23", "23/36", "B63_S233", "s23b36"], "B36/S23"),
        (["B13/S13V", "13/13v"], "B13/S13V"),
        (["B/S", "/"], "B/S"),
        (["23/3/2", "B3/S23/C2"], "ConwayCell"),
        (["/2/3", "B2/S/3", "B2/S/C3", "g3b2s", "B2//3"], "BriansBrainCell"),
        (["345/2/4", "B2/S345/4", "b2/s543/c4", "S345/B2/G4", "g4b2s345", "345/2/C4"], "345/2/4"),
        (["34/2/256V", "B2/S34/C256v"], "34/2/256V"),
    ],
)
def test_every_spelling_gives_the_same_class(spellings, name):
    (kind,) = set(map(rule, spellings))
    assert kind.__name__ == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B2/S34H", "hexagonal"),
        ("B2-a/S12", "non-totalistic"),
        ("B3_S23-a4ei6", "non-totalistic"),
        ("345/2/4H", "hexagonal"),
        ("2a3/2-e/4", "non-totalistic.*Golly"),
        ("W22", "one-dimensional"),
        ("345/2/1", "from 2 to 256 states"),
        ("345/2/257", "from 2 to 256 states"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("WireWorld", "'WireWorld' is neither.*--cell module:Class"),
        ("B9/S23", "8 neighbors"),
        ("B5/S1V", "4 neighbors"),
        ("B3/S23:T10,10", "includes a board"),
        ("os:system", "neither"),
        ("", "neither"),
        ("b", "neither"),
    ],
)
def test_other_rules_are_refused_by_name(text, cause):
    with pytest.raises(ValueError, match=cause):
        kind_named(text)


def test_a_rule_is_text():
    with pytest.raises(TypeError, match="string"):
        rule(23)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("conway", ConwayCell),
        ("FREDKINCELL", FredkinCell),
        ("cell", Cell),
        ("modified-fredkin", ModifiedFredkinCell),
        ("Seeds", SeedsCell),
        ("Brian's Brain", BriansBrainCell),
    ],
)
def test_names(name, kind):
    assert kind_named(name) is kind


def test_a_class_is_described_by_asking_its_cells():
    assert alphabet_of(HighLifeCell).rule == "B36/S23"
    assert alphabet_of(rule("B1/S04V")).rule == "B1/S04V"
    assert alphabet_of(BriansBrainCell).rule == "/2/3"
    assert alphabet_of(rule("B1/S04/C9V")).rule == "04/1/9V"
    assert alphabet_of(FredkinCell).rule is None
    assert alphabet_of(CountingCell).rule is None


def test_b0_fills_an_empty_board():
    life = Life(rule("B0/S"), rows=4, columns=4)
    life.advance()
    assert life.snapshot().population == 16


def test_a_rules_board_can_be_pickled():
    life = Life.load("replicator")
    assert pickle.loads(pickle.dumps(life)).snapshot() == life.snapshot()
