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
from life.kinds.names import kind_named
from life.kinds.rules import rule_of
from tests.support import CountingCell, HighLifeCell

LIFE_AS_A_MAP = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
)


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
        (["B3/23", "23/B3", "S23/3", "3/S23", "B3aceijknqry/S2-3", LIFE_AS_A_MAP], "ConwayCell"),
        # The canonical forms in Golly's help.
        (["B2-a/S12", "B2cekin/S12", "b2-as12", "B2-A_S21", "12/2-a", "12/2-a/2"], "B2-a/S12"),
        (["B2nic/S", "B2cin"], "B2cin/S"),
        (["B4-qjrtwz/S"], "B4aceikny/S"),
        (["B2-aceikn3/S"], "B3/S"),
        (["B2c/S3c4/C5", "3c4/2c/5", "g5b2cs3c4", "b2c/s3c4/c5"], "3c4/2c/5"),
        (["B245/S3H", "3/245h", "b245s3h"], "B245/S3H"),
        (["B2/S34/C4H", "34/2/4H"], "34/2/4H"),
        (["MAPZpmZZg", "MAPZpmZZg==", "mapZpmZZg/2"], "B13/S13V"),  # 0x66999966, a parity
        (["MAPA+Y/fg/3", "MAPA+Y/fg==/3"], "MAPA+Y/fg/3"),
    ],
)
def test_every_spelling_gives_the_same_class(spellings, name):
    (kind,) = set(map(rule, spellings))
    assert kind.__name__ == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B2z", "letter 'z' after 2, which takes only aceikn"),
        ("B3/S1a", "letter 'a' after 1, which takes only ce"),
        ("B3/S2x", "letter 'x' after 2"),
        ("B3/S8c", "letter 'c' after 8, which takes no letter"),
        ("B2g/S3", "no other letters but aceijknqrtwyz"),
        ("B2/S34H/3", "H or V last"),
        ("B2a2/S", "count 2 twice"),
        ("B2/S34C5", "ambiguous"),
        ("B2o/S2m34H", "letters.*not supported with H"),
        ("B7/S2H", "6 neighbors"),
        ("B9a/S2", "8 neighbors"),
        ("MAPARYXfgA", "86, 22 or 6 digits"),
        ("maparyxfg", "capital letters"),
        ("MAPARYXfg/257", "from 2 to 256 states"),
        ("MAPARYXfg:T9,9", "includes a board"),
        ("W22", "one-dimensional"),
        ("345/2/1", "from 2 to 256 states"),
        ("345/2/257", "from 2 to 256 states"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("Codd", "'Codd' is neither.*--cell module:Class"),
        ("345/2/4History", "History needs a rule with two states"),
        ("WireWorldHistory", "History needs a rule with two states"),
        ("LifeHistoryHistory", "neither"),
        ("History", "neither"),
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
    assert str(rule_of(HighLifeCell)) == "B36/S23"
    assert str(rule_of(rule("B1/S04V"))) == "B1/S04V"
    assert str(rule_of(BriansBrainCell)) == "/2/3"
    assert str(rule_of(rule("B1/S04/C9V"))) == "04/1/9V"
    assert rule_of(FredkinCell) is None
    assert rule_of(CountingCell) is None


def test_b0_fills_an_empty_board():
    life = Life(rule("B0/S"), rows=4, columns=4)
    life.advance()
    assert life.snapshot().population == 16


@pytest.mark.parametrize("text", ["B36/S23", "B2-a/S12", "B2/S34H", "MAPAAYXfg"])
def test_a_rules_board_can_be_pickled(text):
    life = Life.load("replicator", kind=rule(text))
    assert pickle.loads(pickle.dumps(life)).snapshot() == life.snapshot()
