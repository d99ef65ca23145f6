"""The table of some cells' answers, found by asking them, and whether it can be trusted."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from life.cells import AnyCell, Kind
from life.cells.neighbors import ARRANGEMENTS, EXAMPLES, Neighbors, arranged
from life.plumbing import cached

from .alphabet import Alphabet, is_built_in, successor

MOST_CELLS = 256
# Users' classes that nothing can change any more, such as one that the command line has imported.
FIXED_KINDS: set[Kind] = set()

Evolve = Callable[[AnyCell, Neighbors], AnyCell]


class Table(NamedTuple):
    """Some cells, then all that they lead to, and for each the numbers of its `successors`.

    If there were too many cells, the last have no row. There are no rows at all for cells that see
    `neighbors.cells`, which would need too many, nor for cells in doubt. `doubt` then says why
    their answers may depend on more than their neighbors.
    """

    cells: tuple[AnyCell, ...]
    rows: tuple[tuple[int, ...], ...] = ()
    doubt: str = ""


def table_of(seeds: Alphabet, most: int = MOST_CELLS) -> Table:
    """The table as it is now. A user's cells are asked anew, since their rule may have changed."""
    return _cached_table(seeds, most) if is_fixed(seeds) else _table(seeds, most)


def is_fixed(alphabet: Alphabet) -> bool:
    """Whether these cells will always answer as they do now."""
    return FIXED_KINDS.issuperset(users_parts(alphabet))


@cached
def users_parts(alphabet: Alphabet) -> tuple[object, ...]:
    """The classes of these cells that are not built in, and any objects that the cells hold."""
    return tuple(dict.fromkeys(_users_parts(alphabet.cells)))


def successors(cell: AnyCell, evolve: Evolve = successor) -> list[AnyCell]:
    """What a cell becomes in each of the `EXAMPLES`, if it only counts its neighbors.

    If it asks for a direction, then in each of the `ARRANGEMENTS`. If it asks for cells, nothing.
    """
    told = list(map(arranged, EXAMPLES))
    row = _answers(cell, told, evolve)
    if row and any(neighbors._told_a_direction for neighbors in told):
        return _answers(cell, list(map(arranged, ARRANGEMENTS)), evolve)
    return row


def _answers(cell: AnyCell, told: list[Neighbors], evolve: Evolve) -> list[AnyCell]:
    """These neighbors have no cells. Asking for them raises an error, which the cell may catch."""
    row = []
    for neighbors in told:
        try:
            row.append(evolve(cell, neighbors))
        except Exception:
            if not neighbors._asked_for_cells:
                raise
        if neighbors._asked_for_cells:
            return []
    return row


def _users_parts(cells: Iterable[AnyCell]) -> Iterator[object]:
    for cell in cells:
        if not is_built_in(type(cell)):
            yield type(cell)
        for value in vars(cell).values():
            if isinstance(value, AnyCell):
                yield from _users_parts([value])
            elif type(value) not in (bool, int, float, str):
                yield value


def _table(seeds: Alphabet, most: int) -> Table:
    if not users_parts(seeds):
        return _explored(seeds, most, successor)
    from .inspection import DoubtError, Inspection

    try:
        return _explored(seeds, most, Inspection(users_parts(seeds)).watched_successor)
    except DoubtError as doubt:
        return Table(seeds.cells, doubt=str(doubt))


_cached_table = cached(_table)


def _explored(seeds: Alphabet, most: int, evolve: Evolve) -> Table:
    cells, states = list(seeds.cells), dict(seeds.states)
    rows: list[tuple[int, ...]] = []
    while len(rows) < len(cells) <= most:
        row = []
        for result in successors(cells[len(rows)], evolve):
            row.append(states.setdefault(result, len(cells)))
            if len(states) > len(cells):
                cells.append(result)
        if not row:
            return Table(seeds.cells)
        rows.append(tuple(row))
    return Table(tuple(cells), tuple(rows))
