"""A board being watched: it can step back, and it notices when it has settled."""

from collections import OrderedDict, deque
from typing import NamedTuple

from life.cells import AnyCell
from life.grid import Life
from life.grid.views import state

CHECKPOINTS, SPACING = 20, 50  # stepping back replays from a checkpoint
RECENT = 5000  # periods up to this are noticed on their first repeat


class Fate(NamedTuple):
    """How a board ends up, and the generation at which that became known."""

    words: str
    known_at: int


class Simulation:
    """Its memory is bounded, however long it runs."""

    def __init__(self, life: Life[AnyCell]) -> None:
        self.life = life
        self.generation = life.snapshot()
        self.populations = deque([self.generation.population], 2 * CHECKPOINTS * SPACING)
        self._checkpoints = deque([life.copy()], CHECKPOINTS + 1)
        self._fate: Fate | None = None
        self._furthest = self.generation.number
        self._recent: OrderedDict[int, int] = OrderedDict()  # a state's hash, and its generation
        self._landmark = 0, 0  # the same for one older state, which finds longer periods
        self._watch()

    def fate(self) -> str:
        """How the board has settled by now, or nothing if it hasn't."""
        known = self._fate and self._fate.known_at <= self.generation.number
        return self._fate.words if self._fate and known else ""

    def forward(self) -> None:
        """Take one step."""
        self.life.advance()
        self.generation = self.life.snapshot()
        self.populations.append(self.generation.population)
        if self.generation.number > self._furthest:
            self._furthest = self.generation.number
            if self._furthest % SPACING == 0:
                self._checkpoints.append(self.life.copy())
            if not self._fate:
                self._watch()

    def back(self) -> bool:
        """Take one step back, hidden ages included, unless that is too long ago."""
        wanted = self.generation.number - 1
        for checkpoint in reversed(self._checkpoints):
            if (steps := wanted - checkpoint.snapshot().number) >= 0:
                self.life = checkpoint.copy()
                self.life.advance(steps)
                self.generation = self.life.snapshot()
                self.populations.pop()
                return True
        return False

    def _watch(self) -> None:
        number, key = self.generation.number, hash(state(self.generation))
        earlier = self._recent.get(key, self._landmark[1] if key == self._landmark[0] else None)
        if not self.generation.population:
            self._confirm(1)
        if not self._fate and earlier is not None:
            self._confirm(number - earlier)
        self._recent[key] = number
        if len(self._recent) > RECENT:
            self._recent.popitem(last=False)
        if number >= 2 * self._landmark[1]:
            self._landmark = key, number

    def _confirm(self, period: int) -> None:
        """Equal hashes are only a hint, so run a copy for one period and compare every cell."""
        now, later = self.life.generations(period, every=period)
        if state(now) != state(later):
            return
        if now.position != later.position:
            words = f"moving, period {period}"
        else:
            words = f"period {period}" if period > 1 else "still" if now.population else "died"
        self._fate = Fate(words, now.number)
