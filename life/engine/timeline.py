"""Moving a board through time, and leaping once it has begun to repeat."""

from collections.abc import Callable, Iterator
from copy import copy
from math import gcd
from typing import Self

from life.engine.board import Board, OutgrownError
from life.engine.choice import Choice, Engine
from life.engine.repeats import Repeats
from life.kinds.alphabet import Alphabet
from life.plumbing.copies import twin_of
from life.space.box import Edges
from life.space.region import Region

Progress = Callable[[int], object]  # told of each amount of work that is done


class Timeline:
    """A board and its generation number."""

    def __init__(
        self, alphabet: Alphabet, region: Region, edges: Edges = "dead", engine: Engine = "auto"
    ) -> None:
        self._choice = Choice(alphabet, region, engine)
        self.board = self._choice.first_board(alphabet, region, edges)
        self.number = 0
        self._repeats: Repeats | None = None  # made by the first step, so that copies are cheap
        self._period = 0  # looks are a stride apart, so this may be a multiple of the true period

    def advance(self, steps: int, progress: Progress | None = None) -> None:
        """Go on by some generations, and tell `progress` of each batch."""
        while steps:
            batch = self.step(steps)
            steps -= batch
            if progress:
                progress(batch)

    def step(self, most: int) -> int:
        """Take one batch of generations, and give their number."""
        if self._period and most >= self._period:
            leap = most - most % self._period
            self.number += leap
            return leap
        try:
            self.board, batch = self._choice.step(self.board, most)
        except OutgrownError as error:
            raise OutgrownError(f"stopped at generation {self.number}: {error}") from None
        except MemoryError:
            raise MemoryError(f"stopped at generation {self.number}: out of memory") from None
        self.number += batch
        self._repeats = self._repeats or Repeats(memory=1)
        period = self._repeats.see(self.number, self.board.fingerprint())
        self._period = gcd(period, self._period)  # 0 stands for none, and changes nothing
        return batch

    def frames(
        self, steps: int, every: int, progress: Progress | None = None
    ) -> Iterator[tuple[int, Board]]:
        """Advance, yielding the number and board of the first, every `every`th and the last."""
        self._choice.expect(self.board, steps, frames=steps // every)
        yield self.number, self.board
        for done in range(0, steps, every):
            self.advance(min(every, steps - done), progress)
            yield self.number, self.board

    def copy(self) -> Self:
        """An independent copy, in constant time since boards are immutable."""
        return twin_of(self, _choice=twin_of(self._choice), _repeats=copy(self._repeats))
