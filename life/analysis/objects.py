"""Separating something that repeats into objects, which evolve apart just as they do together.

Each cell of each generation starts as an object of its own. Objects are joined until both of these
hold, and then every object's next generation is the same whether or not the others are there.

1. A cell is in one object with all that made it: its square's last cell and the neighbors that it
   sees. Those are the live ones, or all if it looks at `neighbors.cells`.
2. A square that is left as background would be so with any one object alone.

Two blocks with one column between them pass both, and are two objects. The halves of a beacon
fail the second: alone, each would be a block, and keep the corner that the other crowds out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from life.cells import AnyCell
from life.cells.neighbors import AROUND
from life.engine.objects import neighbors_of
from life.kinds.alphabet import BACKGROUND, Alphabet, successor
from life.space import Box, Edges, Square

from .parts import Cells

Event = tuple[int, Square]  # a square at a time


class Surface(NamedTuple):
    """What the cells lie on. The alphabet has the background first, and every cell that occurs."""

    alphabet: Alphabet
    edges: Edges
    box: Box
    sees_cells: bool

    def wrapped(self, square: Square) -> Square:
        """On a torus, the square of the board that this one stands for."""
        if self.edges != "wrap":
            return square
        return square[0] % self.box.rows, square[1] % self.box.columns

    def around(self, square: Square) -> list[Square]:
        """The neighboring squares that exist."""
        row, column = square
        squares = [(row + down, column + right) for down, right in AROUND]
        if self.edges == "dead":
            _, _, rows, columns = self.box
            return [(y, x) for y, x in squares if 0 <= y < rows and 0 <= x < columns]
        return list(map(self.wrapped, squares))

    def lives(self, cell: AnyCell) -> bool:
        return self.alphabet.alive[self.alphabet.states[cell]]


def separate(phases: Sequence[Cells], displacement: Square, surface: Surface) -> list[list[Cells]]:
    """Split the cells of each generation of one period into objects, each with all its phases."""
    objects, shared = _Joined(), []
    for time, cells in enumerate(phases):
        # After the last phase comes the first again, displaced.
        next_time = (time + 1) % len(phases)
        down, right = (0, 0) if next_time else displacement
        for (row, column), influences in _influences(cells, surface).items():
            events = [(time, influence) for influence in influences]
            if (row - down, column - right) in phases[next_time]:
                objects.join([(next_time, (row - down, column - right)), *events])
            elif len(events) > 1:
                shared.append(((row, column), events))
        if len({objects.leader((next_time, square)) for square in phases[next_time]}) == 1:
            return [list(phases)]  # every other generation is made from this one
    while conflicts := list(_conflicts(shared, objects, phases, surface)):
        # A third object near a conflict of two is often not involved, so join the smallest first.
        fewest = min(map(len, conflicts))
        for conflict in conflicts:
            if len(conflict) == fewest:
                objects.join(conflict)
    found: dict[Event, list[Cells]] = defaultdict(lambda: [{} for _ in phases])
    for time, cells in enumerate(phases):
        for square, cell in cells.items():
            found[objects.leader((time, square))][time][square] = cell
    return list(found.values())


class _Joined:
    """Sets of events, each known by one of its members (a union-find)."""

    def __init__(self) -> None:
        self._towards_leader: dict[Event, Event] = {}

    def leader(self, event: Event) -> Event:
        path = []
        while event in self._towards_leader:
            path.append(event)
            event = self._towards_leader[event]
        for member in path:
            self._towards_leader[member] = event
        return event

    def join(self, events: Iterable[Event]) -> None:
        first, *others = dict.fromkeys(map(self.leader, events))
        for other in others:
            self._towards_leader[other] = first


def _influences(cells: Cells, surface: Surface) -> dict[Square, list[Square]]:
    """For each square, the squares whose cells have a say in what comes next there."""
    influences = defaultdict(list)
    for square, cell in cells.items():
        influences[square].append(square)
        if surface.sees_cells or surface.lives(cell):
            for neighbor in surface.around(square):
                influences[neighbor].append(square)
    return influences


def _conflicts(
    shared: Iterable[tuple[Square, list[Event]]],
    objects: _Joined,
    phases: Sequence[Cells],
    surface: Surface,
) -> Iterator[list[Event]]:
    """The objects around each square that one of them would fill if it were alone."""
    for square, events in shared:
        sides: dict[Event, Cells] = defaultdict(dict)
        for time, influence in events:
            sides[objects.leader((time, influence))][influence] = phases[time][influence]
        if len(sides) > 1 and any(_fills(square, cells, surface) for cells in sides.values()):
            yield list(sides)


def _fills(square: Square, cells: Cells, surface: Surface) -> bool:
    """Whether these cells alone would put anything but background on a square."""
    background = surface.alphabet.cells[BACKGROUND]

    def cell_at(place: Square) -> AnyCell:
        return cells.get(surface.wrapped(place), background)

    neighbors = neighbors_of(square, lambda place: surface.lives(cell_at(place)), cell_at)
    return successor(cell_at(square), neighbors) != background
