"""The list of known mistakes, and the search for those that fit."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from life.cells.abstract import AbstractCell
from life.cells.conway import ConwayCell
from life.cells.fredkin import FredkinCell, ModifiedFredkinCell
from life.cells.handle import Cell
from life.grading import COURSE_KINDS
from life.grading.diagnosis.mistakes import cells, imitations
from life.grading.diagnosis.mistakes.imitations import Evidence, Imitation, with_cells
from life.grading.diagnosis.mistakes.stepping import stepped

SAMPLE = 8  # wrong cases to explain one by one, when nothing explains them all


def _symbols(variant: type[FredkinCell]) -> dict[str, AbstractCell]:
    return dict(zip(map(str, FredkinCell.alphabet()), variant.alphabet(), strict=False))


def _any_of(*variants: type[FredkinCell]) -> list[Imitation]:
    return [with_cells(_symbols(variant)) for variant in variants]


_BLIND = partial(stepped, corners="*")  # to Fredkin cells at the corners
_IMMORTAL = {".": cells.Immortal(False), "*": cells.Immortal(True)}

# Each mistake, with the ways in which programs make it.
MISTAKES: dict[str, list[Imitation]] = {
    "a Fredkin cell's age is reset when it dies": _any_of(cells.ForgetsAge),
    "a Fredkin cell's age also rises when it is born": _any_of(
        cells.AgesAtBirth, cells.AgesAtBirthWithoutMutating
    ),
    "a mutated cell never dies": [
        *_any_of(cells.MutatesForEver),
        with_cells(_symbols(cells.MutatesForEver) | _IMMORTAL),
    ],
    "a cell that was read in at age 2 or more mutates": [
        *_any_of(cells.MutatesFromTwo, cells.MutatesAtTwo, cells.SurvivorMutatesFromTwo),
        with_cells(dict.fromkeys("23456789+", ConwayCell(True)), kinds=(Cell,)),
    ],
    "cells mutate in Life<FredkinCell>": _any_of(ModifiedFredkinCell),
    "cells never mutate in Life<Cell>": _any_of(cells.NeverMutates),
    "cells mutate a generation late": _any_of(
        cells.MutatesAtThree,
        cells.MutatesFromThree,
        cells.MutatesAfterShowingTwo,
        cells.EvolvesAsConwayAfterShowingTwo,
    ),
    "'+' is printed at the wrong age (it stands for 10 and over)": [
        *_any_of(cells.PlusAtNine, cells.PlusOnSurvivingToNine, cells.NineAtTen),
        imitations.without_plus,
    ],
    "the edges wrap around": [imitations.wrapped],
    "Fredkin cells count their diagonal neighbors": _any_of(
        cells.CountsDiagonals, cells.CountsDiagonalsByParity
    ),
    "Conway cells don't count diagonal Fredkin cells": [with_cells({}, _BLIND, (Cell,))],
    "on a mixed board a cell is counted by its own neighborhood, not by its neighbor's": [
        with_cells(_symbols(cells.CountsDiagonals), _BLIND, (Cell,))
    ],
    "cells are updated in place, not all at once": [imitations.in_place],
    "rows and columns are swapped": [
        imitations.transposed,
        partial(imitations.swapped, True),
        partial(imitations.swapped, False),
    ],
    "a repeated pair is counted twice": [
        partial(imitations.counted_twice, False),
        partial(imitations.counted_twice, True),
    ],
    "the populations are wrong while the grids are right": [imitations.any_population],
    **{
        f"the wrong kind of cell: this is the output of Life<{kind.__name__}>": [
            partial(imitations.as_kind, kind)
        ]
        for kind in COURSE_KINDS
    },
}


def recognized(evidence: Sequence[Evidence]) -> dict[str, list[int]]:
    """The mistakes that reproduce all these cases or, failing that, some; with the cases."""
    cheapest = sorted(evidence, key=lambda e: e.case.rows * e.case.columns * max(e.generations))
    found = {
        name: [each.number for each in evidence]
        for name, ways in MISTAKES.items()
        if evidence and any(all(_fits(way, each) for each in cheapest) for way in ways)
    }
    if found or len(evidence) == 1:
        return found
    for name, ways in MISTAKES.items():
        fitting = [e.number for e in evidence[:SAMPLE] if any(_fits(way, e) for way in ways)]
        if fitting:
            found[name] = fitting
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


def _fits(imitation: Imitation, evidence: Evidence) -> bool:
    return all(
        made and made.rows == printed.rows and printed.population in (None, made.population)
        for made, printed in zip_longest(imitation(evidence), evidence.frames)
    )
