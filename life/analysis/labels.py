"""What to call an object: its apgcode and common name, or else a description."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from life.analysis.cycles import Cycle, cycle_within
from life.analysis.listing import Cells, cells_of
from life.analysis.objects import Surface
from life.analysis.parts import Part
from life.engine.automaton import automaton_for
from life.engine.timeline import Timeline
from life.kinds.alphabet import NEWBORN, alphabet_of
from life.kinds.rules import is_symmetric
from life.patterns.apgcodes import NAMES, apgcode
from life.patterns.editing import rebased
from life.patterns.pattern import Pattern
from life.space.box import Square
from life.space.scatter import Scatter, box_around

Label = tuple[str | None, str | None]  # a code and a name
NEEDS_EDGES: Label = None, "object that depends on the edges"
LONGEST = 1024  # of the periods that an object from a bounded board is tried for on the plane


class _Specimen(NamedTuple):
    """An object as it is alone on the plane, starting with its top left at the origin."""

    phases: list[Cells]
    cycle: Cycle
    label: Label


class Labeller:
    """Studies each different shape once."""

    def __init__(self) -> None:
        self._specimens: dict[object, _Specimen | None] = {}

    def label(self, history: Sequence[Cells], surface: Surface) -> Label:
        """For an object with these cells in the generations of a period, or of several."""
        cells = _unwrapped(history[0], surface) if surface.edges == "wrap" else history[0]
        top, left = box_around(cells).top_left
        shape = frozenset(((y - top, x - left), cell) for (y, x), cell in cells.items())
        if shape not in self._specimens:
            longest = len(history) if surface.edges == "open" else min(len(history), LONGEST)
            self._specimens[shape] = _study(dict(shape), surface, longest)
        specimen = self._specimens[shape]
        if specimen and (
            surface.edges == "open" or _agree(specimen, (top, left), history, surface)
        ):
            return specimen.label
        return NEEDS_EDGES


def _study(cells: Cells, surface: Surface, longest: int) -> _Specimen | None:
    states = {square: surface.alphabet.states[cell] for square, cell in cells.items()}
    pattern = rebased(Pattern(surface.alphabet, Scatter(states)))
    run = Timeline(pattern.alphabet, pattern.region, "open")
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
    named = alphabet_of(pattern.alphabet.kind)
    if pattern.alphabet is not named or len(named.cells) > 2:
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
