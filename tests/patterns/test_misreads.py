"""Files that could be taken for something else, and damage that must be mentioned."""

import pytest

from life import BriansBrainCell, Cell, ConwayCell, FredkinCell, rule
from life.patterns.formats import write_pattern
from life.space import tree
from tests.patterns.test_patterns import GLIDER, picture, read, written
from tests.support import table_kind

SAVETXT = "0.000000000000000000e+00", "1.000000000000000000e+00"


def glider_in(dead, alive, between=""):
    return "\n".join(between.join(alive if s == "*" else dead for s in row) for row in GLIDER)


@pytest.mark.parametrize("size", ["", "3 3\n", "# a glider\n3\n3\n"])
@pytest.mark.parametrize(
    ("pair", "kind"), [("01", FredkinCell), (".0", Cell), (".1", Cell), ("-*", Cell)]
)
def test_a_picture_that_is_also_another_kinds_board_says_how_to_choose(size, pair, kind):
    text = size + glider_in(*pair)
    assert read(text).alphabet.kind is kind
    assert "--cell conway" in read(text).notes[0]
    assert (picture(read(text, ConwayCell)), read(text, ConwayCell).notes) == (GLIDER, ())
    assert read(text, kind).notes == ()


def test_small_o_with_a_size_is_brians_brain_with_a_note():
    pattern = read("3 3\n" + glider_in(".", "o"))
    assert pattern.alphabet.kind is BriansBrainCell
    assert "--cell conway" in pattern.notes[0]


@pytest.mark.parametrize("text", ["1 2\n-0", "1 2\n--", "1 2\n*o", "1 3\n-01"])
def test_an_ordinary_board_has_no_note(text):
    assert read(text).notes == ()


@pytest.mark.parametrize(
    "text",
    [
        *(glider_in("0", "1", between) for between in (" ", ",", ", ", ";", "\t")),
        "3 3\n" + glider_in("0", "1", " "),
        "# header\n" + glider_in(*SAVETXT, " "),
        glider_in('"0"', '"1E+00"', ","),
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "0,1,0\n,,\n0,0,1\n1,1,1\n,,\n",
        "x = 3, y = 3, rule = B3/S23\nBO$2BO$3O!",
        "x = 3, y = 3, rule = B3 / S23\nbx$2by$3x!",
        "x = 3, y = 3, rule = b3s23 Life, z = 1\nbo$2bo$3o!",
        "########\n#C a banner\n########\n.O\n..O\nOOO",
    ],
)
def test_a_plain_glider_is_read_as_meant(text):
    pattern = read(text)
    assert (picture(pattern), pattern.alphabet.kind, pattern.notes) == (GLIDER, ConwayCell, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".....\n#####\n.....", "p:2: # starts a comment"),
        ("3 5\n.....\n#####\n.....", "p:3: # starts a comment"),
        ("-----\n#####\n-----", "p:2: # starts a comment"),
        ("##\n##", "p:1: # starts a comment"),
        (" #\n  #\n###", "p:1: # starts a comment"),
        ("#Life 1.05\n#P 0 0\n###", "p:3: # starts a comment"),
        ("0,1,0\n0,0,1\n1,,1", "p:3: expected a row of 0 and 1"),
        ("0 1 0\n0 2 1", "p:2: expected a row of 0 and 1"),
        ("1,1,\n,1,1", "p:2: expected a row of 0 and 1"),
        ("#N/A,1,0\n0,0,1", "p:1: expected a row of 0 and 1"),
        ("A title\n0,1,0", "p:1: expected a row of 0 and 1"),
        ("0 1 0\n0 1", "p:2: expected 3 cells"),
        ("x = 3, y = 3, B36/S23\no!", "p:1: expected a header"),
        ("x = 3, y = 3\nbo$\n2bz$3o!", "p:3: expected RLE.*'z'"),
        ("x = 1, y = 1, rule = 345/2/4\nA$\nD!", "p:3: 'D' is a state.* 4"),
        ("x = 1, y = 1, rule = 345/2/26\npApB!", "p:2: 'pB' is a state"),
        ("x = 1, y = 1, rule = LifeHistory\nAF!", "state 6.*--cell conway"),
        ("#MCell 4.20\n#RULE 345/2/4\n#L 2A", "save it as RLE"),
        ("#MCell 4.20\n#RULE R5,C0,M1,S3..5,B3..4,NM\n#L 2A", "neither is its rule 'R5"),
        ("PK\3\4\0", "zip archive"),
        ("9" * 61 + "$o" + "9" * 61 + "$o!", "past the limit of 2\\^200"),
        ("999999o$" * 101, "past the limit of 100,000,000 cells"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "cause"), [("o16$" * 30, "20 occupied blocks"), ("o9999999$" * 9, "scattered")]
)
def test_scattered_cells_have_a_limit(monkeypatch, text, cause):
    monkeypatch.setattr(tree, "MAX_TILES", 20)
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("x = 3, y = 3\nbo$2bo$o", "cut short"),
        ("x = 3, y = 3\nbo$2bo$", "cut short"),
        (".O.\n..O\nOO", "cut short"),
        ("x = 3, y = 3, rule = B3/S23 1\no!", "'1' is ignored"),
        ("x = 3, y = 1, rule = B3/S23 6:T8,6\n3o!", "'6:T8,6' is ignored"),
        ("x = 3, y = 1, rule = B3/S23 T8,6\n3o!", "'T8,6' is ignored"),
        ("x = 3, y = 1, rule = B3/S23 H (hexagonal)\n3o!", "is ignored"),
        ("#r 23/3 6 HighLife\n3o!", "'6 HighLife' is ignored"),
        ("#N a\n#CXRLE Pos=-4,-4\nx = 3, y = 1, rule = B3/S23:P8,8\n3o!", "only at the top"),
        ("x = 0, y = 0, rule = B3/S23:P8,8\n3o!", "top left corner"),
        ("x = 3, y = 9, rule = B3/S23:T8,8\n3o!", "top left corner"),
        ("#CXRLE Pos=2,2\nx = 3, y = 3, rule = B3/S23:P8,8\nbo$2bo$3o!", "partly off its 8x8"),
        ("#Life 1.06\n#R 23/3:T8\n9 9", "partly off"),
    ],
)
def test_doubts_are_mentioned(text, note):
    assert read(text).alphabet.kind is ConwayCell
    assert note in read(text).notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 1, rule = B3/S23 Life\n3o!",
        "x = 0, y = 0, rule = B3/S23\n3o!",
        "x = 0, y = 0, rule = B3/S23:T8,8\n!",
        "#N a\n#CXRLE Pos=-4,-4\nx = 3, y = 1\n3o!",
    ],
)
def test_what_makes_no_difference_is_not_mentioned(text):
    assert read(text).notes == ()


@pytest.mark.parametrize("board", [":T8,6", " :T8,6", ": T8,6", ":T 8,6", ":T8, 6"])
def test_a_rule_that_plainly_goes_on_is_read_on(board):
    pattern = read(f"x = 3, y = 1, rule = B3 6 / S23{board}\n3o!")
    assert (str(pattern), pattern.notes) == ("B36/S23, 6x8 with wrapped edges", ())


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("name", ["a.cells", "a.txt", "a.rle", "a.mc"])
@pytest.mark.parametrize(
    "rows", [["***.....", "........"], ["....", "....", "..*.", "..**"], ["..", "*.", ".."], ["."]]
)
def test_a_board_comes_back_in_place_with_the_flags_that_the_note_gives(life, rows, name, edges):
    board = "\n".join([f"{len(rows)} {len(rows[0])}", *rows, ""])
    _, _, flags = life("pattern", "-", "--edges", edges, "-o", name, stdin=board).err.partition(
        "read it back with"
    )
    back = life("run", name, "--generations", 0, *flags.split())
    assert back.out.splitlines()[1:] == rows
    assert ("wrapped" if edges == "wrap" else "dead") in back.err


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("!Name: a\r\n\r\nOO.\r\n\r\n...\r\n\r\n", ["**.", "...", "..."]),
        ("OO.\n...\n", ["...", "**.", "..."]),
        ("O...\n....\n....\n", ["...", ".*.", "..."]),
    ],
)
def test_plaintext_keeps_its_margins_only_on_a_board_of_its_size(life, text, rows):
    shown = life("run", "-", "--generations", 0, "--height", 3, "--width", 3, stdin=text)
    assert shown.out.splitlines()[1:] == rows


def test_a_macrocell_file_may_mention_mcell():
    assert picture(read("[M2] x\n#MCell made it\n**$\n")) == ["**"]


def test_life_history_is_life_without_the_markings():
    pattern = read("x = 5, y = 4, rule = LifeHistory\n5B$BDA$3BC$.EAC!")
    assert (picture(pattern), pattern.alphabet.kind) == (GLIDER, ConwayCell)
    assert "without its markings" in pattern.notes[0]
    assert picture(read("x = 2, y = 1, rule = LifeHistory\nAF!", ConwayCell)) == ["*"]


def test_a_chosen_kind_takes_the_states_that_it_has():
    text = "x = 3, y = 1, rule = 345/2/4\nABC!"
    assert picture(read(text, rule("/2/9"))) == ["*op"]
    for kind, rows in ((BriansBrainCell, ["*"]), (FredkinCell, ["0"])):
        assert picture(read(text, kind)) == rows
        assert "only which cells live" in read(text, kind).notes[0]


def test_a_users_class_can_stand_for_a_table_rule():
    wire = table_kind([[[0] * 5] * 5] * 4, [False, True, False, False], "_Htc")
    assert picture(read("x = 3, y = 1, rule = WireWorld\nBAC!", wire)) == ["tHc"]


def test_brians_brain_keeps_its_dying_cells_and_older_files_still_open():
    text = "x = 2, y = 2, rule = /2/3\nBA$BA!\n"
    assert write_pattern(read("o*\no*"), "rle") == (text.encode(), [])
    older = read("x = 2, y = 2, rule = BriansBrainCell\n2o$o!")
    assert (picture(older), older.alphabet.kind) == (["**", "*."], BriansBrainCell)


def test_the_highest_states_have_two_letters():
    text = "x = 6, y = 1, rule = /2/256\nX2pA.qAyO!\n"
    assert dict(read(text).region.cells()) == {
        (0, 0): 24,
        (0, 1): 25,
        (0, 2): 25,
        (0, 4): 49,
        (0, 5): 255,
    }
    assert written(read(text), "rle") == text


@pytest.mark.parametrize("form", ["rle", "mc", "cells"])
def test_a_comments_bytes_are_kept_or_their_loss_is_mentioned(form):
    content, losses = write_pattern(read(b"#O Caf\xe9 club\no!"), form)
    assert (b" Caf\xe9 club\n" in content, losses) == (True, [])
    content, losses = write_pattern(read(b"#O a\x9bb\x1bc\no!"), form)
    assert b" a b c\n" in content
    assert "unprintable" in losses[0]


def test_overlapping_blocks_do_not_erase_each_other():
    assert picture(read("#Life 1.05\n#P 1 0\n*\n#P 0 0\n*.*")) == ["***"]
