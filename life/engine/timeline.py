"""Moving a board through time, and leaping once it has begun to repeat."""

from collections import deque
from collections.abc import Iterator
from copy import copy
from math import gcd
from typing import Self

from life.kinds import Alphabet
from life.kinds.table import table_of
from life.plumbing import Progress, copy_with, ignore
from life.space import Edges, Region

from .board import Board, OutgrownError
from .choice import Choice, Engine


class Repeats:
    """Detects cycles. It keeps the latest few fingerprints, and one older *landmark*.

    The latest fingerprints show a short period at its first repeat. The landmark shows a period of
    any length in constant memory: it is replaced whenever the generation doubles (Brent's method).
    """

    def __init__(self, memory: int) -> None:
        self._fingerprints: deque[object] = deque(maxlen=memory)
        self._numbers: deque[int] = deque(maxlen=memory)
        self._landmark: object = None
        self._landmark_number = 0

    def see(self, number: int, fingerprint: object) -> int:
        """Take in a generation. Gives the time since an equal one, or 0 if none is known."""
        period = 0
        if fingerprint in self._fingerprints:
            period = number - self._numbers[self._fingerprints.index(fingerprint)]
        elif fingerprint == self._landmark:
            period = number - self._landmark_number
        self._fingerprints.appendleft(fingerprint)
        self._numbers.appendleft(number)
        if number >= 2 * self._landmark_number:
            self._landmark, self._landmark_number = fingerprint, number
        return period

    def __copy__(self) -> Self:
        return copy_with(self, _fingerprints=copy(self._fingerprints), _numbers=copy(self._numbers))


class Timeline:
    """A board and its generation number.

    A run that `is_proof` must be repeatable. So if its cells turn out to be in doubt, it raises
    `NoTableError`, where another run would go on with the `objects` engine.
    """

    def __init__(
        self,
        alphabet: Alphabet,
        region: Region,
        edges: Edges = "dead",
        engine: Engine = "auto",
        number: int = 0,
        is_proof: bool = False,
    ) -> None:
        self._engine, self._is_proof = engine, is_proof
        self.number = self._first = number
        self._start(alphabet, region, edges)

    def _start(self, alphabet: Alphabet, region: Region, edges: Edges) -> None:
        choice = Choice(self._engine, self._is_proof)
        if edges == "open":
            from .race import Race

            choice = Race(self._engine, self._is_proof)
        self.board, self._choice = choice.start(alphabet, region, edges), choice
        self._repeats: Repeats | None = None  # made by the first step, so that copies are cheap
        self._period = 0  # boards are compared a stride apart, so it may be a multiple

    @property
    def elapsed(self) -> int:
        """The generations since the start, which is not generation 0 in a resumed run."""
        return self.number - self._first

    def doubt(self) -> str:
        """Why two runs from this board might differ, or nothing."""
        return self.late_doubt() or table_of(self.board.alphabet).doubt

    def late_doubt(self) -> str:
        """The doubt that has come up during the run, if any. Unlike `doubt`, this calls no cell."""
        return self._choice.late_doubt()

    def refresh(self) -> None:
        """Learn the rule anew if it has changed, as it may whenever the user's code has run."""
        if self._choice.is_outdated():
            board = self.board
            alphabet = Alphabet(board.alphabet.kind, board.alphabet.cells)
            self._start(alphabet, board.region(), board.edges)

    def advance(self, steps: int, progress: Progress = ignore) -> None:
        """Go on by some generations, and tell `progress` of each batch."""
        while steps:
            batch = self.step(steps)
            steps -= batch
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
        period = self._repeats.see(self.elapsed, self.board.fingerprint())
        self._period = gcd(period, self._period)  # 0 stands for none, and changes nothing
        return batch

    def frames(
        self, steps: int, every: int, progress: Progress = ignore
    ) -> Iterator[tuple[int, Board]]:
        """Advance, yielding the number and board of the first, every `every`th and the last."""
        self._choice.expect(self.board, steps, frames=steps // every)
        yield self.number, self.board
        for done in range(0, steps, every):
            self.advance(min(every, steps - done), progress)
            yield self.number, self.board

    def after(self, steps: int) -> Self:
        """A copy that has gone on by some generations."""
        later = self.copy()
        later.advance(steps)
        return later

    def as_proof(self, alphabet: Alphabet, region: Region) -> "Timeline":
        """A run that `is_proof`, of these cells from this generation on.

        It avoids the `objects` engine, which would not notice doubt that comes up in mid-run.
        """
        engine: Engine = "auto" if self._engine == "objects" else self._engine
        return Timeline(alphabet, region, self.board.edges, engine, self.number, is_proof=True)

    def copy(self) -> Self:
        """An independent copy, in constant time since boards are immutable."""
        return copy_with(self, _choice=copy_with(self._choice), _repeats=copy(self._repeats))
