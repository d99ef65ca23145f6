"""Shallow copies, several times quicker than the `copy` module makes them."""

from typing import TypeVar

T = TypeVar("T")


def twin_of(original: T, **changes: object) -> T:
    """An object with the same attributes, but for the changes."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__ | changes
    return twin


class Lazy:
    """For a class with cached properties, which one thread may add while another pickles it."""

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__.copy()
