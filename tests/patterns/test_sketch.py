from hypothesis import given
from hypothesis import strategies as st

from life.space.scatter import Scatter
from life.space.sketch import Sketch, stretches_of
from life.space.tree import Tree

PLACES = st.integers(-40, 40) | st.sampled_from([-(10**20), 200, 400, 10**6])
STATES = st.lists(st.sampled_from([0, 0, 1, 200]), max_size=50).map(bytes)


def cells_of(stretches):
    return {
        (row, column): state
        for row, left, states in stretches
        for column, state in enumerate(states, left)
        if state
    }


@given(st.lists(st.tuples(PLACES, PLACES, STATES), max_size=6, unique_by=lambda drawn: drawn[0]))
def test_what_is_drawn_comes_back_in_reading_order(stretches):
    sketch = Sketch()
    for stretch in stretches:
        sketch.draw(*stretch)
    region, cells = sketch.region(), cells_of(stretches)
    assert region == Scatter(cells)
    for form in (region, Tree.of(region)):
        assert list(cells_of(stretches_of(form)).items()) == sorted(cells.items())
