"""Counting the objects that a settled board holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from life.analysis.labels import Label, Labeller
from life.analysis.listing import cells_of, pattern_of, size_of
from life.analysis.objects import Surface, separate
from life.analysis.parts import Part
from life.analysis.tracks import Track
from life.kinds.alphabet import Alphabet
from life.space.box import Square
from life.space.scatter import box_around

MAX_WORK = 500_000  # the most cells, times their period, that are separated in one group
TOO_LARGE = None, "group too large to separate"


@dataclass(frozen=True)
class Entry:
    """A line of a census. An object that has no apgcode has a description for its name."""

    code: str | None
    name: str | None
    count: int


class Census:
    """The objects in some lasting parts.

    With several parts, `tracks` lists the objects' tracks for each velocity. They are much narrower
    than those of the parts, so few generations need a look to find where the final state began.
    """

    def __init__(self, parts: Sequence[Part]) -> None:
        self.tracks: dict[object, list[Track]] = {}
        self._counts: Counter[Label] = Counter()
        self._labeller = Labeller()
        affordable = _affordable(parts)
        for part in parts:
            tracks = self._count(part, part in affordable)
            if len(parts) > 1:
                self.tracks.setdefault(part.velocity, []).extend(tracks or [part.track()])

    def entries(self) -> tuple[Entry, ...]:
        """The commonest first."""
        entries = [Entry(code, name, count) for (code, name), count in self._counts.items()]
        return tuple(sorted(entries, key=lambda e: (-e.count, e.code or "", e.name or "")))

    def _count(self, part: Part, is_affordable: bool) -> list[Track]:
        """Count a part's objects and give their tracks, or none if it can't be separated."""
        board, displacement = part.run.board, part.cycle.displacement
        pattern = pattern_of(board)
        try:
            pattern.alphabet.check_background()
        except ValueError:
            return []  # where the background comes alive by itself, nothing is an object
        if not is_affordable:
            self._counts[TOO_LARGE] += 1
            return []
        phases = [cells_of(board, part.offset) for board in part.boards()]
        used = [cell for cells in phases for cell in cells.values()]
        alphabet = Alphabet(pattern.alphabet.kind, dict.fromkeys([*pattern.alphabet.cells, *used]))
        surface = Surface(alphabet, board.edges, board.bounds())
        tracks = []
        for history in separate(phases, displacement, surface):
            tracks.append(Track([box_around(cells) for cells in history], displacement))
            if any(surface.lives(cell) for cells in history for cell in cells.values()):
                self._counts[self._labeller.label(history, surface)] += 1
        return tracks


def _affordable(parts: Sequence[Part]) -> set[Part]:
    """All of a group's parts, or else its smallest. A census that must be partial costs less."""
    work = {p: p.cycle.period * size_of(pattern_of(p.run.board).region) for p in parts}
    total: Counter[Square] = Counter()  # by offset, which the parts of a group share
    spent = {}
    for part in sorted(parts, key=lambda part: work[part]):
        total[part.offset] += work[part]
        spent[part] = total[part.offset]
    return {p for p in parts if total[p.offset] <= MAX_WORK or spent[p] <= MAX_WORK / 3}
