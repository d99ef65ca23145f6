"""How a board ends up, and how the viewer notices that between its frames."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from math import lcm
from typing import NamedTuple

from life.engine.board import NoTableError
from life.engine.timeline import Repeats, Timeline
from life.space import Square

from .cycles import Digester, cycle_dividing
from .marks import without_marks
from .parts import Effort, Part, lasting_parts

RECENT = 5000  # periods of up to this many frames are noticed on their first repeat
LARGE = 10_000  # on the plane, more live cells than this are too many to study at each frame
LEAST_WAIT, WAITS = 8, 16  # parts are sought every LEAST_WAIT + elapsed // WAITS generations
EFFORT = Effort(cells=LARGE, parts=200, period=256)  # little enough to fit between two frames


class Fate(NamedTuple):
    """An ending that has been shown, and the generation at which it became known.

    Where ships escape from the rest, the period is that of the ash they leave behind.
    """

    known_at: int
    population: int
    period: int
    displacement: Square  # the rows and columns moved in one period
    ships_escape: bool = False

    @property
    def word(self) -> str:
        """Which of the five endings it is."""
        if self.ships_escape:
            return "settled"
        if self.displacement != (0, 0):
            return "spaceship"
        if self.period > 1:
            return "oscillator"
        return "still" if self.population else "died"

    def __str__(self) -> str:
        phrases = {
            "settled": "settled, ships escaping",
            "spaceship": f"moving, period {self.period}",
            "oscillator": f"period {self.period}",
        }
        return phrases.get(self.word, self.word)


def fate_of(timeline: Timeline, parts: Sequence[Part]) -> Fate:
    """The fate of a board that is made of these lasting parts."""
    number, population = timeline.number, timeline.board.population()
    if len({part.velocity for part in parts}) > 1:
        ash = [part.cycle.period for part in parts if not any(part.velocity)]
        return Fate(number, population, lcm(*ash), (0, 0), ships_escape=True)
    period = lcm(*(part.cycle.period for part in parts))
    down, right = parts[0].velocity if parts else (0, 0)
    return Fate(number, population, period, (int(down * period), int(right * period)))


class FateFinder:
    """Notices that a run has settled. It is given generations in order, and some may be skipped.

    The population is cheap to ask for, and once a board has settled it repeats. So costly looks
    wait until a few populations in a row have been seen before, which never happens to a gun.
    """

    def __init__(self) -> None:
        self._digester, self._repeats = Digester(), Repeats(RECENT)
        self._populations: deque[int] = deque(maxlen=4)
        self._population_repeats = Repeats(RECENT)
        self._next_search = 0
        self._unmarked: Timeline | None = None  # kept in step with a run under a History rule

    def see(self, timeline: Timeline) -> Fate | None:
        """The run's fate, if this generation shows it."""
        if timeline.late_doubt():
            return None
        self._unmarked = self._unmarked or without_marks(timeline)
        if self._unmarked:
            self._unmarked.advance(timeline.number - self._unmarked.number)
            timeline = self._unmarked
        population, on_plane = timeline.board.population(), timeline.board.edges == "open"
        self._populations.append(population)
        familiar = self._population_repeats.see(timeline.elapsed, tuple(self._populations))
        fate = None
        if familiar or not on_plane or population <= LARGE:
            fate = self._as_a_whole(timeline, population)
        if familiar and on_plane and population <= LARGE and not fate:
            with suppress(NoTableError):  # a part run alone may show that the cells are in doubt
                fate = self._in_parts(timeline)
        return fate

    def _as_a_whole(self, timeline: Timeline, population: int) -> Fate | None:
        period = self._repeats.see(timeline.elapsed, self._digester.digest(timeline.board))
        if not period and population:
            return None
        cycle = cycle_dividing(timeline, period or 1)
        return Fate(timeline.number, population, *cycle) if cycle else None

    def _in_parts(self, timeline: Timeline) -> Fate | None:
        if timeline.elapsed < self._next_search:
            return None
        self._next_search = timeline.elapsed + LEAST_WAIT + timeline.elapsed // WAITS
        if not (parts := lasting_parts(timeline.board, timeline.elapsed, EFFORT)):
            return None
        fate = fate_of(timeline, parts)
        # What repeats as a whole is announced when it does, unless that is a long way off.
        return fate if fate.ships_escape or fate.period > RECENT else None
