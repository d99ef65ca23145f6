"""Life.load and Life.save."""

import pytest

from life import BriansBrainCell, Cell, ConwayCell, FredkinCell, Life, rule
from tests.support import CountingCell, HighLifeCell


@pytest.fixture
def load(tmp_path):
    def load(text, **options):
        (tmp_path / "pattern").write_text(text)
        return Life.load(tmp_path / "pattern", **options)

    return load


@pytest.mark.parametrize(
    ("text", "kind"),
    [(".*", ConwayCell), ("-0", FredkinCell), ("*0", Cell), ("*o", BriansBrainCell)],
)
def test_the_symbols_tell_the_kind(load, text, kind):
    life = load(f"1 2\n{text}")
    assert life.snapshot() == Life.parse(kind, text).snapshot()


def test_a_two_state_pattern_serves_every_kind(load):
    assert load("1 2\n.*", kind=Cell).snapshot().rows == ("-0",)


def test_a_kind_that_lacks_the_symbols_keeps_the_living_and_says_so(load):
    with pytest.warns(UserWarning, match="only which cells live"):
        assert load("1 3\n-7+", kind=ConwayCell).snapshot().rows == (".**",)
    with pytest.raises(ValueError, match="has 'x'"):
        load("1 2\n.x")


def test_arguments_override_the_file(load):
    life = load("x=1,y=1,rule=Codd:T9\no!", kind=FredkinCell, rows=1, edges="dead")
    assert life.snapshot().rows == ("----0----",)


def test_a_pattern_is_never_clipped():
    with pytest.raises(ValueError, match="needs 9 rows and 36 columns"):
        Life.load("gosper-gun", rows=9, columns=35)


@pytest.mark.parametrize("name", ["a.rle", "a.RLE.gz", "a.mc", "a.mc.gz"])
@pytest.mark.parametrize("edges", ["dead", "wrap", "open"])
def test_rle_and_macrocell_keep_the_rule_the_board_and_the_place(tmp_path, name, edges):
    text = "***...\n***...\n......\n......"
    Life.parse(HighLifeCell, text, edges=edges).save(tmp_path / name)
    twin = Life.parse(rule("B36/S23"), text, edges=edges)
    assert list(Life.load(tmp_path / name).generations(5)) == list(twin.generations(5))


@pytest.mark.parametrize(
    ("name", "kind", "text", "steps", "edges", "loss"),
    [
        ("a.txt", FredkinCell, "7-", 1, "dead", "state of 1 cell; save it as .rle or .mc, or"),
        ("a.txt", Cell, "-0", 0, "dead", "the rule Cell; save it as .rle or .mc or .cells, or"),
        ("a.txt", FredkinCell, "01", 0, "dead", "the rule FredkinCell"),
        ("a.txt", HighLifeCell, "*", 0, "wrap", "the rule B36/S23 or wrapped edges"),
        ("a.txt", ConwayCell, "*", 0, "open", "the open plane"),
        ("a.cells", BriansBrainCell, "*oo", 0, "open", "state of 2 cells"),
        ("a.rle", CountingCell, "*", 300, "dead", "state of 1 cell; accept that"),
        ("a.mc", CountingCell, "*", 300, "dead", "state of 1 cell; accept that"),
    ],
)
def test_a_lossy_save_must_be_asked_for(tmp_path, name, kind, text, steps, edges, loss):
    life = Life.parse(kind, text, edges=edges)
    life.advance(steps)
    with pytest.raises(ValueError, match=loss):
        life.save(tmp_path / name)
    assert not list(tmp_path.iterdir())
    life.save(tmp_path / name, lossy=True)
    again = Life.load(tmp_path / name, kind=kind)
    assert again.snapshot().population == life.snapshot().population


def test_a_plane_with_another_background_is_not_saved_as_the_usual_one():
    block = Life.from_cells([[Cell(ConwayCell(True))] * 2] * 2, edges="open")
    with pytest.raises(ValueError, match=r"a background of Cell\(ConwayCell"):
        block.to_rle()
    assert Life.from_rle(block.to_rle(lossy=True)).snapshot().rows == ("**", "**")


def test_rle_text_goes_both_ways_without_a_file():
    life = Life.from_rle("#N Mine\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")
    life.advance(4)
    life.place("block", 10, 1)
    text = "#CXRLE Pos=1,1 Gen=4\n#N Mine\nx = 3, y = 11, rule = B36/S23\nbo$2bo$3o7$2o$2o!\n"
    assert life.to_rle() == text
    assert Life.from_rle(text).snapshot() == life.snapshot()
    with pytest.raises(TypeError, match="must be a string"):
        Life.from_rle(None)


def test_an_empty_plane_saves_and_loads(tmp_path):
    for name in ("a.rle", "a.mc", "a.cells", "a.png"):
        Life.parse(ConwayCell, ".", edges="open").save(tmp_path / name)
    assert Life.load(tmp_path / "a.rle").snapshot() == Life.load(tmp_path / "a.cells").snapshot()
    assert Life.load(tmp_path / "a.rle").snapshot().rows == ()
    assert Life.load(tmp_path / "a.mc").snapshot().rows == ()


def test_a_picture_in_lower_case_has_no_dying_cells(load):
    assert load("1 2\n.o", kind=ConwayCell).snapshot().rows == (".*",)


def test_a_users_own_symbols_and_rule(tmp_path):
    class Hashes(ConwayCell):
        def __str__(self):
            return "#" if self._alive else " "

    Life.parse(Hashes, "# ").save(tmp_path / "a.txt")
    assert Life.load(tmp_path / "a.txt", kind=Hashes).snapshot().rows == ("# ",)


def test_a_kind_that_needs_more_arguments_is_told_to_give_an_alphabet(tmp_path):
    class Team(ConwayCell):
        def __init__(self, alive, team):
            super().__init__(alive)

    with pytest.raises(TypeError, match="Team needs an alphabet"):
        Life.from_cells([[Team(True, 1)]]).save(tmp_path / "a.png")
