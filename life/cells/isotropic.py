"""The cell behind rules in Alan Hensel's notation, such as B2-a/S12."""

from collections.abc import Hashable

from life.cells.lifelike import RuleCell
from life.cells.neighbors import Neighbors

# The letters for 1 to 4 live neighbors. A *ring* shows all eight, clockwise from the north.
# With 5 to 7, the dead ones make these shapes.
_SHAPES = """
    c .*......  e *.......
    a **......  c .*.*....  e *.*.....  i *...*...  k *..*....  n .*...*..
    a ***.....  c .*.*.*..  e *.*.*...  i **.....*  j **....*.  k *.*..*..  n **.*....
    q **...*..  r **..*...  y *..*.*..
    a ****....  c .*.*.*.*  e *.*.*.*.  i **.**...  j **..*.*.  k **.*..*.  n **.*...*
    q ***..*..  r ***.*...  t **..*..*  w **...**.  y **.*.*..  z **..**..
""".split()  # noqa: SIM905 (a table)


def _letters_by_ring() -> dict[str, str]:
    """A shape keeps its letter when it is turned or mirrored."""
    letters = {"........": ""}
    for letter, ring in zip(_SHAPES[::2], _SHAPES[1::2], strict=True):
        for start in (0, 2, 4, 6):
            turned = ring[start:] + ring[:start]
            mirrored = turned[0] + turned[:0:-1]
            letters[turned] = letters[mirrored] = letter
    return letters


_LETTERS = _letters_by_ring()
# Those that each count may have, in order. 0 and 8 have one shape, whose letter is empty.
LETTERS = [
    sorted({letter for ring, letter in _LETTERS.items() if ring.count("*") == min(n, 8 - n)})
    for n in range(9)
]


class IsotropicCell(RuleCell):
    """Sees how many neighbors live and the shape that they make, but not which way it faces."""

    def _situation(self, around: Neighbors) -> Hashable:
        ring = [around.north, around.northeast, around.east, around.southeast]
        ring += [around.south, around.southwest, around.west, around.northwest]
        symbols = ".*" if around.total <= 4 else "*."
        return around.total, _LETTERS["".join(symbols[lives] for lives in ring)]
