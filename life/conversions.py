"""Between a pattern, which files hold, and the boards and timelines of the engine."""

from life.engine import Board, Engine, Timeline
from life.patterns import Credits, Pattern
from life.plumbing.text import one_of
from life.space import Edges


def pattern_of(board: Board) -> Pattern:
    """A board's cells and edges."""
    return Pattern(board.alphabet, board.region(), board.edges)


def pattern_at(timeline: Timeline, credits: Credits) -> Pattern:
    """The pattern from which a run can be resumed, at its current generation."""
    return pattern_of(timeline.board)._replace(generation=timeline.number, credits=credits)


def timeline_of(pattern: Pattern, engine: Engine = "auto") -> Timeline:
    """A run that starts from a pattern."""
    one_of(Edges, pattern.edges, "edges")
    one_of(Engine, engine, "engine")
    return Timeline(pattern.alphabet, pattern.region, pattern.edges, engine, pattern.generation)
