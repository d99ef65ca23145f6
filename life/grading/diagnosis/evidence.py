"""What was printed for a case, in the form in which causes are tested against it."""

from collections.abc import Sequence
from typing import NamedTuple

from life.course.case import Case
from life.grading.diagnosis.replay import Shown, replayed, start_of

Rows = tuple[str, ...]


class Evidence(NamedTuple):
    """A case and its frames, in rising order."""

    number: int  # in the output, or 0 where the evidence comes from several outputs
    case: Case
    generations: Sequence[int]
    frames: Sequence[Shown]
    banner: str = ""  # the kind that it names
    fault: int | None = None  # the index of the first frame whose grid is wrong

    def is_wrong(self) -> bool:
        """Whether a grid is wrong."""
        return self.fault is not None

    def updates(self) -> int:
        """The work of running it, in cell updates."""
        return self.case.rows * self.case.columns * max(self.generations, default=0)

    def first(self, count: int) -> "Evidence":
        """Only the first frames."""
        fault = self.fault if self.fault is not None and self.fault < count else None
        generations, frames = self.generations[:count], self.frames[:count]
        return self._replace(generations=generations, frames=frames, fault=fault)

    def up_to_fault(self) -> "Evidence":
        """Without the frames that follow the first wrong one."""
        return self if self.fault is None else self.first(self.fault + 1)

    def right_frames(self) -> list[Shown]:
        """What should have been printed."""
        return list(replayed(start_of(self.case), self.generations))


def is_whole(rows: Rows, case: Case) -> bool:
    """Whether a grid has a case's size."""
    return len(rows) == case.rows and set(map(len, rows)) == {case.columns}


def agrees(found: Rows, right: Rows) -> bool:
    """Whether adding or dropping whole rows, or the ends of rows, makes two grids equal."""
    if found == right:
        return True
    if is_on_its_side(found, right):
        return False
    shorter, longer = sorted((found, right), key=len)
    rest = iter(longer)
    return all(any(row in other or other in row for other in rest) for row in shorter)


def is_on_its_side(found: Rows, right: Rows) -> bool:
    """Whether a grid has the rows and columns of another, swapped."""
    height, width = len(right), len(right[0])
    return height != width and len(found) == width and set(map(len, found)) == {height}
