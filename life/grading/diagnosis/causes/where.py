"""What can be said of wrong cells that no program gives: where they are, or only how often."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count, islice
from math import log
from typing import NamedTuple

from ..findings import Cause, Claim, is_often
from .observed import Seen, differences, observe
from .program import PLACES, Place, Situation, everywhere
from .search import FEWEST
from .simulator import Prediction, blend, mask_of

CHANCE = 0.001  # the significance level at which a place is named
MOST_MISSES = 1000  # that are weighed; a condition must still hold for all
MOST_OFTEN = 3


class Miss(NamedTuple):
    """A wrong square in a frame that shows one step."""

    step: Prediction
    row: int
    column: int
    situation: Situation


class Condition(NamedTuple):
    """Some squares of some steps."""

    text: str
    place: Place = everywhere
    when: Callable[[Prediction], bool] = lambda step: True


def located(frames: Sequence[Prediction], preface: str = "") -> list[Cause]:
    """The place of all the wrong transitions and what cells do there, unless that may be chance.

    Say that a tenth of all the cells that were in a miss's situation lay in the last row. Then six
    such misses would all lie there once in a million times, and one of 50 conditions would hold by
    chance once in 20,000. The first miss doesn't count, since it may have suggested the condition.
    """
    steps = [frame for frame in frames if frame.situations]
    missed = [step for step in steps if step.misses]
    misses = list(islice(_independent(frames), MOST_MISSES))
    if len(misses) <= FEWEST:
        return []
    anywhere, conditions = observe(steps), list(_conditions(misses))
    best, least = [], log(CHANCE / len(conditions))
    for text, place, when in conditions:
        outside = (blend(mask_of(place, step.size), b"", step.wrong()) for step in missed)
        if all(map(when, missed)) and not any(1 in mask for mask in outside):
            there = observe(filter(when, steps), place)
            shares = (there[at].total() / anywhere[at].total() for *_, at in misses[1:])
            if (chance := sum(map(log, shares))) < least:
                support = f"all {sum(step.misses for step in missed):,} wrong transitions"
                where = Cause(Claim.WHERE, f"{preface}only {text}", support)
                deeds = [tally.said(Claim.THERE) for tally in differences(there)[:MOST_OFTEN]]
                best, least = [where, *deeds], chance
    return best


def most_often(seen: Seen) -> list[Cause]:
    """The commonest wrong transitions, if they are common enough to be worth a look."""
    common = [each for each in differences(seen) if is_often(each.times, each.chances)]
    return [tally.said(Claim.OFTEN) for tally in common[:MOST_OFTEN]]


def _independent(frames: Sequence[Prediction]) -> Iterator[Miss]:
    """The misses that touch no miss of the frame before, and so can't be its effects."""
    earlier: set[int] = set()
    for frame in frames:
        pitch = frame.size.columns + 2
        near = [down + right for down in (-pitch, 0, pitch) for right in (-1, 0, 1)]
        squares = list(compress(count(), frame.wrong())) if frame.misses and frame.found else []
        for at in squares if frame.situations else ():
            if earlier.isdisjoint(at + distance for distance in near):
                situation = frame.situation(frame.situations[at])
                yield Miss(frame, at // pitch - 1, at % pitch - 1, situation)
        earlier = set(squares)


def _conditions(misses: Sequence[Miss]) -> Iterator[Condition]:
    """The plainest come first."""
    row, column = min(miss.row for miss in misses), min(miss.column for miss in misses)
    first, number = min(miss.step.generation for miss in misses), misses[0].step.evidence.number
    places = [
        *(Condition(f"in {name}", place) for name, place in PLACES.items()),
        Condition(f"in row {row}", lambda top, *_: top == row),
        Condition(f"in column {column}", lambda top, left, *_: left == column),
        Condition(f"from row {row} on", lambda top, *_: top >= row),
        Condition(f"from column {column} on", lambda top, left, *_: left >= column),
    ]
    yield from places
    if number:
        case = Condition(f"in case {number}", when=lambda step: step.evidence.number == number)
        yield case
        for text, place, _ in places:
            yield Condition(f"{text}, {case.text}", place, case.when)
    yield Condition(f"in generation {first}", when=lambda step: step.generation == first)
    yield Condition(f"from generation {first} on", when=lambda step: step.generation >= first)
