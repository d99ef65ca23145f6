"""Golly's rule files and the built-in rules with many states. bgolly is the oracle."""

import io
import pickle
import random
import re
from pathlib import Path

import numpy
import pytest
from PIL import Image

from life import ConwayCell, Life, Neighbors, rule
from life.kinds.rulefiles import reading, search
from tests.patterns.golly import bgolly, needs_bgolly, states_in
from tests.support import ENGINES, ROOT, WireWorld

SPREAD = (ROOT / "examples/Spread.rule").read_text()
FOREST = "x = 4, y = 1, rule = Spread\nB3A!\n"
SYMMETRIES = {
    "vonNeumann": (4, "rotate4 rotate4reflect reflect_horizontal"),
    "Moore": (8, "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal"),
    "hexagonal": (6, "rotate2 rotate3 rotate6 rotate6reflect"),
    "oneDimensional": (2, "reflect"),
}
TREE = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"
TREE += "1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return Path(name)


def after(life, generations):
    life.advance(generations)
    return life.snapshot().rows


def soup(rule_line, letters, seed, side=14):
    """Its corners keep the box at its full size."""
    draw = random.Random(seed).choices
    squares = "A" + "".join(draw(letters, k=side * side - 2)) + "A"
    rows = "$\n".join(squares[start : start + side] for start in range(0, side * side, side))
    return f"x = {side}, y = {side}, rule = {rule_line}\n{rows}!\n"


def agrees_with_bgolly(path, generations, folder="./", **options):
    bgolly("-a", "RuleLoader", "-m", generations, "-o", "theirs.rle", path, rules=folder)
    life = Life.load(path, **options)
    life.advance(generations)
    assert states_in(life.to_rle()) == states_in(Path("theirs.rle").read_text())


def random_table(shape, symmetries, seed):
    draw, (neighbors, _) = random.Random(seed), SYMMETRIES[shape]
    lines = ["@RULE Random", "@TABLE", "n_states:4", f"neighborhood:{shape}"]
    lines += [f"symmetries:{symmetries}", ",".join("0" * (neighbors + 2))]
    for name in "bAca":
        lines.append(f"var {name}={{{','.join(draw.sample('0123', draw.randint(2, 4)))}}}")
    lines += [f"var any{n}={{a,0,1,2,3}}" for n in range(9)]
    for _ in range(12):
        words = [f"any{n}" for n in range(neighbors + 1)]
        for place in draw.sample(range(neighbors + 1), min(neighbors + 1, 4)):
            words[place] = draw.choice("0123abcA")
        lines.append(",".join([*words, draw.choice([*words, "0", "1"])]))
    return "\n".join([*lines, ""])


@needs_bgolly
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("shape", "symmetries"),
    [
        (shape, each)
        for shape, (_, own) in SYMMETRIES.items()
        for each in ["none", "permute", *own.split()]
    ],
)
def test_a_random_table_runs_as_in_bgolly(shape, symmetries, seed):
    write("Random.rule", random_table(shape, symmetries, seed))
    agrees_with_bgolly(write("a.rle", soup("Random", ".ABC", seed)), 2)


@needs_bgolly
@pytest.mark.parametrize("neighbors", [4, 8])
def test_a_random_tree_runs_as_in_bgolly(neighbors):
    draw, nodes = random.Random(1), []
    for depth in range(1, neighbors + 2):
        first = max(0, len(nodes) - 3)  # the three nodes of the depth below, or the three states
        for _ in range(3 if depth <= neighbors else 1):
            branches = [first, first + draw.randrange(3), first + draw.randrange(3)]
            if len(nodes) % 3:
                branches[0] += draw.randrange(3)
            nodes.append(" ".join(map(str, [depth, *branches])))
    settings = f"num_states=3\nnum_neighbors={neighbors}\nnum_nodes={len(nodes)}"
    write("Random.rule", "\n".join(["@RULE Random", "@TREE", settings, *nodes, ""]))
    agrees_with_bgolly(write("a.rle", soup("Random", ".AB", 1)), 3)


@needs_bgolly
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("board", ["", ":T14,14", ":P14,14"])
@pytest.mark.parametrize(
    ("name", "letters"), [("WireWorld", "..ABCCC"), ("LifeHistory", "....AAABBCDEF" + "." * 9)]
)
def test_a_built_in_rule_runs_as_gollys_file_does(name, letters, board, engine):
    path = write("a.rle", soup(name + board, letters, 2))
    agrees_with_bgolly(path, 6, "/usr/share/golly/Rules/", engine=engine)


@pytest.mark.parametrize("plain", ["B36/S23", "B2-a/S12", "B2/S34H"])
def test_history_follows_any_plain_rule(plain):
    lives = [Life.load("replicator", kind=rule(name)) for name in (plain, f"{plain}history")]
    ever = set()
    for one, other in zip(*(life.generations(9) for life in lives), strict=True):
        now = set(map(tuple, numpy.argwhere(one) + one.position))
        ever |= now
        assert set(map(tuple, numpy.argwhere(other) + other.position)) == now
        assert set(map(tuple, numpy.argwhere(other.to_array()) + other.position)) == ever
    assert f"rule = {plain}History" in lives[1].to_rle()
    assert pickle.loads(pickle.dumps(lives[1])).snapshot() == lives[1].snapshot()


def test_a_boundary_kills_only_its_neighbors_under_the_plain_rule():
    assert after(Life.parse(rule("B/S123VHistory"), "X*\n**"), 1) == ("X,", ",*")
    assert after(Life.parse(rule("B/S123History"), "X*\n**"), 1) == ("X,", ",,")


def test_billions_of_rows_are_matched_and_not_expanded():
    every = ",".join(map(str, range(1, 256)))
    text = "@RULE Pairs\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n"
    text += "".join(f"var {name}={{{every}}}\n" for name in "abcde") + "e,a,a,b,b,c,c,d,d,d\n"
    kind = rule(write("Pairs.rule", text))
    cells, names = kind.alphabet(), Neighbors(north=ConwayCell()).cells._fields

    def next_state(*states):
        around = Neighbors(**{name: cells[n] for name, n in zip(names, states, strict=True)})
        return cells.index(cells[7].evolve(around))

    assert next_state(255, 90, 200, 31, 90, 255, 31, 200) == 31  # the first that `d` may be
    assert next_state(255, 90, 200, 31, 90, 255, 31, 201) == 7


@pytest.mark.parametrize(
    "text",
    [
        SPREAD.replace("\n", "\r\n"),
        "\ufeff" + SPREAD.replace("\n", "\r"),
        SPREAD.encode("utf-16"),
        SPREAD.lower(),
        SPREAD.replace("@RULE Spread", "@RULE Spread  # by somebody"),
        f"Here: [code]{SPREAD[: SPREAD.index('@COLORS')]}[/code] Have fun",
        "By somebody\n\n" + SPREAD.replace(",", " ,\t").replace(":", " : ").replace("\n", " \n  "),
        SPREAD.replace("Fire", "Fire \xe9").encode("latin-1"),
        SPREAD.replace("var b={a}", "var\xa0b = { 0, 1, 02, 3 }"),
        SPREAD + "@TABLE\nnonsense\n@TREE\nnonsense\n@ICONS\nXPM",
        SPREAD[: SPREAD.index("symm")] + "symmetries:rotate4\n101022\n201003\n201033\n",
    ],
    ids=range(11),
)
def test_a_file_as_people_save_it(text):
    write("spread.RULE", text)
    assert after(Life.load(write("a.rle", FOREST)), 2) == ("CCBA",)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (SPREAD, "@RULE Spread", "@RULE ../Spread", ":1: expected @RULE and a name"),
        (SPREAD, "n_states:4", "n_states:257", ":6: expected n_states from 2 to 256"),
        (SPREAD, "n_states:4", "n_states:", ":6: .* found nothing"),
        (SPREAD, "n_states:4\n", "", ":8: expected 'n_states:', but found 'var a"),
        (SPREAD, "n_states:4", "symmetries:none", ":5: a table must start with n_states"),
        (SPREAD, "vonNeumann", "Margolus", ":7: expected one of vonNeumann, Moore"),
        (SPREAD, "permute", "rotate8", ":8: expected one of none, rotate4, "),
        (SPREAD, "{0,1,2,3}", "{0,4}", ":9: expected a known variable or a state from 0 to 3"),
        (SPREAD, "b={a}", "b={}", ":10: expected a variable such as"),
        (SPREAD, "1,2,a,b,c,2", "1,2,a,b,2", ":14: expected 6 entries in a vonNeumann .* 5"),
        (SPREAD, "1,2,a,b,c,2", "1,2,a,b,c,2,1", ":14: expected 6 entries"),
        (SPREAD, "1,2,a,b,c,2", "1,2,a,b,z,2", ":14: .* found 'z'"),
        (SPREAD, "1,2,a,b,c,2", "1,2,a,b,c,d", ":14: the next state 'd' must be among"),
        (SPREAD, "1,2,a,b,c,2", "1,{2},a,b,c,2", ":14: a set of states needs a line"),
        (SPREAD, "1,2,a,b,c,2", "120009", ":14: .* found '9'"),
        (SPREAD, "1,2,a,b,c,2", "1,2,a,b,c,\x1b[2J", r":14: .* found '\\\\x1b"),
        (SPREAD, "@TABLE", "@TABLE:", ":6: expected @TABLE or @TREE above this"),
        (SPREAD, SPREAD[SPREAD.index("@TABLE") : SPREAD.index("@COL")], "", " has neither @TABLE"),
        (SPREAD, "1,2,a,b,c,2", "@1,2,a,b,c,2", ":14: .* found '@1'"),
        (SPREAD, "1,2,a,b,c,2", "symmetries:none", ":14: 'symmetries:none' must come once"),
        (SPREAD, "d={a}", "d={a} 1,0,0,0,0,3", ":12: expected a variable"),
        (TREE, "=4", "=6", ":4: num_neighbors must be 4 or 8"),
        (TREE, "num_nodes=5", "num_states=3", ":5: expected each of"),
        (TREE, "num_nodes=5\n", "", ":5: num_nodes must come before"),
        (TREE, "1 0 1", "1 0 2", ":6: expected a state from 0 to 1"),
        (TREE, "1 0 1", "1 0", ":6: expected 2 numbers"),
        (TREE, "3 1 1", "3 1 2", ":8: expected an earlier node"),
        (TREE, "3 1 1", "3 1 0", ":8: a node of depth 3 must lead to nodes of depth 2"),
        (TREE, "5 3 3\n", "", ":9: num_nodes is 5, but 4 follow"),
        (TREE, "5 3 3", "4 2 2", ":10: the last node needs depth 5"),
    ],
    ids=lambda value: value[:12],
)
def test_a_fault_gets_its_line_and_cause(text, old, new, message):
    with pytest.raises(ValueError, match=f"^a.rule{message}"):
        rule(write("a.rule", text.replace(old, new)))


def test_a_fault_in_a_carried_rule_gets_its_line_in_the_pattern_file(life):
    write("a.rle", f"{FOREST}\n{SPREAD.replace('permute', 'spin')}")
    life("run", "a.rle", "--generations", 1).refused("a.rle:11: expected one of none")


def test_limits(monkeypatch):
    with pytest.raises(ValueError, match="past the limit of 10,000,000 bytes or 200,000 lines"):
        Life.from_rle(FOREST + SPREAD + "\n" * 200_000)
    monkeypatch.setattr(reading, "MAX_BYTES", 100)
    with pytest.raises(ValueError, match="past the limit of 100 bytes"):
        rule(write("a.rule", SPREAD))


def turning_into(state, name="WireWorld"):
    """A rule in which a lone cell of state 1 takes this state."""
    settings = "n_states:9\nneighborhood:oneDimensional\nsymmetries:none"
    return f"@RULE {name}\n@TABLE\n{settings}\n100{state}\n"


def test_the_order_in_which_a_rule_is_sought(monkeypatch):
    monkeypatch.setattr(search, "_GOLLYS_FOLDERS", ["gol*"])
    pattern = "x = 1, y = 1, rule = WireWorld\nA!\n"
    write("golly/WireWorld.rule", turning_into(8))
    write("golly/Other.rule", turning_into(7, "Other"))
    write("given/WireWorld.rule", "@RULE WireWorld\n@COLORS\n1 0 0 0\n")
    path = write("patterns/a.rle", pattern)

    def found():
        return after(Life.load(path, rules="given"), 1)

    assert found() == ("t",)  # the built-in rule
    write("given/WireWorld.rule", turning_into(2))
    assert found() == ("B",)
    write("patterns/wireworld.rule", turning_into(3))
    assert found() == ("C",)
    write(path, pattern + turning_into(4, "Another") + turning_into(5))
    assert found() == ("E",)
    write(path, pattern.replace("WireWorld", "Other"))
    assert found() == ("G",)
    assert "@RULE" not in Life.load(path).to_rle()
    assert rule("other") is rule("Other")


def test_a_missing_rule_says_where_it_was_sought(life, monkeypatch):
    monkeypatch.setattr(search, "_GOLLYS_FOLDERS", ["gol*"])
    monkeypatch.setenv("PATH", "")
    write("patterns/a.rle", FOREST + turning_into(2))
    write("given/Spread.txt", SPREAD)
    run = "run", "patterns/a.rle", "--generations", 1
    life(*run, "--rules", "given").refused(
        "Spread.rule", "pattern file; patterns; given; Golly, which"
    )
    write("golly/Spread.rule", SPREAD.replace("Spread", "Copy"))
    life(*run).refused("Spread.rule says @RULE Copy")
    life(*run, "--rules", "nowhere").refused("nowhere is no folder")
    life("run", "golly/Spread.rule", "--generations", 1).refused("choose a rule file with --rule")


@pytest.mark.parametrize("name", ["inner/Spread", "inner\\Spread", "./Spread", "Spread.rule"])
def test_a_name_is_never_a_path(name):
    write("inner/Spread.rule", SPREAD)
    write("Spread.rule", SPREAD)
    for attempt in lambda: Life.from_rle(FOREST.replace("Spread", name)), lambda: rule(name):
        with pytest.raises(ValueError, match="is neither a kind"):
            attempt()


def test_the_command_line_chooses_a_rule_by_its_file_or_its_name(life):
    write("given/Spread.rule", SPREAD)
    pattern = FOREST.replace("Spread", "Unknown")
    for flags in ("--rule", "given/Spread.rule"), ("--rule", "spread", "--rules", "given"):
        assert life("run", "-", "--generations", 1, *flags, stdin=pattern).out.endswith("\nCBAA\n")
    beside = life("run", write("given/a.rle", pattern), "--generations", 1, "--rule", "Spread")
    assert beside.out.endswith("\nCBAA\n")


def test_a_chosen_rule_takes_the_states_by_their_numbers_if_it_has_them():
    spread = rule(write("Spread.rule", SPREAD))
    for name in "LifeHistory", "345/2/4", "WireWorld":
        life = Life.from_rle(f"x = 3, y = 1, rule = {name}\nABC!", kind=spread)
        assert life.snapshot().rows == ("ABC",)
    with pytest.warns(UserWarning, match="only which cells live"):
        assert Life.from_rle(FOREST, kind=ConwayCell).snapshot().rows == ("****",)


def test_a_saved_file_names_its_rule_so_that_no_other_is_found():
    write("Spread.rule", SPREAD.replace("@RULE Spread", "@RULE spread"))
    assert "rule = Spread\n" in Life.from_rle(FOREST).to_rle()
    namesake = type("Spread", (WireWorld,), {})
    saved = Life.parse(namesake, "Ht=").to_rle()
    assert Life.from_rle(saved, kind=namesake).snapshot().rows == ("Ht=",)
    with pytest.raises(ValueError, match="'OwnSpread' is neither"):
        Life.from_rle(saved)


@pytest.mark.parametrize(
    "post",
    [
        "Look at this\n[code]\nPATTERN\nRULE[/code]\nIt burns",
        "Look at this!\n[code]RULE[/code]\nAnd a pattern:\n[code]PATTERN[/code]",
        "[code]PATTERN[/code]\nIts rule: [code]RULE[/code] Have fun",
        "```\nRULE```\nAnd a pattern:\n```\nPATTERN```",
        "```\nPATTERN```\nIts rule\n```text\nRULE```",
        "B3A!\nRULE",
    ],
)
def test_a_pasted_post_with_its_rule(post):
    table = SPREAD[: SPREAD.index("@COLORS")].replace("a tree", "[code]a[/code] tree")
    text = post.replace("PATTERN", FOREST).replace("\nRULE", f"\n{table}")
    assert after(Life.from_rle(text.replace("]RULE", f"]{table}")), 2) == ("CCBA",)


def test_a_remark_that_looks_like_a_rule_stays_a_comment():
    assert Life.from_rle("3o!\n@rule 30\nhello").to_rle().startswith("#C @rule 30\n#C hello\n")


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
def test_a_saved_rule_that_is_cut_short_is_refused(name):
    Life.from_rle(FOREST + SPREAD).save(name)
    with pytest.raises(ValueError, match="cut short"):
        Life.load(write(name, Path(name).read_text().partition("2,a,b,c,d,3")[0]))


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.mc.gz"])
def test_a_saved_run_carries_its_own_rule(name):
    write("here/Spread.rule", SPREAD.replace("Fire", "\x1b[2J\t[code]Fire[/code]\n```\n"))
    life = Life.load(write("here/a.rle", FOREST))
    life.advance()
    life.save(name)
    resumed = Life.load(name)
    assert resumed.snapshot() == life.snapshot() == pickle.loads(pickle.dumps(life)).snapshot()
    assert resumed.to_rle() == life.to_rle()
    assert "\x1b" not in life.to_rle()
    assert after(resumed, 1) == ("CCBA",)


def test_plaintext_cannot_carry_a_rule():
    life = Life.load("glider", kind=rule(write("Spread.rule", SPREAD)))
    with pytest.raises(ValueError, match="cannot hold the rule file of Spread; save it as"):
        life.save("a.cells")


@needs_bgolly
@pytest.mark.parametrize("extension", ["rle", "mc"])
@pytest.mark.parametrize("board", ["", ":T14,14"])
@pytest.mark.parametrize(
    ("name", "letters"),
    [("Spread", ".AAB"), ("Spread", ".A"), ("WireWorld", ".ABCC"), ("LifeHistory", "..A")],
)
def test_bgolly_reads_back_what_is_saved(name, letters, board, extension):
    write("Spread.rule", SPREAD)
    life = Life.from_rle(soup(name + board, letters, 3))
    life.save(f"a.{extension}")
    folder = "./" if name == "Spread" else "/usr/share/golly/Rules/"
    bgolly("-a", "RuleLoader", "-m", 3, "-o", "b.rle", f"a.{extension}", rules=folder)
    life.advance(3)
    assert states_in(Path("b.rle").read_text()) == states_in(life.to_rle())


@pytest.mark.parametrize(
    ("colors", "expected"),
    [
        ("", "ff0000 ff8000 ffff00"),
        ("1, 1, 2, 3 dark\n3 9 9 300\n7 0 0 0\nwords", "010203 ff8000 0909ff"),
        ("0 0 200 0 100 0 blue to green\n3 1 1 1", "0000c8 003264 010101"),
    ],
)
def test_a_picture_has_the_rules_colors(colors, expected):
    text = re.sub("(?s)@COLORS.*", f"@COLORS\n{colors}", SPREAD)
    Life.parse(rule(write("a.rule", text)), "ABC").save("a.png")
    with Image.open(io.BytesIO(Path("a.png").read_bytes())) as image:
        middles = [(image.width * n // 6, image.height // 2) for n in (1, 3, 5)]
        found = [bytes(image.convert("RGB").getpixel(middle)).hex() for middle in middles]
    assert found == expected.split()


def test_analysis_and_the_game(life):
    write("clock.rle", "x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!\n")
    assert life("analyze", "clock.rle").out.startswith("Oscillates with period 8 from generation 0")
    played = life("play", stdin="6\nclock.rle\nn\n").out
    assert "Ended at generation 8, population 8 (period 8); WireWorld, 45x78" in played


def test_analysis_passes_over_marks_but_not_over_a_boundary():
    found = Life.load("r-pentomino", kind=rule("LifeHistory")).analyze()
    assert (found.generation, found.population, found.census[0].name) == (1103, 116, "block")
    found = Life.parse(rule("LifeHistory"), "X...\n.**.\n.*M.", edges="open").analyze()
    assert (found.fate, found.period) == ("oscillator", 2)  # the corner is killed, and born again


def test_the_viewer_passes_over_a_gliders_trail(life):
    watched = life(
        "watch",
        "glider",
        "--rule",
        "LifeHistory",
        "--until-stable",
        "--refresh",
        0,
        "--generations",
        50,
    )
    assert "generation 4, population 5 (moving, period 4); LifeHistory" in watched.err
