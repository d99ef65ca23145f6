"""Comparing one printed case with the rules, cell by cell."""

from collections.abc import Sequence
from typing import NamedTuple

from life.formats.cases import Case
from life.formats.printout import Frame, Line, Section
from life.grading.explanation import explained
from life.grading.layout import agreement
from life.grading.replay import Shown, replayed
from life.runner import start


class WrongCell(NamedTuple):
    """The first square of a case that is wrong."""

    case: Case
    generation: int
    lines: list[Line]
    row: int
    column: int
    expected: str
    last_right: int | None  # the generation printed before it

    def report(self, number: int) -> list[str]:
        """Where it is, and why it is wrong."""
        case, generation, lines, row, column, expected, last_right = self
        place = f"case {number}, generation {generation}, row {row}, column {column}"
        symbols = f"expected {expected!r}, found {lines[row].text[column]!r}"
        report = [f"Line {lines[row].number}, {place}: {symbols}."]
        report += explained(case, generation, [line.text for line in lines], row, column)
        if last_right is not None and last_right < generation - 1:
            report.append(
                f"The fault may be older: the last frame printed is generation {last_right}."
            )
        return report


class Comparison(NamedTuple):
    """The first wrong generation, the first wrong cell, and the first miscounted frame."""

    generation: int | None
    cell: WrongCell | None
    miscount: tuple[Frame, int | None] | None  # with the right population


def comparable(case: Case, section: Section) -> list[Frame]:
    """The frames that are in order, and not far beyond what the case asks for."""
    frames: list[Frame] = []
    for frame in section.frames:
        earliest = frames[-1].generation if frames else 0
        if earliest <= frame.generation <= case.generations + case.frequency:
            frames.append(frame)
    return frames


def compare(case: Case, frames: Sequence[Frame]) -> Comparison:
    """Once a cell is wrong, what follows it is of no interest."""
    first = miscount = last_right = None
    rights = replayed(start(case), [frame.generation for frame in frames])
    for frame, right in zip(frames, rights, strict=True):
        cell = _wrong_cell(case, frame, right, last_right)
        if not cell and frame.population not in (None, right.population):
            miscount = miscount or (frame, right.population)
        on_its_side = (
            case.rows != case.columns and list(map(len, frame.rows)) == [case.rows] * case.columns
        )
        if first is None and (cell or miscount or on_its_side):
            first = frame.generation
        if cell:
            return Comparison(first, cell, miscount)
        last_right = frame.generation
    return Comparison(first, None, miscount)


def _wrong_cell(case: Case, frame: Frame, right: Shown, last_right: int | None) -> WrongCell | None:
    if _only_misshapen(frame.rows, right.rows):
        return None
    whole = [line for line in frame.lines if len(line.text) == case.columns]
    lines = whole if len(whole) == case.rows else frame.lines
    for row, (line, expected) in enumerate(zip(lines, right.rows, strict=False)):
        if line.text != expected:
            column = agreement(line.text, expected)
            if column < min(len(line.text), len(expected)):
                return WrongCell(
                    case, frame.generation, lines, row, column, expected[column], last_right
                )
    return None


def _only_misshapen(found: Sequence[str], right: Sequence[str]) -> bool:
    """Whether adding or dropping whole rows, or the ends of rows, makes the grids equal."""
    shorter, longer = sorted((found, right), key=len)
    rest = iter(longer)
    return all(any(row in other or other in row for other in rest) for row in shorter)
