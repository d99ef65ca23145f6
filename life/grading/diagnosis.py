"""Comparing an output with the rules, and saying in a screenful what is wrong with it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from life.cells import Kind
from life.formats.cases import Case
from life.formats.printout import UTF_16_MARKS, Section, read_printout
from life.grading import layout, matching
from life.grading.comparison import comparable, compare
from life.grading.layout import LAYOUT, SPACE, Slip
from life.grading.mistakes import Evidence, recognized
from life.grading.replay import Shown
from life.grid.arguments import legend_of
from life.runner import solve

CELLS, POPULATIONS = "wrong cells", "wrong populations"
MOST = 3  # sorts of slip, or mistakes that explain only some cases, that a report lists


@dataclass
class Diagnosis:
    """The first fault of each category, and the known mistakes that fit."""

    wrong: dict[str, list[str]] = field(default_factory=dict)  # for CELLS and POPULATIONS
    slips: dict[tuple[str, str], Slip] = field(default_factory=dict)  # the first of each sort
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    wrong_cases: dict[int, int] = field(default_factory=dict)  # and their first wrong generations
    mistakes: dict[str, list[int]] = field(default_factory=dict)

    def categories(self) -> list[str]:
        """What is wrong, the gravest first; nothing if the output is right."""
        found = {*self.wrong, *(slip.category for slip in self.slips.values())}
        return [category for category in (CELLS, POPULATIONS, LAYOUT, SPACE) if category in found]

    def summary(self) -> str:
        """The categories in a few words."""
        return "white space only" if self.categories() == [SPACE] else ", ".join(self.categories())

    def symptom(self) -> str:
        """The gravest fault, without its place."""
        gravest = "".join(self.categories()[:1])
        slips = self._slips_of(gravest)
        return slips[0].sort()[1] if slips else gravest

    def certain(self) -> list[str]:
        """The mistakes that reproduce every wrong case."""
        return [
            name for name, cases in self.mistakes.items() if len(cases) == len(self.wrong_cases)
        ]

    def lines(self) -> list[str]:
        """The report."""
        lines = [line for report in self.wrong.values() for line in report]
        if len(self.wrong_cases) > 1:
            lines.append(f"Wrong: {_cases(list(self.wrong_cases))}.")
        lines += [f"Known mistake: {name}." for name in self.certain()]
        if self.mistakes and not self.certain():
            lines.append("No known mistake reproduces all the wrong cases, but:")
            some = list(self.mistakes.items())[:MOST]
            lines += [f"  {_cases(cases)} exactly: {name}." for name, cases in some]
        elif self.wrong and not self.mistakes:
            lines.append("No known mistake reproduces this.")
        return lines + self._slip_lines(LAYOUT) + self._slip_lines(SPACE)

    def note(self, slips: Iterable[Slip]) -> None:
        """Count these, and keep the earliest of each sort."""
        for slip in slips:
            self.counts[sort := slip.sort()] += 1
            if slip.line < self.slips.setdefault(sort, slip).line:
                self.slips[sort] = slip

    def _slips_of(self, category: str) -> list[Slip]:
        return sorted(slip for slip in self.slips.values() if slip.category == category)

    def _slip_lines(self, category: str) -> list[str]:
        slips = self._slips_of(category)
        lines = []
        for slip in slips[: 1 if self.wrong else MOST]:
            more = self.counts[slip.sort()] - 1
            where = f"line {slip.line}" + f" and {more} more" * bool(more)
            lines.append(f"{category.capitalize()}, {where}: {slip.message}.")
            lines += layout.contrasted(*slip.texts) if slip.texts and slip is slips[0] else []
        return lines


def is_right(cases: Sequence[Case], output: bytes) -> bool:
    """Whether an output is the solver's, byte for byte."""
    at = 0
    for piece in solve(cases):
        if not output.startswith(piece, at):
            return False
        at += len(piece)
    return at == len(output)


def diagnose(cases: Sequence[Case] | None, output: bytes, kind: Kind | None = None) -> Diagnosis:
    """Check an output against its input or, if there is none, against its own first frames."""
    diagnosis = Diagnosis()
    if cases is not None and is_right(cases, output):
        return diagnosis
    if cases and not output:
        diagnosis.note([Slip(LAYOUT, 1, "nothing was printed")])
        return diagnosis
    output = _plain(output, diagnosis)
    kinds = {case.kind for case in cases or ()} | ({kind} if kind else set())
    printout = read_printout(output, "o" + "".join("".join(legend_of(each)) for each in kinds))
    diagnosis.note(layout.around_sections(printout))
    evidence = []
    for number, case, section in _pairs(cases, printout.sections, kind, diagnosis, printout.length):
        diagnosis.note(layout.in_section(number, case, section, alone=cases is None))
        if case and (wrong := _compare(number, case, section, diagnosis)):
            evidence.append(wrong)
    diagnosis.mistakes = recognized(evidence)
    if cases is not None and not diagnosis.categories():  # as when a cell's symbol is a space
        diagnosis.note([Slip(LAYOUT, 1, "the output differs from the solver's")])
    return diagnosis


def _plain(output: bytes, diagnosis: Diagnosis) -> bytes:
    """Undo what Windows does to every line, and report that once."""
    if output.startswith(UTF_16_MARKS):
        diagnosis.note([Slip(LAYOUT, 1, "the output is UTF-16; save it as UTF-8")])
        output = output.decode("utf-16", "replace").encode()
    if (at := output.find(b"\r\n")) >= 0:
        diagnosis.note([Slip(SPACE, output.count(b"\n", 0, at) + 1, r"lines end in \r\n, not \n")])
    return output.replace(b"\r\n", b"\n")


def _pairs(
    cases: Sequence[Case] | None,
    sections: list[Section],
    kind: Kind | None,
    diagnosis: Diagnosis,
    length: int,
) -> Iterable[tuple[int, Case | None, Section]]:
    if cases is None:
        for number, printed in enumerate(sections, 1):
            guess = matching.inferred(printed, kind)
            if isinstance(guess, str):
                diagnosis.note([Slip(LAYOUT, printed.line, f"case {number} {guess}")])
            yield number, None if isinstance(guess, str) else guess, printed
        return
    following, sections = 0, matching.rejoined(sections, len(cases))
    for number, case, section in matching.aligned(cases, sections):
        if case and section:
            matching.renumber(case, section)
            yield number, case, section
        elif section:
            diagnosis.note(
                [Slip(LAYOUT, section.line, "a case begins that the input doesn't have")]
            )
        else:
            line = sections[following].line if following < len(sections) else length + 1
            diagnosis.note([Slip(LAYOUT, line, f"case {number} is missing")])
        following += bool(section)


def _compare(number: int, case: Case, section: Section, diagnosis: Diagnosis) -> Evidence | None:
    """Record what is wrong with a case's cells and populations. Gives its frames if any is."""
    frames = comparable(case, section)
    generation, cell, miscount = compare(case, frames)
    if generation is None:
        return None
    diagnosis.wrong_cases[number] = generation
    if cell and CELLS not in diagnosis.wrong:
        diagnosis.wrong[CELLS] = cell.report(number)
    if miscount and POPULATIONS not in diagnosis.wrong:
        frame, right = miscount
        place = f"Line {frame.heading.number}, case {number}, generation {frame.generation}"
        diagnosis.wrong[POPULATIONS] = [
            f"{place}: the population is {right}, not {frame.population}."
        ]
    shown = [Shown(frame.rows, frame.population) for frame in frames]
    return Evidence(number, case, [frame.generation for frame in frames], shown, section.kind)


def _cases(numbers: list[int]) -> str:
    more = len(numbers[12:])
    listed = ", ".join(map(str, numbers[:12])) + f" and {more} more" * bool(more)
    return f"case{'s' * (len(numbers) > 1)} {listed}"
