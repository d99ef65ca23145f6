"""Checking the arguments of the public interface."""

from operator import index
from typing import Any, get_args


def at_least(least: int, value: int, name: str) -> int:
    """A whole number that is large enough."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return index(value)


def one_of(literal: Any, value: str, name: str) -> None:
    """Refuse a word that the `Literal` type doesn't list."""
    if value not in get_args(literal):
        raise ValueError(f"{name} must be one of {', '.join(get_args(literal))}, not {value!r}")
