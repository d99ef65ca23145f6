"""The simplest account of one kind's wrong cells that fits all of its frames."""

from collections.abc import Sequence

from life.cells.conway import ConwayCell
from life.grading.diagnosis.findings import Cause, Claim
from life.grading.diagnosis.inference.countings import Miscounting, miscountings
from life.grading.diagnosis.inference.guesses import GUESSES, Guess
from life.grading.diagnosis.inference.observations import Observations
from life.grading.diagnosis.inference.reading import misprinted
from life.grading.diagnosis.inference.steps import is_consistent
from life.grading.diagnosis.mistakes.counting import RIGHT
from life.grading.diagnosis.mistakes.imitation import Imitation
from life.grading.diagnosis.mistakes.places import SQUARES
from life.grading.diagnosis.mistakes.search import CONVINCING, Search
from life.plumbing.text import counted

FEWEST = 3  # wrong transitions; some way to miscount would fit fewer by chance


def inferred(seen: Observations) -> list[Cause]:
    """What the program does, if one table or one guess says it."""
    rule = _table(seen) if is_consistent(seen.table) else _miscounting(seen)
    if rule and rule[-1].claim is not Claim.DOUBT:
        return rule + rival(Search(seen.evidence)) if is_consistent(seen.table) else rule
    return misprinted(seen.evidence) or _guess(seen) or rule


def shared_miscounting(kinds: Sequence[Observations]) -> list[Cause]:
    """One way to count that explains several kinds, each of which may have too little to show."""
    errors = sum(seen.errors for seen in kinds)
    if errors < FEWEST or all(is_consistent(seen.table) for seen in kinds):
        return []
    for way in miscountings(ConwayCell):
        if all(_explains(way, seen) for seen in kinds):
            return [_sole_cause(way, errors)]
    return []


def _explains(way: Miscounting, seen: Observations) -> bool:
    table = seen.table_if(way.counting)
    if table is None or seen.sentences(table):
        return False
    return Search(seen.evidence).fits(Imitation(counting=way.counting))


def _sole_cause(way: Miscounting, errors: int) -> Cause:
    text = f"only {way.text}" if way.claim is Claim.WHERE else way.text
    return Cause(way.claim, text, f"all {errors:,} wrong transitions fit")


def rival(search: Search) -> list[Cause]:
    """A cause that rests on few wrong squares may have a rival in a square that isn't counted."""
    if search.wrong_squares() < CONVINCING:
        for way in miscountings(ConwayCell)[: len(SQUARES)]:
            if search.fits(Imitation(counting=way.counting)):
                text = f"so few cells are wrong that another fault fits too: {way.text}"
                return [Cause(Claim.DOUBT, text)]
    return []


def _table(seen: Observations) -> list[Cause]:
    return seen.sentences(seen.table) + seen.doubts(seen.table, RIGHT) if seen.wrong else []


def _miscounting(seen: Observations) -> list[Cause]:
    """The way to count that leaves one table, with the fewest differences from the rules."""
    fitting = []
    ways = miscountings(seen.kind)
    if seen.errors < FEWEST:  # only a few ways are tried, so two errors say as much
        ways = ways[: len(SQUARES)] if seen.errors > 1 else []
    for way in ways:
        if table := seen.table_if(way.counting):
            fitting.append((way, table, rest := seen.sentences(table)))
            if not rest:
                break
    if not fitting:
        return []
    way, table, rest = min(fitting, key=lambda each: len(each[2]))
    if not rest:
        is_whole = Search(seen.evidence).fits(Imitation(counting=way.counting))
        return [
            _sole_cause(way, seen.errors),
            *([] if is_whole else seen.doubts(table, way.counting)),
        ]
    if seen.errors < 4 * FEWEST * len(rest):  # too few to bear so long a story
        return []
    cause = Cause(way.claim, way.text, "with what follows, every transition fits")
    known = Search(seen.evidence).mistakes(Imitation(counting=way.counting))
    if len(known) == 1:
        return [cause, Cause(Claim.KNOWN, min(known))]
    return [cause, *rest, *seen.doubts(table, way.counting)]


def _guess(seen: Observations) -> list[Cause]:
    candidates = list(GUESSES[seen.kind])
    if not seen.wrong:  # or the steps would have shown a wrong way to count
        ways = miscountings(seen.kind)
        candidates += [Guess(claim, text, Imitation(counting=way)) for claim, text, way in ways]
    search = Search(seen.evidence)
    for claim, text, imitation in candidates:
        if search.affords(imitation) and search.fits(imitation):
            if search.wrong_squares() < FEWEST:
                break
            frames = counted(sum(len(each.frames) for each in seen.evidence), "frame")
            return [Cause(claim, text, f"a program that does so prints the same {frames}")]
    return []
