"""Comparing one printed case with the rules, cell by cell."""

from os.path import commonprefix

from life.course.case import Case
from life.grading import COURSE_KINDS
from life.grading.diagnosis.findings import Evidence, WrongCell
from life.grading.diagnosis.printout import Frame, Section
from life.grading.diagnosis.replay import Rows, Shown, is_whole, population_of, replayed

_AGELESS = str.maketrans("123456789+", "0" * 10)


def comparable(case: Case, section: Section) -> list[Frame]:
    """The frames that are in order, and not far beyond what the case asks for."""
    frames: list[Frame] = []
    for frame in section.frames:
        earliest = frames[-1].generation if frames else 0
        if earliest <= frame.generation <= case.generations + case.frequency:
            frames.append(frame)
    return frames


def compare(number: int, case: Case, frames: list[Frame], banner: str) -> Evidence:
    """What was printed for a case, and what is wrong with it, if anything."""
    shown = [Shown(frame.generation, tuple(frame.rows), frame.population) for frame in frames]
    rights = replayed(case, [frame.generation for frame in frames])
    fault = cell = None
    miscount, lives_rightly = "", True
    before = frames[0].generation if frames else 0
    for frame, (generation, rows, printed), right in zip(frames, shown, rights, strict=True):
        if not agrees(rows, right.rows):
            cell = cell or _wrong_cell(frame, right.rows, before)
            if fault is None and (cell or _is_on_its_side(rows, right.rows)):
                fault = generation
        if lives_rightly and rows != right.rows:
            lives_rightly = _ageless(rows) == _ageless(right.rows)
        if not miscount and printed is not None and printed != right.population:
            expected = population_of(rows, case) if cell else right.population
            if expected is not None and printed != expected:
                place = f"Line {frame.heading.number}, case {number}, generation {generation}"
                whose = "the population of the wrong grid" if cell else "the population"
                miscount = f"{place}: {whose} is {expected}, not {printed} as printed."
        before = generation
    others = {kind.__name__: kind for kind in COURSE_KINDS if kind is not case.kind}
    return Evidence(number, case, shown, others.get(banner), fault, cell, miscount, lives_rightly)


def agrees(found: Rows, right: Rows) -> bool:
    """Whether adding or dropping whole rows, or the ends of rows, makes two grids equal."""
    if found == right:
        return True
    if _is_on_its_side(found, right):
        return False
    shorter, longer = sorted((found, right), key=len)
    rest = iter(longer)
    return all(any(row in other or other in row for other in rest) for row in shorter)


def _is_on_its_side(found: Rows, right: Rows) -> bool:
    height, width = len(right), len(right[0])
    return height != width and is_whole(found, width, height)


def _ageless(rows: Rows) -> str:
    return "\n".join(rows).translate(_AGELESS)


def _wrong_cell(frame: Frame, right: Rows, last_right: int) -> WrongCell | None:
    for row, (found, expected) in enumerate(zip(frame.rows, right, strict=False)):
        column = len(commonprefix([found, expected]))  # noqa: RUF071 (these are no paths)
        if column < min(len(found), len(expected)):
            return WrongCell(
                frame.lines[row], frame.generation, row, column, frame.rows, last_right
            )
    return None
