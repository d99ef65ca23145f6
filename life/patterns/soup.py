"""Random boards."""

from random import Random

from life.cells.handle import Kind
from life.kinds.alphabet import alphabet_of
from life.patterns.pattern import Pattern
from life.space.box import Box, check_extent
from life.space.dense import Dense

DENSITY = 0.3


def soup(kind: Kind, rows: int, columns: int, density: float, seed: int) -> Pattern:
    """A torus of random cells, the same for the same seed."""
    check_extent(rows, columns)
    chance = Random(seed).random
    region = Dense(
        Box(0, 0, rows, columns), bytes(chance() < density for _ in range(rows * columns))
    )
    return Pattern(alphabet_of(kind), region, "wrap", name=f"seed {seed}", two_state=True)
