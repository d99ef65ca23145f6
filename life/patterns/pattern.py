"""What a pattern file holds: cells, edges, a generation and credits."""

from typing import NamedTuple

from life.kinds import Alphabet
from life.space import Box, Edges, Region

_EDGES = {"dead": "with dead edges", "wrap": "with wrapped edges", "open": "on the open plane"}


class Credits(NamedTuple):
    """What a file says about its pattern in words."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


class Pattern(NamedTuple):
    """Cells of one kind, and what is known about them. With dead or wrapped edges, the region's
    bounds are the board.
    """

    alphabet: Alphabet
    region: Region
    edges: Edges = "open"
    generation: int = 0
    credits: Credits = Credits()
    notes: tuple[str, ...] = ()  # what the user should be told about how it was read
    two_state: bool = False  # its source said only which squares live
    paper: Box | None = None  # all that a plaintext file drew, with its blank margins

    def population(self) -> int:
        """The number of live cells."""
        return self.region.population(self.alphabet.alive)

    def with_note(self, note: str) -> "Pattern":
        """The pattern with one more note for the user."""
        return self._replace(notes=(*self.notes, note))

    def __str__(self) -> str:
        return f"{self.alphabet.kind.__name__}, {self.region.bounds} {_EDGES[self.edges]}"
