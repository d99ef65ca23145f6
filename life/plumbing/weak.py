"""A table whose entries go when their values do."""

from collections.abc import Hashable
from types import MethodType
from typing import Generic, TypeVar
from weakref import ref

V = TypeVar("V")


class WeakValues(Generic[V]):
    """Like `weakref.WeakValueDictionary`, but an entry is removed without running Python code.

    A Ctrl-C that arrived during such code would be lost, and trees free nodes all the time.
    """

    def __init__(self) -> None:
        self._references: dict[Hashable, ref[V]] = {}
        self._remove = self._references.pop

    def get(self, key: Hashable) -> V | None:
        """The value, unless it has gone."""
        reference = self._references.get(key)
        return reference() if reference else None

    def __setitem__(self, key: Hashable, value: V) -> None:
        self._references[key] = self._reference(key, value)

    def setdefault(self, key: Hashable, value: V) -> V:
        """In one step, so that threads which both have a value for a key agree on one."""
        return self._references.setdefault(key, self._reference(key, value))() or value

    def values(self) -> list[V]:
        """Those that are still in use."""
        values = [reference() for reference in self._references.copy().values()]
        return [value for value in values if value is not None]

    def _reference(self, key: Hashable, value: V) -> "ref[V]":
        # When the value goes, this calls `self._references.pop(key, reference)`.
        return ref(value, MethodType(self._remove, key))
