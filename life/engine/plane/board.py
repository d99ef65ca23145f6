"""What the boards of the open plane share."""

from life.engine.automaton import Automaton
from life.engine.board import Board, OutgrownError

BUDGET = 1_000_000_000  # bytes, in thirds: what is being stepped, and two generations as regions
MOST_TILES = BUDGET // 1800  # in leaves, so that there is still room to make a tree of them


class PlaneBoard(Board):
    """Its region's states are those of its automaton."""

    edges = "open"

    def __init__(self, automaton: Automaton) -> None:
        self.alphabet, self._automaton = automaton.alphabet, automaton


def over_budget() -> OutgrownError:
    """The error for a generation that takes more than its share of the memory."""
    return OutgrownError(f"the pattern has outgrown the memory budget of {BUDGET / 1e9:g} GB")
