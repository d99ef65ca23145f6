"""What the answers of some cells depend on. `inspection` finds that out for a user's cells."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from life.cells import AnyCell


class Dependencies(NamedTuple):
    """While these stay equal, so do the answers. So they are the key to whatever is remembered.

    Built-in cells have none. If `doubt` says why not, answers must never be remembered.
    """

    values: tuple[object, ...] = ()
    cached: tuple[str, ...] = ()  # what the user's cached functions hold, which grows as they run
    doubt: str = ""

    def __reduce__(self) -> tuple[Any, ...]:
        """Code cannot be pickled. The copy then differs, and so the rule is learned anew."""
        return Dependencies, ((), (), self.doubt)


def is_built_in(cls: type) -> bool:
    """Whether the class is one of this package's."""
    return cls.__module__.startswith("life.")


def users_parts(cells: Iterable[AnyCell]) -> Iterator[object]:
    """The classes of these cells that are not built in, and any objects that the cells hold."""
    for cell in cells:
        if not is_built_in(type(cell)):
            yield type(cell)
        for value in cell._values():
            if isinstance(value, AnyCell):
                yield from users_parts([value])
            elif type(value) not in (bool, int, float, str):
                yield value


def dependencies_of(parts: tuple[object, ...]) -> Dependencies:
    """Those of the `users_parts` of some cells, as they are now."""
    if not parts:
        return Dependencies()
    from .inspection import DoubtError, Inspection

    try:
        found = Inspection(parts)
    except DoubtError as doubt:
        return Dependencies(doubt=str(doubt))
    return Dependencies(tuple(found.values), tuple(found.cached))
