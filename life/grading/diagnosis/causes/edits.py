"""The ways in which programs are wrong. To add a known mistake, add it to `MISTAKES`.

`Program` says what each field does. A mistake that is made in several ways has an entry for each.
If several give the same frames, the report names the first, so the commoner come first.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import permutations, product

from life.cells import Cell, ConwayCell, Kind
from life.cells.fredkin import OLDEST, FredkinCell
from life.cells.neighbors import AROUND, SIDES
from life.course import Case
from life.kinds import alphabet_of
from life.space import Square

from ..findings import Rows
from .observed import flips
from .program import AGES, COUNTS, PLACES, CellModel, Edit, Row, guess, known, rightly_mutates

AGING, MIXED = (FredkinCell, Cell), (Cell,)  # the kinds that have ages, and that have mutation
_MUTANT = CellModel(True, True, symbol="*")  # prints like a live Conway cell, but is unequal


def _taking(symbols: str, instead: str, _case: Case, rows: Rows) -> Rows:
    """The rows as a program reads them if it takes each of `symbols` for `instead`."""
    return tuple(row.translate(dict.fromkeys(symbols.encode(), instead)) for row in rows)


def _listing(change: Callable[[list[Square]], Iterable[Square]], case: Case, rows: Rows) -> Rows:
    """The rows as a program reads them if it changes a coordinate case's pairs.

    Cells that fall off the board are lost.
    """
    if case.is_grid:
        return rows
    live, symbols = set(change(case.live())), alphabet_of(case.kind).symbols
    columns = range(len(rows[0]))
    return tuple("".join(symbols[(y, x) in live] for x in columns) for y in range(len(rows)))


def _transposed(_case: Case, rows: Rows) -> Rows:
    return tuple(map("".join, zip(*rows, strict=True)))


def _wrap(live: bytearray, pitch: int) -> None:
    """Copy each edge of a padded board into the opposite border. A row is `pitch` bytes long."""
    live[:pitch], live[-pitch:] = live[-2 * pitch : -pitch], live[pitch : 2 * pitch]
    live[::pitch], live[pitch - 1 :: pitch] = live[pitch - 2 :: pitch], live[1::pitch]


def _run_on(live: bytearray, pitch: int) -> None:
    """Put each row's last square before the next row, and its first after the row before."""
    live[pitch::pitch] = live[pitch - 2 : -pitch : pitch]
    live[pitch - 1 : -pitch : pitch] = live[pitch + 1 :: pitch]


def _instead(meant: Square, taken: list[Square], offset: Square) -> list[Square]:
    """Look at the squares `taken` in place of the neighbor that is `meant`."""
    return taken if offset == meant else [offset]


def _aged_at_birth(old: CellModel, new: CellModel) -> int:
    return new.age + (new.alive and not old.alive)


def _plus_on_surviving_to_nine(cell: CellModel, row: Row) -> Row:
    return [new._replace(symbol="+") if cell.alive and str(new) == "9" else new for new in row]


def _undying(immortal: CellModel, cell: CellModel, row: Row) -> Row:
    return [cell] * COUNTS if cell == immortal else row


def _reverting(cell: CellModel, row: Row) -> Row:
    if cell != _MUTANT:
        return row
    return [cell if new.alive else CellModel(False, False) for new in row]


def _by_parity(cell: CellModel, row: Row) -> Row:
    """A Fredkin cell that lives with any odd count."""
    return row if cell.conway else [row[count % 2] for count in range(COUNTS)]


def _surviving_above_four(cell: CellModel, row: Row) -> Row:
    """A live Fredkin cell that dies only with 0, 2 or 4, as the assignment words the rule."""
    return row[:5] + [row[1]] * (COUNTS - 5) if cell.alive and not cell.conway else row


def _overcounting(text: str, kinds: Collection[Kind], sees: Callable[..., bool]) -> list[Edit]:
    """A mistake that gives a Fredkin cell counts above 4, with each way to treat those counts."""
    return [
        known(text, kinds, sees=sees),
        known(text, kinds, sees=sees, amends=_by_parity),
        known(text, kinds, sees=sees, amends=_surviving_above_four),
    ]


_BIRTH = "a Fredkin cell's age also rises when it is born"
_PLUS = "'+' is printed at the wrong age (it stands for 10 and over)"
_LATE = "cells mutate a generation late"
_OLD = "a cell that was read in at age 2 or more mutates"
_IMMORTAL = "a mutated cell never dies"
_SWAPPED = "rows and columns are swapped"

MISTAKES = [
    known(
        "a cell's starting age is printed in generation 0, but stored as 0",
        AGING,
        stores=lambda cell: CellModel(cell.conway, cell.alive),
    ),
    known(
        "a Fredkin cell's age is reset when it dies",
        AGING,
        ages=lambda old, new: new.age if new.alive else 0,
    ),
    known(_BIRTH, AGING, ages=_aged_at_birth),
    known(
        _BIRTH,
        MIXED,
        ages=_aged_at_birth,
        mutates=lambda old, new: old.alive and rightly_mutates(old, new),
    ),
    known("cells never mutate in Life<Cell>", MIXED, mutates=lambda old, new: False),
    known("cells mutate in Life<FredkinCell>", [FredkinCell], mutates=rightly_mutates),
    known(_LATE, MIXED, mutates=lambda old, new: old.alive and str(new) == "3"),
    known(_LATE, MIXED, mutates=lambda old, new: old.alive and new.alive and new.age >= 3),
    known(_LATE, MIXED, mutates=lambda old, new: str(old) == "2"),
    known(_LATE, MIXED, mutant=CellModel(True, True, symbol="2")),
    known(_IMMORTAL, MIXED, mutant=_MUTANT, amends=partial(_undying, _MUTANT)),
    known(_IMMORTAL, MIXED, amends=partial(_undying, CellModel(True, True))),
    known(_OLD, MIXED, mutates=lambda old, new: new.alive and new.age >= 2),
    known(_OLD, MIXED, mutates=lambda old, new: str(new) == "2"),
    known(_OLD, MIXED, mutates=lambda old, new: old.alive and new.alive and new.age >= 2),
    known(_OLD, MIXED, reads=partial(_taking, AGES[2:], "*")),
    known(
        "a Fredkin cell of age 2 or more mutates, even when it should die",
        MIXED,
        mutates=lambda old, new: new.age >= 2,
    ),
    known(_PLUS, AGING, prints=("9", "+")),
    known(_PLUS, AGING, prints=("+", "9")),
    known(_PLUS, AGING, amends=_plus_on_surviving_to_nine),
    known(_PLUS, AGING, spells_ages=True),
    known("only an age's last digit is printed", AGING, ages=lambda old, new: new.age % OLDEST),
    known(
        "starting ages are misread: every live Fredkin cell is read in at age 0",
        AGING,
        reads=partial(_taking, AGES, "0"),
    ),
    known("the edges wrap around", surrounds=_wrap),
    *_overcounting("Fredkin cells count their diagonal neighbors", AGING, lambda *_: True),
    known(
        "Conway cells don't count diagonal Fredkin cells",
        MIXED,
        sees=lambda conway, corner, other: not corner or (conway and other.conway),
    ),
    *_overcounting(
        "on a mixed board a cell is counted by its own neighborhood, not by its neighbor's",
        MIXED,
        lambda conway, corner, other: not corner or other.conway,
    ),
    known(
        "Conway cells count no diagonal neighbors",
        (ConwayCell, Cell),
        sees=lambda conway, corner, other: not corner,
    ),
    # Three ways to swap: transpose the board, swap only its sizes, or swap each pair.
    known(_SWAPPED, reads=_transposed),
    known(_SWAPPED, reads=lambda case, rows: _listing(list, case, _transposed(case, rows))),
    known(_SWAPPED, reads=partial(_listing, lambda pairs: [pair[::-1] for pair in pairs])),
    known("cells are updated in place, not all at once", in_place=True),  # the slowest to run
]


def _guesses() -> Iterator[Edit]:
    """The many small things that could be wrong. None is common."""
    yield from flips()
    text = "a cell that mutates becomes a dead Conway cell; it should become a live one"
    yield guess(text, MIXED, mutant=CellModel(True, False))
    text = "a mutated cell that dies becomes a dead Fredkin cell again"
    yield guess(text, MIXED, mutant=_MUTANT, amends=_reverting)
    text = "a Fredkin cell mutates at age 1; it should at age 2"
    yield guess(text, MIXED, mutates=lambda old, new: str(new) == "1")
    text = "a Fredkin cell also gets older"
    yield guess(f"{text} when it dies", AGING, ages=lambda old, new: old.age + old.alive)
    yield guess(f"{text} while it stays dead", AGING, ages=lambda old, new: new.age + (old == new))
    yield guess("a Fredkin cell never gets older", AGING, ages=lambda old, new: old.age)
    yield guess("the last pair of a case is left out", reads=partial(_listing, lambda p: p[:-1]))
    yield guess(
        "pairs are read as if rows and columns counted from 1",
        reads=partial(_listing, lambda pairs: [(row - 1, column - 1) for row, column in pairs]),
    )
    yield guess("the board is upside down", reads=lambda case, rows: rows[::-1])
    yield guess("each row runs on into the next, as in a flat array", surrounds=_run_on)
    yield guess("a cell counts itself", looks_at=partial(_instead, SIDES[0], [SIDES[0], (0, 0)]))
    yield guess(
        "cells count only neighbors of their own kind",
        MIXED,
        sees=lambda conway, corner, other: conway == other.conway and (conway or not corner),
    )
    for due, found in product(".-*0", ".-*0#oX"):
        if due != found:
            yield guess(f"what should be a {due!r} is printed as {found!r}", prints=(due, found))
    for name, place in PLACES.items():
        yield guess(f"a live cell in {name} is never counted as a neighbor", uncounted=place)
        yield guess(f"nothing in {name} is ever updated", frozen=place)
    for one in AROUND:
        text = f"the neighbor {_toward(*one)} is never counted"
        yield guess(text, looks_at=partial(_instead, one, []))
    for one, other in permutations(AROUND, 2):
        text = f"cells count as if the neighbor {_toward(*one)} were the one {_toward(*other)}"
        yield guess(text, looks_at=partial(_instead, one, [other]))


def _toward(down: int, right: int) -> str:
    words = ["above", "", "below"][down + 1], ["to the left", "", "to the right"][right + 1]
    return " and ".join(filter(None, words))


GUESSES = list(_guesses())
