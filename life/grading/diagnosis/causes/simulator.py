"""Running any program, however wrong, beside what was printed, to count the squares it misses.

A board has a byte for each square, and is *padded* with a border of one square, so that every
neighbor is a fixed distance away. A *mask* is such a board with 1 on some squares, and else 0.

A square's *situation* is a byte that holds its model and its count, so a rule is a table for
`bytes.translate`. The counts of a board are one long integer, which a shift moves as a whole.
That takes some 20 nanoseconds a square and, unlike the engines, next to nothing to set up.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

from life.cells import Kind
from life.cells.neighbors import CORNERS, SIDES
from life.kinds import alphabet_of
from life.space import Size

from ..comparing import agrees
from ..findings import Evidence, Rows, is_whole
from .program import COUNTS, MOST_MODELS, CellModel, Place, Program, Situation, successor_table

_BORDER = bytes([MOST_MODELS])  # the byte of a padding square, which is no model's index
_CLAMPED = bytes(min(count, COUNTS - 1) for count in range(256))
_OLD_AGE = re.compile("[1-9][0-9]+|[^-*-9]")  # a number, or a character after '9'
_WIDEST = 300  # the work of matching a row of old ages grows with the square of its width

_NONZERO = b"\0" + 255 * b"\1"


class Prediction(NamedTuple):
    """What a program makes of one frame. The boards are padded."""

    evidence: Evidence
    generation: int
    misses: int
    steps: int  # from the frame before
    models: list[CellModel]  # by their numbers
    size: Size
    due: bytes
    found: bytes  # or nothing, if the rows have the wrong shape
    situations: bytes  # that led to it, or nothing unless the frame shows the result of one step

    def wrong(self) -> bytes:
        """The mask of the misses."""
        return _differing(self.due, self.found)

    def situation(self, byte: int) -> Situation:
        """The model and the count that one of the `situations` stands for."""
        return self.models[byte // COUNTS], byte % COUNTS


def predictions(program: Program, evidence: Evidence) -> Iterator[Prediction]:
    """Run a program on a case, and give a prediction for each printed frame.

    After a miss, the run goes on from what was printed. So one wrong square counts once, however
    far it would have spread, and a run with no miss is one from the input alone.
    """
    if not evidence.frames:
        return
    kind, rows = evidence.case.kind, evidence.start
    if program.obeys_banner and evidence.other_kind:
        kind, rows = evidence.other_kind, _as_kind(evidence.other_kind, evidence)
    for read in program.reads:
        rows = read(evidence.case, rows)
    machine, size = _Machine(program, kind), Size(len(rows), len(rows[0]))
    board, now = _padded(rows).translate(machine.reading), 0
    for generation, rows, _ in evidence.frames:
        before, situations = board, b""
        for number in range(now, generation):
            before = board if number else board.translate(machine.storing)
            board, situations = machine.step(before, size)
        due = board.translate(machine.printing)
        if program.spells_ages:
            rows = tuple(map(_with_plus, rows, due.decode().split()))
        if is_whole(rows, *size):
            found = _padded(rows)
            misses = 0 if due == found else _differing(due, found).count(1)
        else:  # a missing row is a matter of layout, and no miss
            found = b""
            misses = 0 if agrees(rows, tuple(due.decode().split())) else size.rows * size.columns
        steps, now = generation - now, generation
        if steps > 1 or not found:
            situations = b""
        yield Prediction(evidence, now, misses, steps, machine.models, size, due, found, situations)
        if misses and found:
            board = machine.corrected(before, board, found)


@lru_cache(maxsize=1024)
class _Machine:
    """A program, ready to step padded boards of one kind. Each byte is an index into `models`."""

    def __init__(self, program: Program, kind: Kind) -> None:
        self._program = program
        rule = Program(
            ages=program.ages, mutates=program.mutates, mutant=program.mutant, amends=program.amends
        )
        # Given the rule alone, `successor_table` finds most programs' table in its cache.
        table = successor_table(rule, kind)  # type: ignore[arg-type]
        self.models = list(table)
        self._numbers = {model: number for number, model in enumerate(self.models)}
        self._successors = self._numbering(chain(*table.values()))
        self._alive = _marking(model.alive for model in self.models)
        symbols = "".join(map(str, self.models))
        # These are tables for `bytes.translate`.
        self.reading = _first_models(symbols)
        self.storing = self._numbering(map(program.stores, self.models))
        symbols = symbols.translate(str.maketrans(dict(program.prints)))
        self.printing = symbols.encode("ascii", "replace").ljust(256)
        self._recognizing = _first_models(symbols)
        # For each loop over neighbors: the cells that run it, those it counts, and where it looks.
        self._loops = [
            (
                _marking(model.conway == conway for model in self.models),
                _marking(m.alive and program.sees(conway, corner, m) for m in self.models),
                list(chain(*map(program.looks_at, CORNERS if corner else SIDES))),
            )
            for conway, corner in product((True, False), repeat=2)
        ]

    def step(self, board: bytes, size: Size) -> tuple[bytes, bytes]:
        """The next board, and the situations that led to it."""
        program, pitch, total = self._program, size.columns + 2, 0
        for counters, counted, offsets in self._loops:
            if 1 in counted and 1 in (mask := board.translate(counters)):
                live = bytearray(board.translate(counted))
                if program.uncounted:
                    live[:] = blend(mask_of(program.uncounted, size), b"", bytes(live))
                if program.surrounds:
                    program.surrounds(live, pitch)
                squares = int.from_bytes(live) << 8 * (pitch + 1)  # so all shifts are to the right
                shifted = (squares >> 8 * ((1 - y) * pitch + 1 - x) for y, x in offsets)
                total += sum(shifted) & 255 * int.from_bytes(mask)
        counts = total.to_bytes(len(board)).translate(_CLAMPED)
        if program.in_place:
            counts = self._counted_in_place(board, counts, pitch)
        situations = (COUNTS * int.from_bytes(board) + int.from_bytes(counts)).to_bytes(len(board))
        following = situations.translate(self._successors)
        if program.frozen:
            following = blend(mask_of(program.frozen, size), board, following)
        return following, situations

    def corrected(self, before: bytes, board: bytes, found: bytes) -> bytes:
        """A board made to show the symbols that were found. A cell that died keeps its age."""
        read = found.translate(self._recognizing)
        read = blend(_differing(read, _BORDER * len(read)), read, board)  # if it is a symbol at all
        dead = before.translate(self._successors[::COUNTS].ljust(256))  # as with no neighbors
        meant = blend(_differing(dead.translate(self.printing), found), read, dead)
        return blend(_differing(board.translate(self.printing), found), meant, board)

    def _numbering(self, models: Iterable[CellModel]) -> bytes:
        return bytes(map(self._numbers.__getitem__, models)).ljust(256, _BORDER)

    def _counted_in_place(self, board: bytes, counts: bytes, pitch: int) -> bytes:
        """When a cell is born or dies, the neighbors that come after it see that at once."""
        onlookers = [
            (-down * pitch - right, counters)
            for counters, counted, offsets in self._loops
            for down, right in offsets
            if 1 in counted and (down, right) < (0, 0)
        ]
        seen = bytearray(counts)
        for at, model in enumerate(board):
            successor = self._successors[COUNTS * model + seen[at]]
            if change := self._alive[successor] - self._alive[model]:
                for distance, counters in onlookers:
                    if counters[board[at + distance]]:
                        seen[at + distance] = _CLAMPED[max(0, seen[at + distance] + change)]
        return bytes(seen)


def _marking(marks: Iterable[bool]) -> bytes:
    """The table that makes a mask of a board, given the mark of each model. The border's is 0."""
    return bytes(marks).ljust(256, b"\0")


@lru_cache(maxsize=64)
def _first_models(symbols: str) -> bytes:
    """The table from a symbol to the first model that has it, or else to the border."""
    return bytes(symbols.index(c) if c in symbols else MOST_MODELS for c in map(chr, range(256)))


def _as_kind(kind: Kind, evidence: Evidence) -> Rows:
    """The first rows in another kind's symbols. A grid case keeps those that both kinds have."""
    own, other = alphabet_of(evidence.case.kind), alphabet_of(kind).symbols
    cells = zip(own.symbols, own.alive, strict=True)
    kept = other if evidence.case.is_grid else ""
    table = {ord(symbol): other[alive] for symbol, alive in cells if symbol not in kept}
    return tuple(row.translate(table) for row in evidence.start)


def _with_plus(row: str, due: str) -> str:
    """`due` if the row differs from it only by spelling out ages for '+', and else the row."""
    if "+" not in due or len(due) > _WIDEST:
        return row
    ends = {0}  # how far along the row the symbols so far may reach
    for symbol in due:
        if symbol == "+":
            spans = [(at, at + digits) for at in ends for digits in range(1, 5)]
            ends = {end for at, end in spans if _OLD_AGE.fullmatch(row, at, end)}
        else:
            ends = {at + 1 for at in ends if row.startswith(symbol, at)}
    return due if len(row) in ends else row


def _padded(rows: Sequence[str]) -> bytes:
    """The board of these rows, which are equally long, with spaces for its border."""
    end = " " * (len(rows[0]) + 3)
    return (end + "  ".join(rows) + end).encode("ascii", "replace")


def _differing(one: bytes, other: bytes) -> bytes:
    """The mask of the squares on which two boards differ."""
    return (int.from_bytes(one) ^ int.from_bytes(other)).to_bytes(len(one)).translate(_NONZERO)


def blend(mask: bytes, inside: bytes, outside: bytes) -> bytes:
    """The bytes of `inside` where the mask has 1, and those of `outside` where it has 0."""
    chosen = 255 * int.from_bytes(mask)
    return (int.from_bytes(inside) & chosen | int.from_bytes(outside) & ~chosen).to_bytes(len(mask))


@lru_cache(maxsize=128)
def mask_of(place: Place, size: Size) -> bytes:
    """The mask of a place on a board of this size."""
    rows, columns = size
    mask = bytearray(columns + 2)
    for y in range(rows):
        mask += bytes([0, *(place(y, x, rows - 1 - y, columns - 1 - x) for x in range(columns)), 0])
    return bytes(mask) + bytes(columns + 2)
