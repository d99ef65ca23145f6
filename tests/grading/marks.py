import pytest


def slow(*values):
    """A variant that repeats, at more cost, what the quick ones of its test show."""
    return pytest.param(*values, marks=pytest.mark.slow)
