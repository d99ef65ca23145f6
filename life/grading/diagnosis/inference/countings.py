"""Wrong ways to count neighbors, which make right rules look erratic."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple

from life.cells.conway import ConwayCell
from life.cells.fredkin import FredkinCell
from life.cells.handle import Cell, Kind
from life.grading.diagnosis.findings import Claim
from life.grading.diagnosis.mistakes.counting import (
    AGES,
    CONWAY,
    FREDKIN,
    LIVE,
    Beyond,
    Counting,
)
from life.grading.diagnosis.mistakes.places import BANDS, SQUARES
from life.space.box import Square
from life.space.neighbors import CORNERS, SIDES

_EDGES: dict[tuple[str, ...], str] = {
    ("left", "right"): "the left and right edges",
    ("top", "bottom"): "the top and bottom edges",
    ("top", "left"): "the top and left edges",
    ("bottom", "right"): "the bottom and right edges",
    **{(edge,): f"the {edge} edge" for edge in ("left", "right", "top", "bottom")},
    ("top", "left", "bottom", "right"): "the edges",
}
_BEYOND = {
    Beyond.ADJOINING: "each row ran on into the next, as in a flat array",
    Beyond.OPPOSITE: "the opposite edge lay beyond",
    Beyond.LIFE: "the squares beyond were alive",
    Beyond.ITSELF: "a square beyond were the nearest one on the board",
}


class Miscounting(NamedTuple):
    """A wrong way to count, and how to say it."""

    claim: Claim
    text: str
    counting: Counting


def miscountings(kind: Kind) -> list[Miscounting]:
    """Those that make sense for a kind of cell, the likelier first."""
    found = [Miscounting(Claim.WHERE, text, counting) for text, counting in _by_place()]
    ways = [*_by_symbol(kind), *_by_direction(SIDES if kind is FredkinCell else SIDES + CORNERS)]
    found += [Miscounting(Claim.RULE, f"cells count as if {text}", way) for text, way in ways]
    if kind is Cell:  # each of the two classes has its own loop
        conway = Counting(at_sides="*", at_corners="*")
        apart = Counting(at_sides=AGES, at_corners=AGES, by=FREDKIN, others=conway)
        found.append(Miscounting(Claim.RULE, "cells count only neighbors of their own kind", apart))
        for name, symbols in ("Conway", CONWAY), ("Fredkin", FREDKIN):
            for text, way in ways:
                claim = f"{name} cells count as if {text}"
                found.append(Miscounting(Claim.RULE, claim, way._replace(by=symbols)))
            for text, way in _by_place():
                claim = f"{text} (by {name} cells)"
                found.append(Miscounting(Claim.WHERE, claim, way._replace(by=symbols)))
    return found


def _by_place() -> Iterator[tuple[str, Counting]]:
    for place in SQUARES:
        text = f"beside {place.name}, as if that square were never counted"
        yield text, Counting(uncounted=place)
    for place in BANDS:
        text = f"in and beside {place.name}, as if those squares were never counted"
        yield text, Counting(uncounted=place)
    for beyond, reason in _BEYOND.items():
        for edges, name in _EDGES.items():
            if beyond is not Beyond.ADJOINING or set(edges) <= {"left", "right"}:
                changes: dict[str, Any] = dict.fromkeys(edges, beyond)
                yield f"at {name}, as if {reason}", Counting(**changes)


def _by_symbol(kind: Kind) -> Iterator[tuple[str, Counting]]:
    counted = {}
    if kind is Cell:
        counted["no Conway cell were alive"] = AGES
        counted["no Fredkin cell were alive"] = "*"
        counted["every dead Conway cell were alive"] = LIVE + "."
    if kind is not ConwayCell:
        counted["a cell that prints '+' were dead"] = LIVE.replace("+", "")
        counted["a Fredkin cell of age 0 were dead"] = LIVE.replace("0", "")
        counted["a Fredkin cell of age 1 or more were dead"] = "0*"
    for text, symbols in counted.items():
        yield text, Counting(at_sides=symbols, at_corners=symbols)


def _by_direction(around: tuple[Square, ...]) -> Iterator[tuple[str, Counting]]:
    yield "each were its own neighbor", Counting(sides=(*SIDES, (0, 0)))
    yield "they had no diagonal neighbors", Counting(corners=())
    yield "their diagonal neighbors were the only ones", Counting(sides=CORNERS, corners=())
    for one in around:
        yield f"the neighbor {_toward(one)} were missing", _replaced(one)
        yield f"the neighbor {_toward(one)} were there twice", _replaced(one, one, one)
    for one, other in permutations((*SIDES, *CORNERS, (0, 0)), 2):
        if one in around:
            source = f"the one {_toward(other)}" if any(other) else "the cell itself"
            yield f"the neighbor {_toward(one)} were {source}", _replaced(one, other)
    for corner in CORNERS:
        if corner not in around:
            yield f"the cell {_toward(corner)} were a neighbor", Counting(sides=(*SIDES, corner))


def _replaced(old: Square, *new: Square) -> Counting:
    if old in SIDES:
        return Counting(sides=(*(side for side in SIDES if side != old), *new))
    return Counting(corners=(*(corner for corner in CORNERS if corner != old), *new))


def _toward(offset: Square) -> str:
    down, right = offset
    words = ["above", "", "below"][down + 1], ["to the left", "", "to the right"][right + 1]
    return " and ".join(filter(None, words))
