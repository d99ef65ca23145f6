"""Finding the imitations that print what a program printed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations, compress, count, islice, product, tee
from operator import ne

from life.grading.diagnosis.evidence import Evidence, Rows, agrees
from life.grading.diagnosis.mistakes.imitation import NONE, Imitation
from life.grading.diagnosis.mistakes.known import MISTAKES
from life.grading.diagnosis.replay import replayed, start_of

BUDGET = 2_000_000  # cell updates for ruling out pairs of mistakes, and as many again for guesses
CONVINCING = 8  # wrong squares; with fewer, a mistake may well fit by chance
Ways = tuple[Imitation, ...]  # the faults of one program


class Search:
    """Tests programs against some cases, of which at least one is wrong."""

    def __init__(self, evidence: Iterable[Evidence]) -> None:
        self._evidence = sorted(evidence, key=lambda each: (not each.is_wrong(), each.updates()))
        # Nearly every candidate fails at the wrong frame that is quickest to reach.
        wrong = (each.up_to_fault() for each in self._evidence if each.is_wrong())
        self._screen = min(wrong, key=Evidence.updates)
        self._budget = BUDGET
        self._grids: dict[Imitation, Iterator[Rows]] = {}  # what each program prints for the screen

    def fits(self, *ways: Imitation) -> bool:
        """Whether a program with these faults prints every frame."""
        if not _agree(self._screened(ways), self._screen, wholly=True):
            return False
        for index, each in enumerate(self._evidence):
            # The judge has small cases of its own, so a large one counts as far as it is in reach.
            if not reproduces(ways, each, wholly=each.is_wrong() and each.number > 0):
                # What rules out one program tends to rule out the next, so it goes first.
                self._evidence.insert(0, self._evidence.pop(index))
                return False
        return True

    def affords(self, *ways: Imitation) -> bool:
        """Take the cost of trying a program from the budget, if there is that much left."""
        cost = _program(ways, self._screen).cost(self._screen)
        if cost > self._budget:
            return False
        self._budget -= cost
        return True

    def wrong_squares(self) -> int:
        """How many squares are wrong in some frame, up to `CONVINCING`."""
        squares: set[tuple[int, int]] = set()
        for number, each in enumerate(filter(Evidence.is_wrong, self._evidence)):
            rights = replayed(start_of(each.case), each.generations)
            for frame, right in zip(each.frames, rights, strict=True):
                if frame.rows == right.rows:
                    continue
                differs = map(ne, "".join(frame.rows), "".join(right.rows))
                squares.update((number, at) for at in compress(count(), differs))
                if len(squares) >= CONVINCING:
                    return CONVINCING
        return len(squares)

    def mistakes(self, *also: Imitation) -> dict[str, Ways]:
        """The known mistakes that fit, each alone or with these other faults."""
        found = {}
        for name, ways in MISTAKES.items():
            if way := next((way for way in ways if self.fits(way, *also)), None):
                found[name] = (way, *also)
        return found

    def pair(self) -> dict[str, Ways]:
        """Two known mistakes that fit together, if no other two do."""
        leads = {way for ways in MISTAKES.values() for way in ways if self._leads(way)}
        found = []
        for names in combinations(MISTAKES, 2):
            for ways in product(*(MISTAKES[name] for name in names)):
                if leads.intersection(ways) and self.affords(*ways) and self.fits(*ways):
                    found.append(dict.fromkeys(names, ways))
                    break
        return found[0] if len(found) == 1 else {}

    def _leads(self, way: Imitation) -> bool:
        """Whether a mistake may have its part in the first wrong frame, as one of two must."""
        screen = self._screen
        if not (way.applies(screen.case.kind) and self.affords(way)):
            return False
        grids = self._screened([way])
        before = len(screen.frames) - 1
        if not _agree(islice(grids, before), screen.first(before), wholly=True):
            return False
        made, right, found = next(grids, self._right), self._right, screen.frames[-1].rows
        if not before or screen.generations[-1] - screen.generations[-2] > 1:
            return made != right
        squares = zip("".join(made), "".join(found), "".join(right), strict=False)
        return any(mine == printed != due for mine, printed, due in squares)

    def _screened(self, ways: Sequence[Imitation]) -> Iterator[Rows]:
        """Each grid is made once, and only when it is looked at."""
        program = _program(ways, self._screen)
        self._grids[program], grids = tee(self._grids.get(program) or program.run(self._screen))
        return grids

    @cached_property
    def _right(self) -> Rows:
        return self._screen.right_frames()[-1].rows


def reproduces(ways: Sequence[Imitation], evidence: Evidence, wholly: bool = False) -> bool:
    """Whether a program prints a case's grids: `wholly`, or as far as they are in reach."""
    program = _program(ways, evidence)
    if program == NONE:
        return not evidence.is_wrong()
    return _agree(program.run(evidence), evidence, wholly)


def _agree(grids: Iterable[Rows], evidence: Evidence, wholly: bool) -> bool:
    made = 0
    for rows, printed in zip(grids, evidence.frames, strict=False):
        is_fault = made == evidence.fault
        if rows != printed.rows and (is_fault or not agrees(printed.rows, rows)):
            return False
        made += 1
    return made == len(evidence.frames) or not wholly


def _program(ways: Sequence[Imitation], evidence: Evidence) -> Imitation:
    applying = [way for way in ways if way.applies(evidence.case.kind)]
    program = reduce(Imitation.along_with, applying) if applying else NONE
    if program.reads and program.reads(evidence) == evidence.case:
        return program._replace(reads=None)
    return program
