import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import Cell, ConwayCell, FredkinCell, rule
from life.course.case import Case
from life.course.reading import kind_in_name, read_cases

GRID = "Cell\n2\n3\n4\n2\n-20\n*.+\n\nConwayCell\n1\n2\n0\n1\n*.\n"
GRID_CASES = [Case(Cell, 2, 3, 4, 2, "-20\n*.+"), Case(ConwayCell, 1, 2, 0, 1, "*.")]
PAIRS = "2\n\n3 4\n3\n1 1\n2 3\n1 1\n5 2\n\n2 2\n1\n0 1\n7 1\n"
PAIR_CASES = [
    Case(Cell, 3, 4, 5, 2, pairs=[1, 1, 2, 3, 1, 1]),
    Case(Cell, 2, 2, 7, 1, pairs=[0, 1]),
]
VARIATIONS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace(" ", "\t"),
    "spaces": lambda text: "".join(f"  {line} \t\n" for line in text.splitlines()),
    "more blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "no final newline": str.rstrip,
    "lower case": str.lower,
}


def read(text, kind=None):
    return read_cases(text.encode() if isinstance(text, str) else text, "t.in", kind)


@pytest.mark.parametrize("vary", VARIATIONS.values(), ids=VARIATIONS)
def test_ordinary_variations(vary):
    assert read(vary(GRID)) == GRID_CASES
    assert read(vary(PAIRS), Cell) == PAIR_CASES


def test_header_values_share_lines_and_commas_part_pairs_and_sizes():
    assert read("cell 2, 3 4 2\n-20\n*.+\nconway 1,2\n0 1\n*.") == GRID_CASES
    assert read("2 3,4 3\n1,1\n2 , 3\n1, 1\n5\n2\n2 2 1\n0 1\n7 1", Cell) == PAIR_CASES
    assert read("1\n3 4\n2\n1 1\n" + "0" * 30 + "2 3\n5 2", Cell)[0].pairs == [1, 1, 2, 3]


def test_joined_files_may_each_have_a_byte_order_mark():
    assert read(f"\ufeff{GRID}\ufeff{GRID}") == GRID_CASES * 2


def test_zeros():
    assert read("0\n") == []
    assert read("1\n\n2 2\n0\n0 1\n") == [Case(ConwayCell, 2, 2, 0, 1, pairs=[])]


def test_a_row_that_looks_like_a_number_is_a_row():
    assert read("fredkin 2 2 1 1\n10\n-2")[0].grid == "10\n-2"


def test_a_file_may_name_a_rule_and_never_code():
    assert read("23/36 1 1 1 1\n*")[0].kind is rule("B36/S23")
    with pytest.raises(ValueError, match="expected a kind of cell"):
        read("tests.support:HighLifeCell 1 1 1 1\n*")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", r"t.in:1: .*empty"),
        ("My tests\n" + PAIRS, r"t.in:1: case 1: expected a kind of cell, but 'My'"),
        (
            PAIRS.replace("2 3", "2 4"),
            r":6: case 1: column 4 is outside a board of 4 columns \(0 to 3\)$",
        ),
        (
            PAIRS.replace("2 3", "3 3"),
            r":6: case 1: row 3 is outside a board of 3 rows \(0 to 2\)$",
        ),
        (PAIRS.replace("\n3\n", "\n4\n"), "count on line 4, which promises 4 live cells where 3"),
        (PAIRS.replace("\n3\n", "\n2\n"), "count on line 4, which promises 2 live cells where 3"),
        (PAIRS.replace("\n3\n", "\n0\n"), "count on line 4, which promises 0 live cells where 3"),
        (PAIRS.replace("\n1\n", "\n2\n"), "count on line 11, which promises 2 live cells where 1"),
        ("3" + PAIRS[1:], "case 3: .* count of 3 cases is likely too high"),
        ("1" + PAIRS[1:], ":10: .* count of 1 cases is likely too low"),
        (PAIRS + "bye", ":14: .*expected the end of the input, but found 'bye'$"),
        (PAIRS.replace("1 1\n2 3", "1 1 2 3"), ":5: .*line to end after live cell 1 of 3"),
        (PAIRS.replace("2 3", "2\n3"), ":6: .*found only 2"),
        (PAIRS.replace("2 3", "-2 3"), ":6: .*whole number, but found '-2'"),
        (PAIRS.replace("5 2", "5.5 2"), ":8: .*found '5.5'"),
        (PAIRS.replace("5 2", "1,000 2"), ":8: .*found '1,000'"),
        (PAIRS.replace("5 2", "٥ 2"), ":8: .*whole number"),  # noqa: RUF001
        (PAIRS.replace("5 2", "5 0"), ":8: .*frequency must be from 1"),
        (PAIRS.replace("5 2", f"{10**18 + 1} 2"), r":8: .*to 10\^18"),
        (PAIRS.replace("5 2", "9" * 5000 + " 2"), r":8: .*to 10\^18"),
        (PAIRS.replace("5 2", "5 2 1"), ":8: .*line to end after the print frequency"),
        (PAIRS.replace("3 4", "0 4"), ":3: .*rows must be from 1"),
        (PAIRS.replace("3 4", "10001 10000"), ":3: .*past the limit"),
        ("-1\n", ":1: expected the number of cases"),
        (GRID.replace("-20", "-2"), ":6: case 1: expected row 1 of 2, 3 cells wide, but found 2"),
        (GRID.replace("-20", "-200"), ":6: .*but found 4"),
        (GRID.replace("*.+\n", ""), ":8: case 1: expected row 2 of 2.*'ConwayCell'"),
        (GRID.replace("*.+\n", "*.+\n---\n"), ":8: .*case 1 may have more than its 2 rows"),
        (GRID[:-3], "case 2: expected row 1 of 1.*the end of the input"),
        (GRID.replace("*.\n", "0.\n"), ":14: case 2: .*'0' is not one of ConwayCell's symbols"),
        (GRID.replace("2\n-20", "2 -20"), ":5: .*line to end after the print frequency"),
        (GRID.replace("-20", "\x1b[m"), r"'\\x1b\[m'"),
        (GRID.encode("utf-16"), "t.in:1: this is not UTF-8"),
        (b"1\n\n\xe9", "t.in:3: this is not UTF-8"),
        ("#N Glider\nx = 3, y = 3\nbo$2bo$3o!", "life run"),
        ("x = 3, y = 3\nbo$2bo$3o!", "life run"),
        (".O.\nOOO\n", "life run"),
        ("!Name: Glider\n.O\n", "life run"),
        ("2 3\n.*.\n***\n", "life run"),
        ("2\n3\n-0-\n000\n", "life run"),
    ],
)
def test_bad_input_says_where_and_why(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_a_contradicting_cell_flag():
    with pytest.raises(ValueError, match=r"t.in:9: case 2: .*ConwayCell, but --cell is Cell"):
        read(GRID, Cell)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("x-LifeFredkin.in.txt", FredkinCell),
        ("RunLifeConway.in", ConwayCell),
        ("RunLifeCell.in", Cell),
        ("FredkinCell.in", FredkinCell),
        ("CONWAY_1.in", ConwayCell),
        ("runlifefredkin.in", FredkinCell),
        ("RUNLIFEFREDKIN.IN", FredkinCell),
        ("runlifeconwaycell.in", ConwayCell),
        ("runlifecell.in", Cell),
        ("RUNLIFECELL2.IN", Cell),
        ("fredkincell.in", FredkinCell),
        ("jconway-RunLifeCell.in", Cell),
        ("jconway-runlifefredkin.in", FredkinCell),
        ("purcell-RunLife.in", None),
        ("CellTests.in", Cell),
        ("conway/excellent.in", None),
        ("cells.in", None),
    ],
)
def test_the_kind_in_a_name(name, kind):
    assert kind_in_name(name) is kind


def test_two_kinds_in_a_name_need_the_flag():
    with pytest.raises(ValueError, match="--cell"):
        read_cases(PAIRS.encode(), "conway-fredkin.in")
    assert read_cases(PAIRS.encode(), "conway-fredkin.in", Cell) == PAIR_CASES


@settings(max_examples=300)
@given(
    st.lists(st.lists(st.tuples(*[st.integers(0, 4)] * 2), max_size=6), min_size=1, max_size=3),
    st.data(),
)
def test_a_wrong_count_never_makes_another_valid_file(cases, data):
    counts = [len(pairs) for pairs in cases]
    wrong = data.draw(st.integers(0, len(cases) - 1))
    counts[wrong] = data.draw(st.integers(0, 9).filter(lambda count: count != counts[wrong]))
    text = f"{len(cases)}\n" + "".join(
        f"\n5 5\n{count}\n" + "".join(f"{r} {c}\n" for r, c in pairs) + "2 1\n"
        for count, pairs in zip(counts, cases, strict=True)
    )
    with pytest.raises(ValueError, match="count"):
        read(text)


@settings(max_examples=300)
@given(st.sampled_from([GRID, PAIRS]), st.integers(0, 45), st.integers(0, 3), st.text(max_size=3))
def test_damaged_input_gives_cases_or_one_placed_message(text, start, length, noise):
    try:
        outcome = read(text[:start] + noise + text[start + length :])
    except ValueError as error:
        outcome = str(error)
    assert isinstance(outcome, list) or (outcome.startswith("t.in:") and outcome.isprintable())
