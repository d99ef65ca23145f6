"""The known mistakes, each with the ways in which programs make it."""

from functools import partial

from life.cells.fredkin import FredkinCell, ModifiedFredkinCell
from life.cells.handle import Cell
from life.grading import COURSE_KINDS
from life.grading.diagnosis.mistakes import cells, misreading
from life.grading.diagnosis.mistakes.counting import WRAPPED, Counting
from life.grading.diagnosis.mistakes.imitation import Imitation, wrong_fredkin
from life.grading.diagnosis.mistakes.stepping import in_place

_NO_DIAGONAL_FREDKIN = Counting(at_corners="*")
_UNDYING = (cells.mutating_into(cells.Immortal),)


def _in_cell(*classes: type[FredkinCell]) -> list[Imitation]:
    return [Imitation((each,), kinds=(Cell,)) for each in classes]


# When two are tried together, the cell of the earlier one calls that of the later as its `super`.
MISTAKES: dict[str, list[Imitation]] = {
    "a Fredkin cell's age is reset when it dies": wrong_fredkin(cells.ForgetsAge),
    "a Fredkin cell's age also rises when it is born": wrong_fredkin(
        cells.AgesAtBirth, cells.AgesAtBirthWithoutMutating
    ),
    "a mutated cell never dies": [
        Imitation(_UNDYING, kinds=(Cell,)),
        Imitation(_UNDYING, cells.Immortal, kinds=(Cell,)),
    ],
    "a cell that was read in at age 2 or more mutates": [
        *_in_cell(cells.MutatesFromTwo, cells.MutatesAtTwo, cells.SurvivorMutatesFromTwo),
        Imitation(conway_from="23456789+", kinds=(Cell,)),
    ],
    "cells mutate in Life<FredkinCell>": [Imitation((ModifiedFredkinCell,), kinds=(FredkinCell,))],
    "cells never mutate in Life<Cell>": _in_cell(cells.NeverMutates),
    "cells mutate a generation late": _in_cell(
        cells.MutatesAtThree,
        cells.MutatesFromThree,
        cells.MutatesAfterShowingTwo,
        cells.EvolvesAsConwayAfterShowingTwo,
    ),
    "'+' is printed at the wrong age (it stands for 10 and over)": [
        *wrong_fredkin(cells.PlusAtNine, cells.PlusOnSurvivingToNine, cells.NineAtTen),
        Imitation(prints=misreading.without_plus, kinds=(FredkinCell, Cell)),
    ],
    "the edges wrap around": [Imitation(counting=WRAPPED)],
    "Fredkin cells count their diagonal neighbors": wrong_fredkin(
        cells.CountsDiagonals, cells.CountsDiagonalsByParity
    ),
    "Conway cells don't count diagonal Fredkin cells": [
        Imitation(counting=_NO_DIAGONAL_FREDKIN, kinds=(Cell,))
    ],
    "on a mixed board a cell is counted by its own neighborhood, not by its neighbor's": [
        Imitation((cells.CountsDiagonals,), counting=_NO_DIAGONAL_FREDKIN, kinds=(Cell,))
    ],
    "cells are updated in place, not all at once": [Imitation(stepping=in_place)],
    "rows and columns are swapped": [
        Imitation(prints=misreading.transposed),
        Imitation(reads=misreading.swapped_size),
        Imitation(reads=misreading.swapped_pairs),
    ],
    **{
        f"the wrong kind of cell: this is the output of Life<{kind.__name__}>": [
            Imitation(reads=partial(misreading.as_kind, kind))
        ]
        for kind in COURSE_KINDS
    },
}

# These two leave the grids alone, so `inference.populations` recognizes them.
REPEATS_COUNTED = "a repeated pair is counted twice"
ONLY_POPULATIONS = "the populations are wrong while the grids are right"
