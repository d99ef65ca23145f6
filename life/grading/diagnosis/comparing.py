"""Comparing one printed case with the rules, cell by cell."""

from collections.abc import Sequence

from life.course.case import Case
from life.grading.contrast import agreement
from life.grading.diagnosis.findings import Miscount, WrongCase, WrongCell
from life.grading.diagnosis.printout import Frame, Section
from life.grading.diagnosis.replay import Shown, replayed, start_of


def comparable(case: Case, section: Section) -> list[Frame]:
    """The frames that are in order, and not far beyond what the case asks for."""
    frames: list[Frame] = []
    for frame in section.frames:
        earliest = frames[-1].generation if frames else 0
        if earliest <= frame.generation <= case.generations + case.frequency:
            frames.append(frame)
    return frames


def compare(number: int, case: Case, frames: Sequence[Frame]) -> WrongCase | None:
    """What is wrong with a case, if anything. What follows a wrong cell is of no interest."""
    first = cell = miscount = last_right = None
    rights = replayed(start_of(case), [frame.generation for frame in frames])
    for frame, right in zip(frames, rights, strict=True):
        cell = _wrong_cell(case, frame, right, last_right)
        if not (cell or miscount) and frame.population not in (None, right.population):
            line = frame.heading.number
            miscount = Miscount(line, frame.generation, right.population, frame.population)
        on_its_side = (
            case.rows != case.columns and list(map(len, frame.rows)) == [case.rows] * case.columns
        )
        if first is None and (cell or miscount or on_its_side):
            first = frame.generation
        if cell:
            break
        last_right = frame.generation
    return None if first is None else WrongCase(number, first, cell, miscount)


def _wrong_cell(case: Case, frame: Frame, right: Shown, last_right: int | None) -> WrongCell | None:
    if _only_misshapen(frame.rows, right.rows):
        return None
    whole = [line for line in frame.lines if len(line.text) == case.columns]
    lines = whole if len(whole) == case.rows else frame.lines
    for row, (line, expected) in enumerate(zip(lines, right.rows, strict=False)):
        if line.text != expected:
            column = agreement(line.text, expected)
            if column < min(len(line.text), len(expected)):
                rows = [each.text for each in lines]
                return WrongCell(line.number, case, frame.generation, row, column, rows, last_right)
    return None


def _only_misshapen(found: Sequence[str], right: Sequence[str]) -> bool:
    """Whether adding or dropping whole rows, or the ends of rows, makes the grids equal."""
    shorter, longer = sorted((found, right), key=len)
    rest = iter(longer)
    return all(any(row in other or other in row for other in rest) for row in shorter)
