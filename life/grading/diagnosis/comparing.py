"""Comparing one printed case with the rules, cell by cell."""

from collections.abc import Sequence

from life.course.case import Case
from life.grading.contrast import agreement
from life.grading.diagnosis.evidence import Evidence, Rows, agrees, is_on_its_side, is_whole
from life.grading.diagnosis.findings import Miscount, WrongCase, WrongCell
from life.grading.diagnosis.printout import Frame, Section
from life.grading.diagnosis.replay import Shown, replayed, start_of
from life.kinds.alphabet import alphabet_of


def comparable(case: Case, section: Section) -> list[Frame]:
    """The frames that are in order, and not far beyond what the case asks for."""
    frames: list[Frame] = []
    for frame in section.frames:
        earliest = frames[-1].generation if frames else 0
        if earliest <= frame.generation <= case.generations + case.frequency:
            frames.append(trimmed(frame, case.rows, case.columns))
    return frames


def trimmed(frame: Frame, rows: int, columns: int) -> Frame:
    """Without lines of another length, such as a rule of dashes, if that leaves a whole grid."""
    if len(frame.rows) <= rows:
        return frame
    kept = [n for n, row in enumerate(frame.rows) if len(row) == columns]
    if len(kept) != rows:
        return frame
    return frame._replace(rows=[frame.rows[n] for n in kept], lines=[frame.lines[n] for n in kept])


def compare(
    number: int, case: Case, frames: Sequence[Frame], banner: str
) -> tuple[WrongCase | None, Evidence]:
    """What is wrong with a case, if anything, and the evidence that it gives."""
    generations = [frame.generation for frame in frames]
    shown = [Shown(tuple(frame.rows), frame.population) for frame in frames]
    fault = cell = miscount = None
    # The rules are run only up to the first wrong cell. All that follows it is wrong anyway.
    for index, right in enumerate(replayed(start_of(case), generations)):
        frame, rows = frames[index], shown[index].rows
        if not agrees(rows, right.rows):
            cell = _wrong_cell(case, frame, right.rows, generations[index - 1] if index else None)
            if fault is None and (cell or is_on_its_side(rows, right.rows)):
                fault = index
        if cell:
            miscount = miscount or _later_miscount(case, frames[index:])
            break
        if not miscount and frame.population not in (None, right.population):
            line = frame.heading.number
            miscount = Miscount(line, frame.generation, right.population, frame.population, False)
    firsts = [miscount.generation] if miscount else []
    if fault is not None:
        firsts.append(generations[fault])
    wrong = WrongCase(number, min(firsts), cell, miscount) if firsts else None
    return wrong, Evidence(number, case, generations, shown, banner, fault)


def population_of(rows: Rows, case: Case) -> int | None:
    """The live cells of a printed grid, unless its size or its symbols leave that in doubt."""
    alphabet, text = alphabet_of(case.kind), "".join(rows)
    counts = [text.count(symbol) for symbol in alphabet.symbols]
    if not is_whole(rows, case) or sum(counts) != len(text):
        return None
    return sum(count for count, alive in zip(counts, alphabet.alive, strict=True) if alive)


def _wrong_cell(case: Case, frame: Frame, right: Rows, last_right: int | None) -> WrongCell | None:
    for row, (found, expected) in enumerate(zip(frame.rows, right, strict=False)):
        column = agreement(found, expected) if found != expected else len(found)
        if column < min(len(found), len(expected)):
            line = frame.lines[row]
            return WrongCell(line, case, frame.generation, row, column, frame.rows, last_right)
    return None


def _later_miscount(case: Case, frames: Sequence[Frame]) -> Miscount | None:
    """Among frames with wrong cells, a population that fits neither its grid nor the rules."""
    counts = [(frame, population_of(tuple(frame.rows), case)) for frame in frames]
    odd = [(f, n) for f, n in counts if n is not None and f.population not in (None, n)]
    rights = replayed(start_of(case), [frame.generation for frame, _ in odd]) if odd else []
    for (frame, count), right in zip(odd, rights, strict=True):
        if frame.population != right.population:
            return Miscount(frame.heading.number, frame.generation, count, frame.population, True)
    return None
