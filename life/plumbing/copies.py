"""Shallow copies, several times quicker than the `copy` module makes them."""

from typing import TypeVar

T = TypeVar("T")


def twin_of(original: T, **changes: object) -> T:
    """An object with the same attributes, but for the changes."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__ | changes
    return twin
