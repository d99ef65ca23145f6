import pickle

import pytest

from life import Life, rule
from tests import oracle
from tests.support import ENGINES, random_rows


def symbols_of(kind):
    return "".join(map(str, kind.alphabet()))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("text", "survives", "born", "states"),
    [("345/2/4", {3, 4, 5}, {2}, 4), ("1/12/5V", {1}, {1, 2}, 5), ("01/1/64", {0, 1}, {1}, 64)],
)
def test_a_board_evolves_as_the_rule_says(engine, text, survives, born, states):
    def fate(state, sides, corners):
        count = sides if text.endswith("V") else sides + corners
        return oracle.generations_fate(survives, born, states, state, count)

    symbols = symbols_of(rule(text))
    rows = random_rows(symbols + "*" * 9, 9, 12)
    board = [[symbols.index(symbol) for symbol in row] for row in rows]
    life = Life.parse(rule(text), "\n".join(rows), edges="wrap", engine=engine)
    for generation in life.generations(states + 3):
        assert generation.rows == tuple("".join(symbols[n] for n in row) for row in board)
        assert generation.population == sum(row.count(1) for row in board)
        board = oracle.step(board, fate, lambda state: state == 1, wrap=True)


def test_a_lone_cell_passes_through_all_256_states():
    kind = rule("/2/256")
    shown = "".join(now.rows[0] for now in Life.parse(kind, "*").generations(256))
    assert shown == symbols_of(kind)[1:] + ".."
    assert shown.startswith("*opq")
    assert len(set(shown)) == 256


def test_a_cell_can_be_pickled():
    cell = rule("345/2/4")(dying=2)
    assert pickle.loads(pickle.dumps(cell)) == cell


@pytest.mark.parametrize(("alive", "dying"), [(True, 1), (False, 3), (False, -1)])
def test_impossible_cells_are_refused(alive, dying):
    with pytest.raises(ValueError, match="dying"):
        rule("345/2/4")(alive, dying)
