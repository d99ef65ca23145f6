import copy
import io

import numpy
import pytest
from PIL import Image

import life as package
from life import AbstractCell, Cell, ConwayCell, FredkinCell, Life
from tests.support import ENGINES, ROOT, CountingCell


def blinker(**options):
    return Life(ConwayCell, rows=3, columns=3, live=[(1, 0), (1, 1), (1, 2)], **options)


def test_the_public_names():
    assert sorted(package.__all__) == [
        *("AbstractCell", "BriansBrainCell", "Cell", "ConwayCell", "FredkinCell", "Generation"),
        *("Life", "ModifiedFredkinCell", "Neighbors", "SeedsCell", "SymbolCell", "rule"),
    ]


def test_advance_and_print():
    life = blinker()
    life.advance(3)
    assert str(life) == "Generation = 3, Population = 3.\n.*.\n.*.\n.*."
    assert bytes(life.snapshot()) == f"{life}\n".encode()
    assert repr(life) == "<Life[ConwayCell] at generation 3>"
    assert repr(life.snapshot()) == "<Generation 3, population 3>"


@pytest.mark.parametrize(
    ("start", "expected"), [("-20", ["-20", "031", "1-*", "--."]), ("2-", ["2-", "-0", "2-"])]
)
def test_the_courses_one_row_boards(start, expected):
    found = Life.parse(Cell, start).generations(len(expected) - 1)
    assert [generation.rows[0] for generation in found] == expected


def test_generations_run_on_a_copy_taken_at_the_call():
    life = blinker()
    life.advance()
    later = life.generations(7, every=3)
    life.advance(10)
    assert [generation.number for generation in later] == [1, 4, 7]
    assert life.snapshot().number == 11


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("duplicate", [Life.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_keeps_hidden_ages(engine, duplicate):
    life = Life.parse(FredkinCell, "7-", engine=engine)
    life.advance()
    twin, before = duplicate(life), life.snapshot()
    twin.advance()
    assert twin.snapshot().rows == ("7-",)
    assert life.snapshot().rows == before.rows == ("-0",)


def test_generations_are_immutable_values_of_the_full_state():
    def after_one(text, engine="auto"):
        return list(Life.parse(FredkinCell, text, engine=engine).generations(1))[1]

    assert len({after_one("7-", engine) for engine in ("objects", "bits", "auto")}) == 1
    assert after_one("7-").rows == after_one("8-").rows
    assert after_one("7-") != after_one("8-")
    with pytest.raises(AttributeError):
        after_one("7-").number = 2


def test_parse_ignores_indentation_and_blank_lines():
    assert Life.parse(Cell, "\r\n  -20\r\n\r\n  *.-\r\n").snapshot().rows == ("-20", "*.-")


def test_numpy_coordinates_and_repeated_pairs():
    live = numpy.array([[0, 1], [0, 1]])
    assert Life(Cell, rows=numpy.int64(1), columns=2, live=live).snapshot().rows == ("-0",)


def test_more_different_cells_than_a_byte_has_values():
    row = [CountingCell(n % 2 == 0)._with(ticks=n) for n in range(300)]
    assert Life.from_cells([row]).snapshot().rows == ("*." * 150,)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Life("conway", rows=1, columns=1), TypeError, "class of cell"),
        (lambda: Life(ConwayCell(), rows=1, columns=1), TypeError, "class of cell"),
        (lambda: Life(AbstractCell, rows=1, columns=1), TypeError, "abstract"),
        (lambda: Life(Cell, rows=0, columns=1), ValueError, "rows must be at least 1"),
        (lambda: Life(Cell, rows=1, columns=2.0), TypeError, "columns must be an integer"),
        (lambda: Life(Cell, rows=10**6, columns=10**6), ValueError, "limit"),
        (lambda: Life(Cell, rows=2, columns=2, live=[(0, 2)]), ValueError, "outside"),
        (lambda: Life(Cell, rows=2, columns=2, live=[(-1, 0)]), ValueError, "outside"),
        (lambda: Life(Cell, rows=2, columns=2, live=(0, 1)), TypeError, "row, column"),
        (lambda: Life(Cell, rows=2, columns=2, live=[(0.5, 1)]), TypeError, "row, column"),
        (lambda: blinker(edges="torus"), ValueError, "dead, wrap, open"),
        (lambda: blinker(engine="gpu"), ValueError, "engine must be"),
        (lambda: blinker().advance(-1), ValueError, "n must be"),
        (lambda: blinker().generations(5, every=0), ValueError, "every must be"),
        (lambda: Life.parse(ConwayCell, "..\n.0"), ValueError, "row 1 has '0'"),
        (lambda: Life.parse(ConwayCell, "..\n."), ValueError, "row 1 has 1 cells"),
        (lambda: Life.parse(ConwayCell, " "), ValueError, "at least one row"),
        (lambda: Life.parse(ConwayCell, ["*"]), TypeError, "string"),
        (lambda: Life.from_cells([[1]]), TypeError, "must hold cells"),
        (lambda: Life.from_cells([[]]), ValueError, "at least one row"),
    ],
)
def test_wrong_arguments_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("engine", ENGINES)
def test_numpy_sees_the_live_cells(engine):
    generation = Life.parse(Cell, "-2.\n*-+", engine=engine).snapshot()
    assert numpy.asarray(generation).tolist() == [[False, True, False], [True, False, True]]
    assert numpy.asarray(generation, dtype=int).dtype == int
    pytest.importorskip("numpy", minversion="2")  # which brought `copy`
    with pytest.raises(ValueError, match="copy"):
        numpy.asarray(generation, copy=False)


def test_jupyter_gets_a_picture():
    image = Image.open(io.BytesIO(Life.parse(ConwayCell, "*.").snapshot()._repr_png_()))
    assert image.getpixel((12, 12)) != image.getpixel((36, 12))


def test_mypy_infers_the_kind(monkeypatch):
    monkeypatch.chdir(ROOT)
    program = """if True:
        from typing import assert_type
        from life import AbstractCell, Cell, ConwayCell, FredkinCell, Life
        assert_type(Life(ConwayCell, rows=1, columns=1), Life[ConwayCell])
        assert_type(Life.parse(Cell, "-"), Life[Cell])
        assert_type(Life.from_cells([[FredkinCell()]]), Life[FredkinCell])
        wider: Life[AbstractCell] = Life(ConwayCell, rows=1, columns=1)
        Life(int, rows=1, columns=1)  # type: ignore[type-var]
    """
    # Reading NumPy's and Pillow's own types would take most of the time, and tell nothing here.
    flags = "--config-file= --strict --follow-imports=silent --no-site-packages"
    mypy = pytest.importorskip("mypy.api")
    report, _, status = mypy.run([*flags.split(), "-c", program])
    assert status == 0, report
