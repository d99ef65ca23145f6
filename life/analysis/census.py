"""Counting the objects that a settled board holds, each under its apgcode or a description."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from life.engine import Timeline
from life.engine.automaton import automaton_for
from life.engine.race import stays_blank
from life.kinds import NEWBORN, Alphabet
from life.kinds.rules import is_symmetric
from life.kinds.table import successors
from life.patterns import Pattern
from life.patterns.apgcodes import NAMES, apgcode
from life.patterns.placing import without_spare_cells
from life.space import Square
from life.space.scatter import Scatter, box_around

from .cycles import Cycle, cycle_within
from .objects import Surface, separate
from .parts import Cells, Part, cells_of, shape_of
from .tracks import Track

MAX_WORK = 500_000  # the most cells, times their period, that are separated in one group
TOO_LARGE = None, "group too large to separate"

Label = tuple[str | None, str | None]  # a code and a name
NEEDS_EDGES: Label = None, "object that depends on the edges"
LONGEST = 1024  # the longest period sought when a bounded board's object is run on the plane


@dataclass(frozen=True)
class Entry:
    """A line of a census. An object that has no apgcode has a description for its name."""

    code: str | None
    name: str | None
    count: int


class _Specimen(NamedTuple):
    """An object as it is alone on the plane, starting with its top left at the origin."""

    phases: list[Cells]
    cycle: Cycle
    label: Label


class Census:
    """The objects in some lasting parts.

    With several parts, `tracks` lists the objects' tracks for each velocity. They are much narrower
    than those of the parts, so few generations need a look to find where the final state began.
    """

    def __init__(self, parts: Sequence[Part]) -> None:
        self.tracks: dict[object, list[Track]] = {}
        self._counts: Counter[Label] = Counter()
        self._specimens: dict[object, _Specimen | None] = {}  # so that each shape is studied once
        self._successors = cache(successors)
        affordable = _affordable(parts)
        for part in parts:
            tracks = self._count(part, part in affordable)
            if len(parts) > 1:
                self.tracks.setdefault(part.velocity, []).extend(tracks or [part.track()])

    def entries(self) -> tuple[Entry, ...]:
        """The commonest first."""
        entries = [Entry(code, name, count) for (code, name), count in self._counts.items()]
        return tuple(sorted(entries, key=lambda e: (-e.count, e.code or "", e.name or "")))

    def _count(self, part: Part, is_affordable: bool) -> list[Track]:
        """Count a part's objects and give their tracks, or none if it can't be separated."""
        board, displacement = part.run.board, part.cycle.displacement
        if not stays_blank(board.alphabet):
            return []  # where the background comes alive by itself, nothing is an object
        if not is_affordable:
            self._counts[TOO_LARGE] += 1
            return []
        phases = [cells_of(board, part.offset) for board in part.boards()]
        used = [cell for cells in phases for cell in cells.values()]
        alphabet = Alphabet(board.alphabet.kind, [*board.alphabet.cells, *used])
        sees_cells = not all(map(self._successors, alphabet.cells))
        surface = Surface(alphabet, board.edges, board.bounds(), sees_cells)
        tracks = []
        for history in separate(phases, displacement, surface):
            tracks.append(Track([box_around(cells) for cells in history], displacement))
            if any(surface.lives(cell) for cells in history for cell in cells.values()):
                self._counts[self._label(history, surface)] += 1
        return tracks

    def _label(self, history: Sequence[Cells], surface: Surface) -> Label:
        """The code and name of an object, from its cells in each generation of whole periods."""
        cells = _unwrapped(history[0], surface) if surface.edges == "wrap" else history[0]
        corner, shape = shape_of(cells)
        on_plane = surface.edges == "open"
        if shape not in self._specimens:
            longest = len(history) if on_plane else min(len(history), LONGEST)
            self._specimens[shape] = _study(dict(shape), surface, longest)
        specimen = self._specimens[shape]
        if specimen and (on_plane or _agree(specimen, corner, history, surface)):
            return specimen.label
        return NEEDS_EDGES


def _affordable(parts: Sequence[Part]) -> set[Part]:
    """The parts to separate into objects: all of a group's, or only its smaller ones."""
    work = {p: p.cycle.period * p.run.board.region().filled() for p in parts}
    total: Counter[Square] = Counter()  # by offset, which the parts of a group share
    spent = {}
    for part in sorted(parts, key=lambda part: work[part]):
        total[part.offset] += work[part]
        spent[part] = total[part.offset]
    return {p for p in parts if total[p.offset] <= MAX_WORK or spent[p] <= MAX_WORK / 3}


def _study(cells: Cells, surface: Surface, longest: int) -> _Specimen | None:
    states = {square: surface.alphabet.states[cell] for square, cell in cells.items()}
    pattern = without_spare_cells(Pattern(surface.alphabet, Scatter(states)))
    run = Timeline(pattern.alphabet, pattern.region, "open", is_proof=True)
    if not (cycle := cycle_within(run, longest)):
        return None
    phases = [cells_of(board) for board in Part(run, cycle).boards()]
    moves = cycle.displacement != (0, 0)
    if _has_two_states(pattern) and is_symmetric(pattern.alphabet.kind):
        code = apgcode(phases, moves)
        return _Specimen(phases, cycle, (code, NAMES.get(code)))
    if moves or cycle.period > 1:
        description = f"period {cycle.period} {'spaceship' if moves else 'oscillator'}"
    else:
        description = f"{run.board.population()}-cell still life"
    return _Specimen(phases, cycle, (None, description))


def _has_two_states(pattern: Pattern) -> bool:
    """Whether its kind has just one dead and one live cell, and no hidden ones."""
    named = pattern.alphabet.named
    if pattern.alphabet != named or len(named.cells) > 2:
        return False
    automaton = automaton_for(named, [NEWBORN])
    return automaton is not None and automaton.alphabet.alive == (False, True)


def _agree(specimen: _Specimen, corner: Square, history: Sequence[Cells], surface: Surface) -> bool:
    """Whether an object on a bounded board does just what it would do on the plane."""
    period, (down, right) = specimen.cycle
    for time, cells in enumerate([*history, history[0]]):
        laps, phase = divmod(time, period)
        top, left = corner[0] + laps * down, corner[1] + laps * right
        free = specimen.phases[phase]
        on_board = {surface.wrapped((top + y, left + x)): cell for (y, x), cell in free.items()}
        if len(free) != len(cells) or on_board != cells:
            return False
    return True


def _unwrapped(cells: Cells, surface: Surface) -> Cells:
    """An object in one piece, though it may lie across the seams of a torus."""
    _, _, rows, columns = surface.box
    top = _after_widest_gap((y for y, _ in cells), rows)
    left = _after_widest_gap((x for _, x in cells), columns)
    return {
        (top + (y - top) % rows, left + (x - left) % columns): cell
        for (y, x), cell in cells.items()
    }


def _after_widest_gap(places: Iterable[int], length: int) -> int:
    ring = sorted(set(places))
    _, after = max(pairwise([ring[-1] - length, *ring]), key=lambda pair: pair[1] - pair[0])
    return after
