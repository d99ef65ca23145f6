"""Ways to run a case as a wrong program would."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from life.cells.abstract import AbstractCell
from life.cells.fredkin import FredkinCell, ModifiedFredkinCell
from life.cells.handle import Cell, Kind
from life.course.case import Case
from life.grading.diagnosis.mistakes.stepping import stepped
from life.grading.diagnosis.replay import Shown, replayed, start_of
from life.kinds.alphabet import Alphabet, alphabet_of
from life.patterns.pattern import Pattern

_OLD_AGE = re.compile(r"[1-9][0-9]+|[:-~]")


class Evidence(NamedTuple):
    """A wrong case: the frames that were printed for it, and the kind in its banner."""

    number: int
    case: Case
    generations: list[int]
    frames: list[Shown]
    banner: str


Imitation = Callable[[Evidence], Iterator[Shown]]  # yields nothing where it doesn't apply
Stepping = Callable[[Pattern, list[int]], Iterator[Shown]]


def with_cells(
    cells: Mapping[str, AbstractCell],
    run: Stepping = replayed,
    kinds: tuple[Kind, ...] = (FredkinCell, Cell),
) -> Imitation:
    """The same board, where some symbols stand for other cells."""

    @cache  # since the engines remember their work for each alphabet
    def replaced(kind: Kind) -> tuple[Alphabet, list[int]]:
        inner = [cells.get(str(cell), cell) for cell in ModifiedFredkinCell.alphabet()]
        new = list(map(Cell, inner)) if kind is Cell else inner
        alphabet = Alphabet(kind, dict.fromkeys(new))
        return alphabet, [alphabet.states[cell] for cell in new]

    def imitation(evidence: Evidence) -> Iterator[Shown]:
        if evidence.case.kind in kinds:
            alphabet, states = replaced(evidence.case.kind)
            region = start_of(evidence.case).region.renumbered(states)
            yield from run(Pattern(alphabet, region, "dead"), evidence.generations)

    return imitation


def without_plus(evidence: Evidence) -> Iterator[Shown]:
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


def wrapped(evidence: Evidence) -> Iterator[Shown]:
    return replayed(start_of(evidence.case)._replace(edges="wrap"), evidence.generations)


def in_place(evidence: Evidence) -> Iterator[Shown]:
    return stepped(start_of(evidence.case), evidence.generations, in_place=True)


def _right(evidence: Evidence) -> Iterator[Shown]:
    return replayed(start_of(evidence.case), evidence.generations)


def any_population(evidence: Evidence) -> Iterator[Shown]:
    for right, printed in zip(_right(evidence), evidence.frames, strict=True):
        yield right._replace(population=printed.population)


def counted_twice(for_ever: bool, evidence: Evidence) -> Iterator[Shown]:
    pairs = evidence.case.live()
    if extra := len(pairs) - len(set(pairs)):
        for number, (rows, count) in zip(evidence.generations, _right(evidence), strict=True):
            yield Shown(rows, (count or 0) + (extra if for_ever or not number else 0))


def transposed(evidence: Evidence) -> Iterator[Shown]:
    for rows, population in _right(evidence):
        yield Shown(tuple(map("".join, zip(*rows, strict=True))), population)


def swapped(size: bool, evidence: Evidence) -> Iterator[Shown]:
    """Only the size, or only the pairs. Cells that fall off the board are lost."""
    case = evidence.case
    if not case.grid:
        rows, columns = (case.columns, case.rows) if size else (case.rows, case.columns)
        live = [pair if size else pair[::-1] for pair in case.live()]
        pairs = [n for pair in live if pair[0] < rows and pair[1] < columns for n in pair]
        yield from _right(
            evidence._replace(case=case._replace(rows=rows, columns=columns, pairs=pairs))
        )


def as_kind(kind: Kind, evidence: Evidence) -> Iterator[Shown]:
    case = evidence.case
    readable = set(case.grid) <= {*alphabet_of(kind).symbols, "\n"}
    if evidence.banner == kind.__name__ and kind is not case.kind and readable:
        yield from _right(evidence._replace(case=case._replace(kind=kind)))
