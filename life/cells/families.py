"""The cells behind rule strings such as B36/S23. Each family has its own view of the neighbors."""

from collections.abc import Hashable
from typing import ClassVar

from .abstract import AbstractCell
from .conway import ConwayCell
from .neighbors import AROUND, SIDES, Neighbors, Offset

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

# A symbol for each step of dying. The first is Brian's Brain's; accented letters follow the digits.
DYING = "opqrstuvwxyzabcdefghijklmnOPQRSTUVWXYZABCDEFGHIJKLMN0123456789"
DYING += "".join(map(chr, range(0x100, 0x1C0)))


class RuleCell(ConwayCell):
    """A two-state cell whose subclass lists the *situations* that give birth and survival."""

    neighborhood: ClassVar[tuple[Offset, ...]] = AROUND
    _born: ClassVar[frozenset[Hashable]]
    _survives: ClassVar[frozenset[Hashable]]

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        return self._with(alive=self._will_live(neighbors))

    def _will_live(self, neighbors: Neighbors) -> bool:
        return self._situation(neighbors) in (self._survives if self._alive else self._born)

    def _situation(self, around: Neighbors) -> Hashable:
        return around.total


class OrthogonalCell(RuleCell):
    """Counts the four neighbors beside its edges: B13/S13V."""

    neighborhood = SIDES

    def _situation(self, around: Neighbors) -> Hashable:
        return around.orthogonal


class HexagonalCell(RuleCell):
    """Counts six neighbors, as on a honeycomb that is sheared into squares: B245/S3H."""

    neighborhood = (*SIDES, (-1, -1), (1, 1))

    def _situation(self, around: Neighbors) -> Hashable:
        count: int = around.total - around.northeast - around.southwest
        return count


class MapCell(RuleCell):
    """Tells all of its 512 situations apart."""

    def _situation(self, around: Neighbors) -> Hashable:
        above = around.northwest, around.north, around.northeast
        below = around.southwest, around.south, around.southeast
        return *above, around.west, self._alive, around.east, *below


class HexagonalMapCell(MapCell):
    """A MAP rule that sees the six neighbors of a hexagonal grid."""

    neighborhood = HexagonalCell.neighborhood

    def _situation(self, around: Neighbors) -> Hashable:
        above, below = (around.northwest, around.north), (around.south, around.southeast)
        return *above, around.west, self._alive, around.east, *below


class OrthogonalMapCell(MapCell):
    """A MAP rule that sees the four orthogonal neighbors."""

    neighborhood = SIDES

    def _situation(self, around: Neighbors) -> Hashable:
        return around.north, around.west, self._alive, around.east, around.south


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


class GenerationsCell(RuleCell):
    """Takes some generations to die, and is neither counted nor reborn meanwhile."""

    _states: ClassVar[int]  # dead, alive, and one for each step of dying

    def __init__(self, alive: bool = False, dying: int = 0) -> None:
        super().__init__(alive)
        if alive and dying:
            raise ValueError("a cell cannot be both alive and dying")
        if dying not in range(self._states - 1):
            raise ValueError(f"dying must be from 0 to {self._states - 2}, not {dying!r}")
        self._dying = int(dying)

    @classmethod
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return cls(False), cls(True), *(cls(dying=step) for step in range(1, cls._states - 1))

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        if not self._dying and self._will_live(neighbors):
            return self._with(alive=True)
        if self._alive or self._dying:
            is_last_step = self._dying == self._states - 2
            return self._with(alive=False, dying=0 if is_last_step else self._dying + 1)
        return self

    def __str__(self) -> str:
        return DYING[self._dying - 1] if self._dying else super().__str__()
