"""Seeds for random choices."""

from random import Random


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return Random().randrange(1_000_000)
