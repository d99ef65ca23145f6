"""Random boards."""

from numbers import Real
from random import Random

from life.kinds import alphabet_of
from life.plumbing import at_least
from life.space import Box, Dense
from life.space.raster import check_extent

from .pattern import Credits, Pattern

DENSITY = 0.3


def soup(kind: object, rows: int, columns: int, density: float, seed: int | None) -> Pattern:
    """A torus of random cells, the same for the same seed. Without one, a seed is drawn."""
    alphabet = alphabet_of(kind)
    rows, columns = at_least(1, rows, "rows"), at_least(1, columns, "columns")
    check_extent(rows, columns)
    if not isinstance(density, Real):
        raise TypeError(f"density must be a number, not {density!r}")
    if not 0 <= density <= 1:
        raise ValueError(f"density must be from 0 to 1, not {density}")
    seed = Random().getrandbits(64) if seed is None else at_least(0, seed, "seed")
    chance, density = Random(seed).random, float(density)
    states = bytes(chance() < density for _ in range(rows * columns))
    region = Dense(Box(0, 0, rows, columns), states)
    return Pattern(alphabet, region, "wrap", credits=Credits(f"seed {seed}"), two_state=True)


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return Random().randrange(1_000_000)
