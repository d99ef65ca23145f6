"""Files that could be taken for something else, and damaged ones."""

import re
from contextlib import suppress

import pytest

from life import BriansBrainCell, Cell, ConwayCell, FredkinCell, Life, rule
from life.patterns.formats import write_pattern
from life.patterns.library import find_pattern
from life.space import tree
from tests.patterns.test_patterns import GLIDER, picture, read, written
from tests.support import table_kind

SAVETXT = "0.000000000000000000e+00", "1.000000000000000000e+00"


def glider_in(dead, alive, between=""):
    return "\n".join(between.join(alive if s == "*" else dead for s in row) for row in GLIDER)


DOUBTFUL_PAIRS = {"01": FredkinCell, ".o": BriansBrainCell, ".0": Cell, ".1": Cell, "-*": Cell}


@pytest.mark.parametrize("pair", DOUBTFUL_PAIRS)
def test_a_drawing_in_two_symbols_is_life(life, pair):
    blinker = "\n".join([pair[0] + pair[1] + pair[0]] * 3)
    out = life("run", "-", "--generations", 7, stdin=blinker).out
    assert out == "Generation = 7, Population = 3.\n***\n"


@pytest.mark.parametrize("size", ["3 3\n", "# a glider\n3\n3\n"])
@pytest.mark.parametrize(("pair", "kind"), DOUBTFUL_PAIRS.items())
def test_with_a_size_it_may_be_a_saved_board_of_another_kind(size, pair, kind):
    text = size + glider_in(*pair)
    with pytest.raises(ValueError, match=f"ambiguous: add --cell conway.*--cell {kind.__name__} "):
        read(text)
    assert picture(read(text, ConwayCell)) == GLIDER
    assert picture(read(text, kind)) == glider_in(*pair).split()


@pytest.mark.parametrize("text", ["1 2\n-0", "1 2\n--", "1 2\n*o", "1 3\n-01"])
def test_an_ordinary_board_is_in_no_doubt(text):
    assert picture(read(text)) == text.split()[2:]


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
        "bo$2bo$\n2oo! glider, found early",
        "x = 3, y = 3\nbo$2bo$\no2o! Found in 1970\nIt works in B36/S23 too\nx = 1, y = 1\no!",
        "!Rule: Conway's Game of Life (B3/S23)\n!Position: row one, column two\n.O\n..O\nOOO",
        "!Rule: 23/3.\n.O\n..O\nOOO",
        "#Rule of thumb: gliders glide\n#Rule 1: so do ships\nbo$2bo$3o!",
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
        ("3 5\n.....\n#####\n.....", "promises 3 rows, but 2 follow"),
        ("-----\n#####\n-----", "p:2: # starts a comment"),
        ("##\n##", "p:1: # starts a comment"),
        (" #\n  #\n###", "p:1: # starts a comment"),
        ("#Life 1.05\n#P 0 0\n###", "p:3: # starts a comment"),
        ("0,1,0\n0,0,1\n1,,1", "p:3: expected a row of 0 and 1"),
        ("0 1 0\n0 2 1", "p:2: expected a row of 0 and 1"),
        ("1,1,\n,1,1", "p:2: expected a row of 0 and 1"),
        ("#N/A,1,0\n0,0,1", "p:1: expected a row of 0 and 1"),
        ("a,b,c\n0,1,0", "p:1: expected a row of 0 and 1"),
        ("array([[0, 1, 0],\n[0, 0, 1]])", "p:1: expected a row"),
        ("0 1 0\nnan 1 nan", "p:2: expected a row of 0 and 1"),
        (".O\n..O\nOOO  <- the front", "p:3: expected"),
        ("Glider: .O.\n..O\nOOO", "p:1: expected"),
        ("One ship:\n.O\nAnd another\nOO", "p:3: expected"),
        ("It copies itself in B36/S23:\n2b3o$bo2bo$o3bo$o2bo$3o!", "may mention a rule"),
        ("rule = B36/S23\nx = 1, y = 1\no!", "may mention a rule"),
        ("In B36/S23: [code]3o![/code]", "may mention a rule"),
        ("[code]\n3o!\n[/code]\nRun it in 23/36", "may mention a rule"),
        ("OOO\nIt is for HighLife", "may mention a rule"),
        (".O.\n..O\nOOO<- last row\n", "p:3: expected"),
        ("3 3\n...\n***\n...\nx = 3, y = 1\n3o!", "promises 3 rows|expected"),
        ("x = 3, y = 3\n2o$obo$bo", "cut short"),
        ("x = 99, y = 2\n99o$" + "bo" * 33 + "\n", "cut short"),
        ("[M2] (golly 3.3)\n#R B3/S23\n.*$..*$**", "cut short"),
        ("!Rule: Day and Night\nOOO", "'Day and Night' is neither"),
        ("[code]3o![/code] or [code]2o$2o![/code]", "several patterns"),
        ("Two ships:\nx = 1, y = 1\no!\nx = 2, y = 1\n2o!", "several patterns"),
        ("x = 1, y = 1, rules = B36/S23\no!", "p:1: expected a header"),
        ("x = 3, y = 3\nbo$2bo$o", "cut short"),
        ("x = 3, y = 3\nbo$2bo$", "cut short"),
        ("x = 0, y = 0\nbo$2bo$3o", "cut short"),
        (".O.\n..O\nOO", "cut short"),
        ("!Rule: B3/S23:T3,3\n.O.\n..O\n", "board of 3x3, but the picture is 2x3"),
        ("x = 3, y = 3, rule = B3/S 23\no!", "'B3/S 23' is ambiguous"),
        ("x = 3, y = 1, rule = B3/S23 6:T8,6\n3o!", "is ambiguous"),
        ("x = 3, y = 1, rule = B3/S23 T8,6\n3o!", "is ambiguous"),
        ("x = 3, y = 1, rule = B3/S23 H (hexagonal)\n3o!", "is ambiguous"),
        ("#r 23/3 6 HighLife\n3o!", "is ambiguous"),
        ("#CXRLE Pos=2,2\nx = 3, y = 3, rule = B3/S23:P8,8\nbo$2bo$3o!", "partly off"),
        ("#Life 1.06\n#R 23/3:T8\n9 9", "partly off"),
        ("0 1 0\n0 1", "p:2: expected 3 cells"),
        ("x = 3, y = 3, B36/S23\no!", "p:1: expected a header"),
        ("x = 3, y = 3\nbo$\n2bz$3o!", "p:3: expected RLE.*'z'"),
        ("x = 1, y = 1, rule = 345/2/4\nA$\nD!", "p:3: 'D' is a state.* 4"),
        ("x = 1, y = 1, rule = 345/2/26\npApB!", "p:2: 'pB' is a state"),
        ("x = 1, y = 1, rule = LifeHistory\nAG!", "p:2: 'G' is a state"),
        ("#MCell 4.20\n#RULE 345/2/4\n#L 2A", "MCell's format is not supported"),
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


@pytest.mark.parametrize("form", ["rle", "mc"])
@pytest.mark.parametrize("name", ["gosper-gun", "pulsar", "brain-ship"])
def test_a_file_that_is_cut_anywhere_is_refused_or_whole(name, form):
    whole = find_pattern(name)._replace(generation=12)
    text = written(whole, form)
    opened = []
    for length in range(len(text)):
        with suppress(ValueError):
            opened.append(read(text[:length]))
    assert 1 <= len(opened) <= 2  # it may lack its last line end, and RLE its !
    assert all((each.region, each.generation) == (whole.region, 12) for each in opened)


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = B03/S23:P8,8\nbo$2bo$3o!",
        "[M2] (golly 3.3)\n#R B03/S23:P8,8\n$$$$$$*$.*$\n4 0 1 0 0",
        "#Life 1.06\n#R 23/03:P8,8\n0 0",
    ],
)
def test_a_file_with_b0_is_ambiguous_until_the_rule_is_given(text):
    with pytest.raises(ValueError, match=r"ambiguous.*inverted.*--rule B03/S23$"):
        read(text)
    assert str(read(text, rule("B03/S23"))) == "B03/S23, 8x8 with dead edges"


def test_with_the_rule_given_b0_runs_as_written(life):
    text = "x = 3, y = 3, rule = B03/S23:P8,8\nbo$2bo$3o!"
    life("run", "-", "--rule", "B03/S23", "--generations", 2, "-o", "a.rle", stdin=text)
    out = life("run", "a.rle", "--generations", 2, "--every", 2).out
    assert re.findall(r"= (\d+)", out) == ["2", "19", "4", "30"]


@pytest.mark.parametrize(
    "text",
    [
        "#R B36/S23\n3o!",
        "#Rule: B36/S23\n3o!",
        "#r 23/36\nOOO",
        "! rule = B36/S23\nOOO",
        "Unlike in B3/S23:\nx = 3, y = 1, rule = B36/S23\n3o!",
    ],
)
def test_a_rule_in_a_comment_is_not_passed_over(text):
    assert read(text).alphabet.kind is rule("B36/S23")


def test_a_title_above_the_position_does_not_hide_it():
    pattern = read("#N Mine\n#CXRLE Pos = -4, 7  Gen=1,000\nx = 3, y = 1\n3o!")
    assert (pattern.region.bounds.top_left, pattern.generation) == ((7, -4), 1000)


@pytest.mark.parametrize("board", [":T8,6", " :T8,6", ": T8,6", ":T 8,6", ":T8, 6"])
def test_a_rule_that_plainly_goes_on_is_read_on(board):
    pattern = read(f"x = 3, y = 1, rule = B3 6 / S23{board}\n3o!")
    assert (str(pattern), pattern.notes) == ("B36/S23, 6x8 with wrapped edges", ())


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


def test_life_history_keeps_its_markings_unless_another_rule_is_chosen():
    text = "x = 5, y = 4, rule = LifeHistory\n5B$BDA$3BC$.EACF!"
    assert picture(read(text)) == [",,,,,", ",m*..", ",,,M.", ".S*MX"]
    assert picture(read(text, ConwayCell)) == GLIDER
    assert "only which cells live" in read(text, ConwayCell).notes[0]


def test_a_chosen_kind_takes_the_states_that_it_has():
    text = "x = 3, y = 1, rule = 345/2/4\nABC!"
    assert picture(read(text, rule("/2/9"))) == ["*op"]
    for kind, rows in ((BriansBrainCell, ["*"]), (FredkinCell, ["0"])):
        assert picture(read(text, kind)) == rows
        assert "only which cells live" in read(text, kind).notes[0]


def test_hidden_ages_carry_over_between_the_kinds_that_have_them():
    cells = [FredkinCell(True, 2), FredkinCell(False, 2), FredkinCell(True, 0)]
    text = Life.from_cells([cells]).to_rle()
    handles = Life.from_cells([list(map(Cell, cells))])
    assert Life.from_rle(text, kind=Cell).snapshot() == handles.snapshot()
    assert picture(read(text, ConwayCell)) == ["*.*"]


def test_a_last_row_of_letters_is_not_taken_for_prose():
    wire = table_kind([[[0] * 5] * 5] * 4, [False, True, False, False], ".Htc")
    assert picture(read("2 4\n....\nHtcc\n", wire)) == ["....", "Htcc"]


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
def test_a_comments_bytes_are_kept_unless_they_could_command_a_terminal(form):
    assert b" Caf\xe9 club\n" in write_pattern(read(b"#O Caf\xe9 club\no!"), form)[0]
    assert b" a b c\n" in write_pattern(read(b"#O a\x9bb\x1bc\no!"), form)[0]


def test_overlapping_blocks_do_not_erase_each_other():
    assert picture(read("#Life 1.05\n#P 1 0\n*\n#P 0 0\n*.*")) == ["***"]
