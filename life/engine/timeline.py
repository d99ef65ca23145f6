"""Moving a board through time, and leaping once it has begun to repeat."""

from collections.abc import Callable

from life.engine import choice
from life.engine.board import Layout

Progress = Callable[[int], object]  # told of each amount of work that is done


class Timeline:
    """A board and its generation number. Boards are immutable, so a shallow copy is exact.

    Repeats are found in constant memory, as in Brent's method: the board is compared with a
    landmark that moves up ever more rarely, and with the last board, which finds short
    periods at once. Looks are a stride apart, so `_period` may be a multiple of the true one.
    """

    def __init__(self, layout: Layout, edges: choice.Edges, engine: choice.Engine) -> None:
        self._automaton = None if engine == "objects" else choice.automaton_for(layout)
        self._may_compile = engine == "auto" and self._automaton is not None
        self.edges = edges
        self.board = choice.build(layout, self._automaton, edges, engine)
        self.number = self._period = self._landmark_number = 0
        self._landmark: object = None

    def advance(self, steps: int, progress: Progress | None = None) -> None:
        """Go on by some generations, and tell `progress` of each batch."""
        while steps:
            if self._period and steps >= self._period:
                now = steps - steps % self._period
            else:
                self.expect(steps)
                now = min(steps, self.board.stride)
                self._step(now)
            self.number += now
            steps -= now
            if progress:
                progress(now)

    def expect(self, steps: int, every: int = 0) -> None:
        """Move to the native engine, if allowed and the coming work repays it."""
        if self._may_compile and not self._period:
            steps = min(steps, choice.HORIZON + self.number)
            cells = self.board.rows * self.board.columns
            if choice.repays_loading(
                choice.seconds_on_bits(cells, steps, every and steps // every)
            ):
                self.board = choice.build(
                    self.board.layout(), self._automaton, self.edges, "native"
                )
                self._may_compile = False

    def _step(self, steps: int) -> None:
        before, self.board = self.board, self.board.after(steps)
        state, number = self.board.fingerprint(), self.number + steps
        if state == before.fingerprint():
            self._period = steps
        elif self._period:
            return
        elif state == self._landmark:
            self._period = number - self._landmark_number
        elif number >= 2 * self._landmark_number:
            self._landmark, self._landmark_number = state, number
