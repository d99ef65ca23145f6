"""Conway's rule on sets of squares, and how a pattern ends. Shares no code with the package."""

from collections import Counter
from itertools import product

from life import ConwayCell, Life

AROUND = [(y, x) for y, x in product((-1, 0, 1), repeat=2) if y or x]


def picture(text, top=0, left=0):
    """The squares of rows such as `.*. ..* ***`."""
    rows = enumerate(text.split())
    return {(top + y, left + x) for y, row in rows for x, mark in enumerate(row) if mark == "*"}


def glider(top, left, down=1, right=1):
    return {(top + y * down, left + x * right) for y, x in picture(".*. ..* ***")}


def moved(cells, down, right):
    return {(y + down, x + right) for y, x in cells}


def after(cells, steps=1):
    for _ in range(steps):
        counts = Counter((y + dy, x + dx) for y, x in cells for dy, dx in AROUND)
        cells = {at for at, count in counts.items() if count == 3 or (count == 2 and at in cells)}
    return cells


def islands(cells, reach):
    cells = set(cells)
    while cells:
        island = [cells.pop()]
        for y, x in island:
            near = {at for at in cells if max(abs(at[0] - y), abs(at[1] - x)) <= reach}
            cells -= near
            island += near
        yield set(island)


def first_final(cells, end):
    """The first generation from which, up to `end`, there are only the last one's objects."""
    history = [cells]
    for _ in range(end):
        history.append(after(history[-1]))
    objects = []
    for island in islands(history[-1], reach=4):
        (y, x), (later_y, later_x) = min(island), min(after(island, 4))
        assert after(island, 4) == moved(island, later_y - y, later_x - x), "run it for longer"
        objects.append(([after(island, n) for n in range(4)], later_y - y, later_x - x))
    for number in reversed(range(end)):
        laps, phase = divmod(number - end, 4)
        parts = [moved(phases[phase], laps * down, laps * right) for phases, down, right in objects]
        if set().union(*parts) != history[number]:
            return number + 1
    return 0


def plane(*pieces, kind=ConwayCell, **options):
    """A `Life` on the open plane with these sets of squares, however far apart they are."""
    return Life(kind, live=set().union(*pieces), edges="open", **options)
