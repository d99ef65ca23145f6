"""Every form of region against a plain dictionary of squares."""

import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life.space.box import Box
from life.space.dense import Dense
from life.space.scatter import Scatter
from life.space.sketch import region_of
from life.space.tree import Tree

PLACES = st.integers(-40, 40)
CELLS = st.dictionaries(st.tuples(PLACES, PLACES), st.integers(1, 3), max_size=25)
BOXES = st.builds(Box, st.integers(-20, 5), st.integers(-20, 5), *[st.integers(1, 30)] * 2)


def squares(box):
    return [(box.top + y, box.left + x) for y in range(box.rows) for x in range(box.columns)]


def dense(cells):
    box = Box(-40, -40, 81, 81)
    return Dense(box, bytes(cells.get(square, 0) for square in squares(box))).cropped()


def tree(cells):
    return Tree.of(Scatter(cells))


FORMS = [dense, tree, Scatter]
EACH_FORM = pytest.mark.parametrize("form", FORMS)


@EACH_FORM
@given(CELLS)
def test_bounds_counts_and_cells(form, cells):
    region = form(cells)
    ys, xs = [y for y, _ in cells], [x for _, x in cells]
    box = (min(ys), min(xs), max(ys) - min(ys) + 1, max(xs) - min(xs) + 1) if cells else (0,) * 4
    assert region.bounds == box
    assert region.counts() == Counter(cells.get(square, 0) for square in squares(Box(*box)))
    assert dict(region.cells()) == cells
    assert pickle.loads(pickle.dumps(region)) == region


@EACH_FORM
@given(CELLS, BOXES, st.sampled_from([0, 1, 3, 4, 5, 70]))
def test_a_window_loses_no_cell_and_invents_none(form, cells, box, zoom):
    table = [0, 7, 0, 9]
    shown = {}
    for (y, x), state in cells.items():
        if table[state]:
            shown.setdefault((y >> zoom, x >> zoom), set()).add(table[state])
    for dot, value in zip(squares(box), form(cells).window(box, zoom, table), strict=True):
        assert value in shown.get(dot, {0})


@EACH_FORM
@given(CELLS)
def test_tiles_hold_every_cell_and_none_is_blank(form, cells):
    expected = {
        (top, left): bytes(cells.get(each, 0) for each in squares(Box(top, left, 16, 16)))
        for top, left in {(y - y % 16, x - x % 16) for y, x in cells}
    }
    assert form(cells).tiles() == expected


@given(CELLS, st.sampled_from([0, 10**20]))
def test_tiles_near_or_far_become_a_region_again(cells, far):
    cells = {(y, x + far * (x > 0)): state for (y, x), state in cells.items()}
    assert region_of(Scatter(cells).tiles()) == Scatter(cells)


@EACH_FORM
@given(CELLS, *[PLACES | st.integers(-(10**22), 10**22)] * 2)
def test_moving_and_renumbering(form, cells, down, right):
    region = form(cells).moved(down, right).renumbered([0, 3, 2, 1])
    assert dict(region.cells()) == {(y + down, x + right): 4 - n for (y, x), n in cells.items()}


@given(CELLS, CELLS, st.sampled_from(FORMS), st.sampled_from(FORMS))
def test_equality_is_of_cells_and_not_of_forms(cells, others, form, other_form):
    assert form(cells) == other_form(cells)
    assert (form(cells) == other_form(others)) == (cells == others)
    frame = {(-40, -40): 1, (40, 40): 1}
    assert form({**frame, (0, 0): 1}) != other_form({**frame, (0, 1): 1})


@EACH_FORM
@given(CELLS, st.integers(-1, 4))
def test_turning_and_flipping(form, cells, quarters):
    expected, region = {(y, -x): state for (y, x), state in cells.items()}, form(cells).flipped()
    for _ in range(quarters % 4):
        expected = {(x, -y): state for (y, x), state in expected.items()}
        region = region.transposed().flipped()
    assert region.at_origin() == Scatter(expected).at_origin()


@given(CELLS, CELLS, st.sampled_from(FORMS), st.sampled_from(FORMS))
def test_overlaying(under, over, form, other_form):
    assert dict(Tree.of(form(under)).overlaid(other_form(over)).cells()) == under | over
    frame = {(-40, -40): 1, (40, 40): 1}
    board = form(under | frame).overlaid(other_form(over))
    assert dict(board.cells()) == under | frame | over


@EACH_FORM
@given(CELLS)
def test_only_a_tree_grows_when_it_is_overlaid(form, cells):
    region, far = form(cells), {(99, 99): 1}
    expected = cells | far if isinstance(region, Tree) else cells
    assert dict(region.overlaid(Scatter(far)).cells()) == expected


@given(CELLS)
def test_a_scatter_takes_states_beyond_a_byte(cells):
    on_top = dict.fromkeys([*cells][::2], 300)
    assert dict(Scatter(cells).overlaid(Scatter(on_top)).cells()) == cells | on_top


@EACH_FORM
@given(CELLS, st.sampled_from([0, 1, 7]))
def test_setting_cells(form, cells, state):
    where = dict.fromkeys([*cells][::2], 1)
    expected = {at: n for at, n in (cells | dict.fromkeys(where, state)).items() if n}
    region = form(cells).with_state(list(where), state)
    assert dict(region.cells()) == expected
