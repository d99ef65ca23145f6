import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import BriansBrainCell, Cell, ConwayCell, FredkinCell
from life.kinds.alphabet import alphabet_of
from life.kinds.names import kind_named
from life.patterns import Credits, formats
from life.patterns.formats import read_pattern, write_pattern
from life.patterns.library import find_pattern
from life.patterns.values import from_text
from life.space.raster import rows_of
from tests.course.test_cases import VARIATIONS
from tests.support import random_rows

GLIDER = [".*.", "..*", "***"]
GLIDERS = {
    "rle": "#N Glider\n#C Go!\nx = 3, y = 3, rule = B3/S23\nbo$2b\n#C half!\no$3o!\nthe end",
    "bare rle": "bo$2bo$3o",
    "plaintext": "!Name: Glider\n!about $5\n.O\n..O\nOOO\n",
    "life 1.05": "#Life 1.05\n#D text\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "life 1.06": "#Life 1.06\n7 -3\n6 -5\n7 -4\n5 -3\n6 -3\n",
    "macrocell": "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "matrix": "0 1 0\n0 0 1\n1 1 1\n",
    "grid": "3 3\n.*.\n..*\n***\n",
    "older grid": "3\n3\n.*.\n..*\n***\n",
}


def read(text, kind=None):
    return read_pattern(text.encode() if isinstance(text, str) else text, "p", kind)


def picture(pattern):
    box = pattern.region.bounds
    squares = pattern.region.window(box, table=pattern.alphabet.symbols.encode())
    return rows_of(squares.replace(b"\0", b".").decode(), box.columns)


def drawn(rows, edges="open", kind=ConwayCell, **title):
    return from_text(kind, "\n".join(rows), edges)._replace(credits=Credits(**title))


def written(pattern, form):
    return write_pattern(pattern, form)[0].decode()


@pytest.mark.parametrize("name", GLIDERS)
@pytest.mark.parametrize("variation", VARIATIONS)
def test_a_glider_in_every_format_however_it_was_saved(name, variation):
    found = picture(read(VARIATIONS[variation](GLIDERS[name])))
    if (name, variation) == ("plaintext", "more blank lines"):
        assert found == [".*.", "...", "..*", "...", "***"]  # there, a blank line is a dead row
    else:
        assert found == GLIDER


@pytest.mark.parametrize("name", GLIDERS)
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_glider_in_utf_16(name, encoding):
    text = "\ufeff" + GLIDERS[name].replace("\n", "\r\n")
    assert picture(read(text.encode(encoding))) == GLIDER


@pytest.mark.parametrize("name", GLIDERS)
@pytest.mark.parametrize(
    "post",
    [
        "Here is a small ship that I found:\n{}\n",
        "Glider\n\n{}\n\nThanks for looking!",
        "[code]{}[/code]",
        "2 cents, 1 = $1 :)\nLook: [CODE]\n{}\n[/CODE] ...\n* 3 *",
        "Try this.\n```text\n{}\n```\nIt moves.",
    ],
)
def test_a_glider_pasted_from_a_forum(name, post):
    assert picture(read(post.format(GLIDERS[name].strip()))) == GLIDER


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("o3$o!", ["*", ".", ".", "*"]),
        ("5o!", ["*****"]),
        ("ooo!", ["***"]),
        ("oo$$.A", ["**", "..", ".*"]),
        ("X=0,Y=0\n1\n2o!", ["*" * 12]),
        ("x = 1, y = 1\n2o$o!", ["**", "*."]),
        ("x = 900000, y = 900000\n3bo!", ["*"]),
        ("x = 0, y = 0\n!", []),
        ("O\n\n*.O\n!\n", ["*..", "...", "*.*"]),
        ("..o\noo", ["..*", "**."]),
        ("---\n-20\n*.-", ["-20", "*.-"]),
        (".o.\n..o\nooo\n!\n", GLIDER),
        ("3 3\n.O.\n..O\nOOO\n", GLIDER),
        ("#C saved\n#Life 1.05\n#P 0 0\n*\n#P 2 0\n*\n", ["*.*"]),
        ("#P 0 0\n*\n#P 2 0\n*\n", ["*.*"]),
        ("10\n01", ["*.", ".*"]),
        ("1\n3\n-10", ["-10"]),
        ("x = 3, y = 3\nbo$2bo$3o", GLIDER),
        ("x = 3, y = 3\nbo$2bo$3o$", GLIDER),
        ("x = 3, y = 3\nbo!", ["*"]),
        ("x = 3, y = 3\n2o$obo$bo\n", ["**.", "*.*", ".*."]),
        ("o*\no*", ["o*", "o*"]),
        (gzip.compress(b"2o!", mtime=0), ["**"]),
        (b"#C Caf\xe9\n2o!", ["**"]),
    ],
)
def test_readings(text, rows):
    assert picture(read(text)) == rows


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("#r 23/36\no!", "23/36"),
        ("o!\n#r 23/36\no!", "B3/S23"),
        ("#r 23/36\nx=1,y=1,RULE=B2/S\no!", "B2/S"),
        ("#Life 1.05\n#R 125/36\n#P\n*", "125/36"),
        ("x=1,y=1,rule=B3/S23:P0,0\no!", "B3/S23"),
    ],
)
def test_rules(text, rule):
    assert (read(text).alphabet.kind, read(text).edges) == (kind_named(rule), "open")


@pytest.mark.parametrize(
    ("text", "edges", "rows"),
    [
        ("x=1,y=1,rule=B3/S23:T4,2\no!", "wrap", ["....", "..*."]),
        ("x=1,y=1,rule=B3/S23:p3\no!", "dead", ["...", ".*.", "..."]),
        ("x=3,y=3,rule=B3/S23:P3\n$2bo!", "dead", ["...", "..*", "..."]),
        ("#CXRLE Pos=-1,1 Gen=5\nx=1,y=1,rule=B3/S23:P3\no!", "dead", ["...", "...", "*.."]),
        ("x=99,y=99,rule=B3/S23:P3\no!", "dead", ["*..", "...", "..."]),
    ],
)
def test_bounds_are_width_first(text, edges, rows):
    assert (read(text).edges, picture(read(text))) == (edges, rows)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#C only words\n", "no cells"),
        ("999999999999o!", "past the limit"),
        ("9" * 5000 + "o!", "p:1: .*not a possible count"),
        ("#..\n.**\n", "p:1: # starts a comment"),
        ("x = 3, y = 1, rule = B3/S23 3o!", "line of its own"),
        pytest.param(gzip.compress(b"o!" + b"\n" * 5_000_000), "4,000,000 lines", id="lines"),
        ("0o!", "not a possible count"),
        ("2o$3", "cut short"),
        (
            "x = 1, y = 1, rule = B3/S23\n\n.B2pA!",
            "p:3: 'B' is a state of a multi-state rule, but 'B3/S23'",
        ),
        ("x = 3, y = 3\nbo$\nGlider\n2bo$3o!", "p:3: expected RLE.*'Glider'"),
        ("x = three\no!", "p:1: expected a header"),
        ("x=1,y=1,rule=B3/S23:T0,68\no!", "half-infinite"),
        ("x=1,y=1,rule=B3/S23:K40*,20\no!", "is a Klein bottle"),
        ("x=1,y=1,rule=B3/S23:T10+0,10\no!", "'T10\\+0,10' has a shift"),
        ("x=1,y=1,rule=B3/S23:T8x6\no!", "expected a board like"),
        ("x=1,y=1,rule=345/2/H4\no!", "needs H or V last, after the number of states"),
        ("#CXRLE Pos=1\no!", "expected a position"),
        ("#CXRLE Gen=-1\no!", "expected the number of a generation"),
        ("x=1,y=1,rule=B3/S23:T99999\no!", "past the limit"),
        ("x=1,y=1,rule=B3/S23:T2\n3o!", "1x3 .* partly off its board of 2x2"),
        ("#Life 1.06\n1 2 3", "p:2: expected a column and a row"),
        ("#Life 1.07\n", "1.05 or 1.06"),
        ("!x\n.O\n O\n", "p:3: .*' '"),
        ("2 2\n..\n", "promises 2 rows, but 1 follow"),
        ("2\n2\n..\n..\n..", "promises 2 rows, but 3 follow"),
        ("2 2\n..\n...", "p:3: expected 2 cells"),
        ("0 0\n", "at least one row"),
        ("99999 99999\n.", "past the limit"),
        ("#MCell 4.20\n#L 2A", "MCell"),
        ("2o!".encode("utf-16-le"), "not text"),
        (gzip.compress(b"2o!", mtime=0)[:-9], "gzip data is damaged"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "corner"),
    [
        ("o999999999$999999999bo!", (999999999, 999999999)),
        ("o9999998$o!", (9999998, 0)),
        ("#Life 1.06\n0 0\n99999 99999", (99999, 99999)),
    ],
)
def test_cells_far_apart_are_read_sparsely(text, corner):
    assert dict(read(text).region.cells()) == {(0, 0): 1, corner: 1}


def test_a_link_in_a_comment_is_not_split():
    link = "example.org/" + "long-name-" * 9
    assert link in written(drawn(["*"], comments=(f"see {link}",)), "rle")


def test_an_open_file_may_be_text_or_binary():
    for file in (io.StringIO("bo$2bo$3o!"), io.BytesIO(gzip.compress(b"bo$2bo$3o!"))):
        assert picture(find_pattern(file)) == GLIDER
        assert not file.closed
    with pytest.raises(ValueError, match="<file>:2: "):
        find_pattern(io.StringIO("o$\nz!"))
    with pytest.raises(TypeError, match="an open file"):
        find_pattern(3)


def test_a_gzip_bomb_is_not_unpacked(monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="past the limit of 1,000 bytes"):
        read(gzip.compress(b"b" * 100_000))


def drawings(symbols):
    return st.builds(
        random_rows, st.just(symbols), st.integers(1, 9), st.integers(1, 90), st.integers(0, 999)
    )


def tight(rows):
    """With live cells in two corners, so that the bounding box is the whole."""
    squares = "*" + "".join(rows)[1:]
    return rows_of(squares[:-1] + "*", len(rows[0]))


WORDS = st.text("abo $!#é1", max_size=20).map(lambda text: " ".join(text.split()))
TITLES = st.fixed_dictionaries(
    {
        "name": WORDS,
        "author": WORDS,
        "comments": st.lists(WORDS.filter(bool), max_size=2).map(tuple),
    }
)


@given(
    drawings(".*"),
    TITLES,
    st.sampled_from([kind_named("B36/S23"), FredkinCell]),
    st.sampled_from(["open", "dead", "wrap"]),
)
def test_rle_round_trip(rows, title, kind, edges):
    pattern = drawn(tight(rows) if edges == "open" else rows, edges, **title)
    pattern = pattern._replace(alphabet=alphabet_of(kind), two_state=True)
    text = written(pattern, "rle")
    assert read(text) == pattern
    assert all(len(line) <= 70 for line in text.splitlines())
    assert not any(line[-1].isdigit() for line in text.splitlines() if line[0] not in "#x")


@given(drawings(".*"), TITLES)
def test_plaintext_round_trip(rows, title):
    pattern = drawn(tight(rows), **title)._replace(two_state=True)
    assert read(written(pattern, "cells")) == pattern._replace(paper=pattern.region.bounds)


@given(st.data(), st.sampled_from([ConwayCell, FredkinCell, Cell, BriansBrainCell]))
def test_grid_text_round_trip(data, kind):
    rows = data.draw(drawings(alphabet_of(kind).symbols))
    text = "\n".join([f"{len(rows)} {len(rows[0])}", *rows, ""])
    pattern = read(text, kind)
    assert pattern.edges == "dead"
    assert write_pattern(pattern, "grid", lossy=True)[0].decode() == text


@pytest.mark.parametrize("form", ["rle", "cells"])
def test_a_comment_stays_a_comment(form):
    text = written(drawn(["*"], name="a\x1b[2J\n3o!\nOO"), form)
    assert "\x1b" not in text
    assert picture(read(text)) == ["*"]


PIECES = [
    *"bo$!.*O-+12 \n#,:",
    "x=2,y=2",
    "rule=B3/S23",
    ":T3",
    "#Life 1.05\n",
    "#Life 1.06\n",
    "#P",
    "[M2]\n",
    "4 0 1 0 0",
    "rule=/2/3",
    "[code]",
    "[/code]",
    "!Rule: ",
    "#CXRLE Pos=",
    "See this",
    "B",
]


@settings(max_examples=600)
@given(
    st.binary(max_size=20)
    | st.text(max_size=20)
    | st.lists(st.sampled_from(PIECES), max_size=9).map("".join)
)
def test_arbitrary_text_gives_a_pattern_or_a_clear_error(text):
    try:
        region = read(text).region
        sound = sum(region.counts().values()) == region.bounds.area
    except ValueError as error:
        sound = str(error).startswith("p:") and str(error).isprintable()
    assert sound
