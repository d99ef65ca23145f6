"""Where or when cells go wrong, if the same situations go right elsewhere."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from life.course.case import Case
from life.grading.diagnosis.inference.steps import Step
from life.grading.diagnosis.mistakes.counting import CONWAY, FREDKIN, LIVE, Counting
from life.grading.diagnosis.mistakes.places import BANDS, SQUARES, Place, blend, marking, mask_of
from life.space.neighbors import CORNERS, SIDES

Stray = tuple[Step, int]  # a square that went wrong, in a situation that doesn't always
_ANY = bytes([0] + 255 * [1])  # the table that makes a mask of counts
_MANY_CASES = 4  # fewer wrong cases share a shape too easily by chance


class Condition(NamedTuple):
    """`mask` marks the squares of a step that meet it."""

    text: str
    mask: Callable[[Step], bytes]
    scope: "Condition | None" = None  # that it narrows down
    is_loose: bool = False  # drawn round the wrong squares, so it tells only if it fits exactly

    def within(self, scope: "Condition") -> "Condition":
        """Met where both are."""
        text = f"{self.text}, {scope.text}"
        return Condition(text, lambda step: blend(self.mask(step), scope.mask(step), b""), scope)


def conditions(strays: Sequence[Stray]) -> Iterator[Condition]:
    """Those that every one of these squares meets, the plainest first."""
    squares: dict[int, tuple[Step, list[int]]] = {}
    for step, at in strays:
        squares.setdefault(id(step), (step, []))[1].append(at)

    def is_met(condition: Condition) -> bool:
        return all(all(map(condition.mask(s).__getitem__, ats)) for s, ats in squares.values())

    steps = [step for step, _ in squares.values()]
    fixed = list(filter(is_met, [*_places(), *_histories(), *_surroundings()]))
    scopes = list(filter(is_met, _boards(steps)))
    numbers = {step.evidence.number for step in steps}
    if len(numbers) == 1 and (number := min(numbers)):
        case = _whenever(f"in case {number}", lambda step: step.evidence.number == number)
        scopes.append(case._replace(is_loose=True))
    yield from fixed + scopes
    for condition in filter(is_met, [*_times(steps), *_lines(strays)]):
        yield condition._replace(is_loose=condition.text.startswith("from "))
    yield from (each.within(scope) for each in fixed for scope in scopes)


def _places() -> Iterator[Condition]:
    yield from (_at(f"at {place.name}", place) for place in SQUARES)
    yield from (_at(f"in {place.name}", place) for place in BANDS)
    yield from (_beside(place) for place in SQUARES + BANDS)


def _lines(strays: Sequence[Stray]) -> Iterator[Condition]:
    squares = {divmod(at, step.evidence.case.columns) for step, at in strays}
    row, column = min(y for y, _ in squares), min(x for _, x in squares)
    for place in (
        Place(f"at row {row}, column {column}", lambda y, x, *_: (y, x) == (row, column)),
        Place(f"in row {row}", lambda y, *_: y == row),
        Place(f"in column {column}", lambda _, x, *__: x == column),
        Place(f"from row {row} on", lambda y, *_: y >= row),
        Place(f"from column {column} on", lambda _, x, *__: x >= column),
        Place("in odd rows", lambda y, *_: y % 2 == 1),
        Place("in even rows", lambda y, *_: y % 2 == 0),
        Place("in odd columns", lambda _, x, *__: x % 2 == 1),
        Place("in even columns", lambda _, x, *__: x % 2 == 0),
        Place("where the row equals the column", lambda y, x, *_: y == x),
    ):
        yield _at(place.name, place)


def _times(steps: Sequence[Step]) -> Iterator[Condition]:
    first = min(step.generation for step in steps)
    text = f"in the step from generation {first - 1} to {first}"
    yield _whenever(text, lambda step: step.generation == first)
    yield _whenever(f"from generation {first} on", lambda step: step.generation >= first)
    yield _whenever("in odd generations", lambda step: step.generation % 2 == 1)
    yield _whenever("in even generations", lambda step: step.generation % 2 == 0)


def _boards(steps: Sequence[Step]) -> Iterator[Condition]:
    cases = {id(step.evidence): step.evidence.case for step in steps}.values()
    rows, columns = min(case.rows for case in cases), min(case.columns for case in cases)
    shapes: dict[str, Callable[[Case], bool]] = {
        "on boards of one row": lambda case: case.rows == 1,
        "on boards of one column": lambda case: case.columns == 1,
        "on boards of one row or one column": lambda case: 1 in (case.rows, case.columns),
    }
    if len(cases) >= _MANY_CASES:
        shapes |= {
            "on boards that are wider than high": lambda case: case.columns > case.rows,
            "on boards that are higher than wide": lambda case: case.rows > case.columns,
            "on boards that aren't square": lambda case: case.rows != case.columns,
            f"on boards of {rows} rows or more": lambda case: case.rows >= rows,
            f"on boards of {columns} columns or more": lambda case: case.columns >= columns,
        }
    yield from (_on(text, holds) for text, holds in shapes.items())


def _histories() -> Iterator[Condition]:
    def were(earlier: str, now: str) -> Callable[[Step], bytes]:
        return lambda step: blend(_marked(step.before, now), _marked(step.earlier, earlier), b"")

    def mutated(step: Step) -> bytes:
        return blend(_marked(step.before, CONWAY), _marked(step.first, FREDKIN), b"")

    yield Condition("for cells that have just mutated", were(FREDKIN, CONWAY))
    yield Condition("for cells that have just been born", were(".-", LIVE))
    yield Condition("for cells that have just died", were(LIVE, ".-"))
    yield Condition("for cells that were alive the generation before", were(LIVE, LIVE + ".-"))
    yield Condition("for cells that were dead the generation before", were(".-", LIVE + ".-"))
    yield Condition("for Conway cells that came of a mutation", mutated)


def _surroundings() -> Iterator[Condition]:
    def beside(counting: Counting) -> Callable[[Step], bytes]:
        return lambda step: step.counts(counting).translate(_ANY)

    def changing(offsets: list[tuple[int, int]]) -> Callable[[Step], bytes]:
        counting = Counting(tuple(offsets), (), at_sides="\1", at_corners="\1")

        def mask(step: Step) -> bytes:
            changed = bytes(map(int.__ne__, step.before, step.after))
            return counting.counts(changed, step.evidence.case.columns).translate(_ANY)

        return mask

    yield Condition("for cells with a live diagonal neighbor", beside(Counting(sides=())))
    yield Condition("beside a live Conway cell", beside(Counting(at_sides="*", at_corners="*")))
    before = [offset for offset in SIDES + CORNERS if offset < (0, 0)]
    after = [offset for offset in SIDES + CORNERS if offset > (0, 0)]
    yield Condition("when a neighbor above or to the left changes as well", changing(before))
    yield Condition("when a neighbor below or to the right changes as well", changing(after))


def _marked(symbols: bytes, which: str) -> bytes:
    return symbols.translate(marking(which))


def _at(text: str, place: Place) -> Condition:
    return Condition(text, lambda s: mask_of(place, s.evidence.case.rows, s.evidence.case.columns))


def _beside(place: Place) -> Condition:
    counting = Counting((*SIDES, (0, 0)), at_sides="\1", at_corners="\1")
    inside = _at("", place).mask
    return Condition(
        f"in and beside {place.name}",
        lambda step: counting.counts(inside(step), step.evidence.case.columns).translate(_ANY),
    )


def _on(text: str, holds: Callable[[Case], bool]) -> Condition:
    return _whenever(text, lambda step: holds(step.evidence.case))


def _whenever(text: str, holds: Callable[[Step], bool]) -> Condition:
    return Condition(text, lambda step: bytes([holds(step)]) * len(step.after))
