"""How a board ends up: it dies, goes still, oscillates or travels."""

from typing import NamedTuple

from life.analysis.cycles import cycle_dividing
from life.analysis.digest import Digester
from life.engine.repeats import Repeats
from life.engine.timeline import Timeline

RECENT = 5000  # periods up to this are noticed on their first repeat


class Fate(NamedTuple):
    """A repeat that has been shown, and the generation at which it became known."""

    known_at: int
    population: int
    period: int
    displacement: tuple[int, int]  # the rows and columns moved in one period

    def __str__(self) -> str:
        if self.displacement != (0, 0):
            return f"moving, period {self.period}"
        if self.period > 1:
            return f"period {self.period}"
        return "still" if self.population else "died"


class FateFinder:
    """Is shown generations of one run, with rising numbers."""

    def __init__(self) -> None:
        self._digester, self._repeats = Digester(), Repeats(RECENT)

    def see(self, timeline: Timeline) -> Fate | None:
        """The run's fate, if this generation shows it."""
        population = timeline.board.population()
        period = self._repeats.see(timeline.number, self._digester.digest(timeline.board))
        if (period or not population) and (cycle := cycle_dividing(timeline, period or 1)):
            return Fate(timeline.number, population, *cycle)
        return None
