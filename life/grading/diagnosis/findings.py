"""What a diagnosis finds, and the right frames that it holds the printed ones to."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from life.cells import Kind
from life.conversions import timeline_of
from life.course import Case
from life.engine import Timeline
from life.kinds import alphabet_of
from life.patterns import values

from ..outcome import WrongCell

FURTHEST = 10**11  # cell updates spent on a generation that no input asked for
TO_REPEAT = 10**9  # cell updates spent on seeking a cycle, after which any generation is cheap

Rows = tuple[str, ...]

CELLS, POPULATIONS = "wrong cells", "wrong populations"
LAYOUT, SPACE = "wrong layout", "white space"
CATEGORIES = CELLS, POPULATIONS, LAYOUT, SPACE  # of faults in an output, the gravest first


class Shown(NamedTuple):
    """What a frame says."""

    generation: int
    rows: Rows
    population: int | None


def timeline_for(case: Case) -> Timeline:
    """At a case's generation 0, in either format."""
    if case.is_grid:
        return timeline_of(values.from_text(case.kind, case.grid, "dead"))
    return timeline_of(values.from_squares(case.kind, case.rows, case.columns, case.live(), "dead"))


def replayed(case: Case, numbers: Iterable[int]) -> Iterator[Shown]:
    """The generations with these rising numbers."""
    timeline = timeline_for(case)
    for number in numbers:
        timeline.advance(number - timeline.number)
        yield shown(timeline)


def answer(case: Case) -> list[Shown]:
    """The frames that a case asks for."""
    return list(replayed(case, range(0, case.generations + 1, case.frequency)))


def first_rows(case: Case) -> Rows:
    """The rows of a case's generation 0."""
    return tuple(case.grid.splitlines()) or shown(timeline_for(case)).rows


def shown(timeline: Timeline) -> Shown:
    """What the frame of a timeline's present generation should say."""
    board = timeline.board
    return Shown(timeline.number, tuple(board.text().decode().splitlines()), board.population())


def is_whole(rows: Rows, height: int, width: int) -> bool:
    """Whether a grid has this size."""
    return len(rows) == height and set(map(len, rows)) == {width}


def population_of(rows: Rows, case: Case) -> int | None:
    """The live cells of a printed grid, unless its size or its symbols leave that in doubt."""
    alphabet, text = alphabet_of(case.kind), "".join(rows)
    counts = [text.count(symbol) for symbol in alphabet.symbols]
    if not is_whole(rows, case.rows, case.columns) or sum(counts) != len(text):
        return None
    return sum(compress(counts, alphabet.alive))


def furthest(case: Case, numbers: Iterable[int]) -> int:
    """The highest of these generations that is worth running to, where no input asked for it."""
    timeline = timeline_for(case)
    squares = max(10_000, case.squares())  # a smaller board is no quicker
    reached = work = 0

    def count(steps: int) -> None:
        nonlocal work
        work += min(steps, timeline.board.stride) * squares  # a longer batch is a leap
        if work > TO_REPEAT:
            raise TimeoutError

    with suppress(TimeoutError):
        for number in sorted(numbers):
            if number * squares > FURTHEST:
                timeline.advance(number - timeline.number, count)
            reached = number
    return reached


class Misprint(NamedTuple):
    """A fault in how the output is printed: in its layout, or in its white space."""

    category: str
    line: int
    message: str
    texts: tuple[str, str] | None = None  # expected and found
    repeats: int = 0  # on later lines
    sort: str = ""  # a general name for it, if the message names a case or a line

    def gist(self) -> str:
        """The text by which repeats of this misprint are recognized."""
        return self.sort or self.message


@dataclass(frozen=True, eq=False)
class Evidence:
    """What was printed for a case, in rising order, and its first fault of each sort."""

    number: int | None  # in the output, unless the evidence comes from several outputs
    case: Case
    frames: Sequence[Shown]
    other_kind: Kind | None = None  # of the course's, if its banner names one that isn't its own
    first_wrong: int | None = None  # the first generation whose grid is wrong or transposed
    cell: WrongCell | None = None
    miscount: str = ""  # the message about the first population that doesn't fit its grid
    lives_rightly: bool = True  # every grid is right, or has only wrong ages
    is_cut: bool = False  # its later frames are left out, as too far to run

    @cached_property
    def start(self) -> Rows:
        """What generation 0 should be."""
        return first_rows(self.case)

    @cached_property
    def live(self) -> list[int]:
        """How many live cells each frame has."""
        return [population_of(frame.rows, self.case) or 0 for frame in self.frames]


def kinds_of(evidence: Iterable[Evidence]) -> list[Kind]:
    """The kinds of some cases, in order and each once."""
    return list(dict.fromkeys(each.case.kind for each in evidence))


def of_kinds(kinds: Collection[Kind], evidence: Iterable[Evidence]) -> list[Evidence]:
    """The cases of some kinds."""
    return [each for each in evidence if each.case.kind in kinds]


class Claim(Enum):
    """How much a cause claims, and the heading that says so."""

    PLAIN = ""  # what is not wrong, or that no cause was found
    KNOWN = "Known mistake: "  # running it reproduces every frame
    PARTLY = "exactly: "  # a known mistake reproduces every frame of some wrong cases
    RULE = "Inferred rule: "  # the same, for an edit that is not a known mistake
    WHERE = "Where: "
    THERE = "There: "  # what cells do in the place just named
    OFTEN = "Most often: "  # no cause at all, only counts
    DOUBT = "But: "  # what the causes before it leave open


def is_often(times: int, chances: int) -> bool:
    """Whether a count tells anything. One or two, or a few in thousands, may be chance."""
    return times >= 3 and 10 * times >= chances


class Cause(NamedTuple):
    """One sentence on why cells or populations are wrong."""

    claim: Claim
    text: str
    support: str = ""  # the counts behind it
    kinds: Sequence[Kind] = ()  # if it is said of some kinds only
    cases: Sequence[int | None] = ()  # if it is said of some cases only
    remark: str = ""  # a second sentence, on the cases that it was run on
    category: str = ""  # of the fault that it explains, if that isn't the gravest

    def explains(self) -> bool:
        """Whether it claims to be a cause of all that it speaks of."""
        return self.claim in (Claim.KNOWN, Claim.RULE, Claim.WHERE)


class Diagnosis(NamedTuple):
    """All that is wrong with one output."""

    misprints: Sequence[Misprint] = ()  # the first with each gist, in the order of their lines
    evidence: Sequence[Evidence] = ()  # right cases too, since a cause must fit them as well
    causes: Sequence[Cause] = ()

    @property
    def wrong(self) -> list[Evidence]:
        """The cases with a wrong grid or population."""
        return [each for each in self.evidence if each.first_wrong is not None or each.miscount]

    def categories(self) -> list[str]:
        """What is wrong, the gravest first; nothing if the output is right."""
        found = {misprint.category for misprint in self.misprints}
        found |= {CELLS for each in self.evidence if each.cell}
        found |= {POPULATIONS for each in self.evidence if each.miscount}
        return [category for category in CATEGORIES if category in found]

    def ignoring_space(self) -> "Diagnosis":
        """The same diagnosis, without the faults of white space."""
        return self._replace(
            misprints=[misprint for misprint in self.misprints if misprint.category != SPACE]
        )
