"""Known mistakes. One is named only if running it gives the very frames that were printed."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from life.cells import AbstractCell, AnyCell, Cell, ConwayCell, FredkinCell, ModifiedFredkinCell
from life.engine.board import Layout
from life.engine.choice import Edges
from life.formats.cases import Case
from life.grading import COURSE_KINDS
from life.grading import variants as wrong
from life.grading.replay import Shown, first_rows, replayed
from life.grading.stepper import stepped
from life.grid.arguments import legend_of
from life.grid.life import started
from life.runner import start
from life.sheet import Sheet

SAMPLE = 8  # wrong cases to explain one by one, when nothing explains them all
_OLD_AGE = re.compile(r"[1-9][0-9]+|[:-~]")


class Evidence(NamedTuple):
    """A wrong case: the frames that were printed for it, and the kind in its banner."""

    number: int
    case: Case
    generations: list[int]
    frames: list[Shown]
    banner: str


Imitation = Callable[[Evidence], Iterator[Shown]]  # yields nothing where it doesn't apply


def recognized(evidence: Sequence[Evidence]) -> dict[str, list[int]]:
    """The mistakes that reproduce all these cases or, failing that, some; with the cases."""
    cheapest = sorted(evidence, key=lambda e: e.case.rows * e.case.columns * max(e.generations))
    found = {
        name: [each.number for each in evidence]
        for name, imitations in MISTAKES.items()
        if evidence and any(all(_fits(way, each) for each in cheapest) for way in imitations)
    }
    if found or len(evidence) == 1:
        return found
    for name, imitations in MISTAKES.items():
        fitting = [e.number for e in evidence[:SAMPLE] if any(_fits(way, e) for way in imitations)]
        if fitting:
            found[name] = fitting
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


def _fits(imitation: Imitation, evidence: Evidence) -> bool:
    return all(
        made and made.rows == printed.rows and printed.population in (None, made.population)
        for made, printed in zip_longest(imitation(evidence), evidence.frames)
    )


def _run(evidence: Evidence, legend: dict[str, AnyCell], edges: Edges = "dead") -> Iterator[Shown]:
    case = evidence.case
    layout = Layout(Sheet(case.rows, case.columns, "".join(first_rows(case))), legend)
    return replayed(started(case.kind, layout, edges, "auto"), evidence.generations)


def _fredkin(variant: type[FredkinCell], conway: type[ConwayCell] = ConwayCell) -> Imitation:
    """The same board, with other classes for its cells."""
    own = dict(zip(legend_of(FredkinCell), variant.alphabet(), strict=False))
    both: dict[str, AbstractCell] = own | dict(
        zip(legend_of(ConwayCell), conway.alphabet(), strict=True)
    )

    def imitation(evidence: Evidence) -> Iterator[Shown]:
        if evidence.case.kind is FredkinCell:
            yield from _run(evidence, dict(own))
        elif evidence.case.kind is Cell:
            yield from _run(evidence, {symbol: Cell(cell) for symbol, cell in both.items()})

    return imitation


def _without_plus(evidence: Evidence) -> Iterator[Shown]:
    """Each `+` as an age of two or more digits, or as a character past `9`."""
    for right, printed in zip(_right(evidence), evidence.frames, strict=True):
        fits = len(right.rows) == len(printed.rows) and all(map(_spells, right.rows, printed.rows))
        yield right._replace(rows=printed.rows) if fits else right


def _spells(right: str, printed: str) -> bool:
    ends = {0}
    for symbol in right:
        ahead = {at + 1 for at in ends if printed.startswith(symbol, at)}
        if symbol == "+":
            spans = ((at, at + width) for at in ends for width in range(1, 5))
            ahead |= {end for at, end in spans if _OLD_AGE.fullmatch(printed, at, end)}
        ends = ahead
    return len(printed) in ends


def _pushed(evidence: Evidence) -> Iterator[Shown]:
    """Each live cell adds itself to the counts in its own neighborhood."""
    if evidence.case.kind is Cell:
        cells = map(Cell, wrong.CountsDiagonals.alphabet())
        legend = legend_of(Cell) | {str(cell): cell for cell in cells}
        yield from stepped(legend, first_rows(evidence.case), evidence.generations, corners="*")


def _mutated_when_read(evidence: Evidence) -> Iterator[Shown]:
    if evidence.case.kind is Cell:
        yield from _run(
            evidence, legend_of(Cell) | dict.fromkeys("23456789+", Cell(ConwayCell(True)))
        )


def _wrapped(evidence: Evidence) -> Iterator[Shown]:
    return _run(evidence, legend_of(evidence.case.kind), "wrap")


def _in_place(evidence: Evidence) -> Iterator[Shown]:
    case = evidence.case
    return stepped(legend_of(case.kind), first_rows(case), evidence.generations, in_place=True)


def _blind_to_diagonal_fredkin(evidence: Evidence) -> Iterator[Shown]:
    if evidence.case.kind is Cell:
        yield from stepped(
            legend_of(Cell), first_rows(evidence.case), evidence.generations, corners="*"
        )


def _right(evidence: Evidence) -> Iterator[Shown]:
    return replayed(start(evidence.case), evidence.generations)


def _any_population(evidence: Evidence) -> Iterator[Shown]:
    for right, printed in zip(_right(evidence), evidence.frames, strict=True):
        yield right._replace(population=printed.population)


def _counted_twice(for_ever: bool, evidence: Evidence) -> Iterator[Shown]:
    pairs = evidence.case.live()
    if extra := len(pairs) - len(set(pairs)):
        for number, (rows, count) in zip(evidence.generations, _right(evidence), strict=True):
            yield Shown(rows, (count or 0) + extra * (for_ever or not number))


def _transposed(evidence: Evidence) -> Iterator[Shown]:
    for rows, population in _right(evidence):
        yield Shown(tuple(map("".join, zip(*rows, strict=True))), population)


def _swapped(size: bool, evidence: Evidence) -> Iterator[Shown]:
    """Only the size, or only the pairs. Cells that fall off the board are lost."""
    case = evidence.case
    if not case.grid:
        rows, columns = (case.columns, case.rows) if size else (case.rows, case.columns)
        live = [pair if size else pair[::-1] for pair in case.live()]
        pairs = [n for pair in live if pair[0] < rows and pair[1] < columns for n in pair]
        yield from _right(
            evidence._replace(case=case._replace(rows=rows, columns=columns, pairs=pairs))
        )


def _as_kind(kind: type[AnyCell], evidence: Evidence) -> Iterator[Shown]:
    case = evidence.case
    readable = set(case.grid) <= {*legend_of(kind), "\n"}
    if evidence.banner == kind.__name__ and kind is not case.kind and readable:
        yield from _right(evidence._replace(case=case._replace(kind=kind)))


def _any_of(*variants: type[FredkinCell]) -> list[Imitation]:
    return [_fredkin(variant) for variant in variants]


# Each mistake, with the ways in which programs make it.
MISTAKES: dict[str, list[Imitation]] = {
    "a Fredkin cell's age is reset when it dies": _any_of(wrong.ForgetsAge),
    "a Fredkin cell's age also rises when it is born": _any_of(
        wrong.AgesAtBirth, wrong.AgesAtBirthWithoutMutating
    ),
    "a mutated cell never dies": [
        _fredkin(wrong.MutatesForEver),
        _fredkin(wrong.MutatesForEver, wrong.Immortal),
    ],
    "a cell that was read in at age 2 or more mutates": [
        *_any_of(wrong.MutatesFromTwo, wrong.MutatesAtTwo, wrong.SurvivorMutatesFromTwo),
        _mutated_when_read,
    ],
    "cells mutate in Life<FredkinCell>": _any_of(ModifiedFredkinCell),
    "cells never mutate in Life<Cell>": _any_of(wrong.NeverMutates),
    "cells mutate a generation late": _any_of(
        wrong.MutatesAtThree,
        wrong.MutatesFromThree,
        wrong.MutatesAfterShowingTwo,
        wrong.EvolvesAsConwayAfterShowingTwo,
    ),
    "'+' is printed at the wrong age (it stands for 10 and over)": [
        *_any_of(wrong.PlusAtNine, wrong.PlusOnSurvivingToNine, wrong.NineAtTen),
        _without_plus,
    ],
    "the edges wrap around": [_wrapped],
    "Fredkin cells count their diagonal neighbors": _any_of(
        wrong.CountsDiagonals, wrong.CountsDiagonalsByParity
    ),
    "Conway cells don't count diagonal Fredkin cells": [_blind_to_diagonal_fredkin],
    "on a mixed board a cell is counted by its own neighborhood, not by its neighbor's": [_pushed],
    "cells are updated in place, not all at once": [_in_place],
    "rows and columns are swapped": [
        _transposed,
        partial(_swapped, True),
        partial(_swapped, False),
    ],
    "a repeated pair is counted twice": [
        partial(_counted_twice, False),
        partial(_counted_twice, True),
    ],
    "the populations are wrong while the grids are right": [_any_population],
    **{
        f"the wrong kind of cell: this is the output of Life<{kind.__name__}>": [
            partial(_as_kind, kind)
        ]
        for kind in COURSE_KINDS
    },
}
