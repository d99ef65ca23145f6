"""The finite table of a kind's states, found by asking the cells themselves."""

from collections.abc import Mapping
from functools import lru_cache

from life.cells import NEIGHBORHOODS, AnyCell, Neighbors

MAX_STATES = 128  # of the dead, and of the live, so that a code fits in a byte


class Automaton:
    """States numbered so that bit 0 of a code is "alive", and each one's successors."""

    def __init__(self, codes: Mapping[AnyCell, int], table: Mapping[int, list[int]]) -> None:
        self.codes = codes
        self.table = table  # a code's successors, in the order of NEIGHBORHOODS
        self.planes = max(table).bit_length() or 1
        self.legend = {chr(code): cell for cell, code in codes.items()}
        symbols = "".join(str(self.legend.get(chr(code), "?")) for code in range(256))
        self.ascii = symbols.encode() if symbols.isascii() else None

    def encode(self, squares: str, legend: Mapping[str, AnyCell]) -> bytes:
        """A code for each square."""
        table = {ord(key): self.codes.get(cell, 0) for key, cell in legend.items()}
        if any(key != code for key, code in table.items()):
            squares = squares.translate(table)
        return squares.encode("latin-1")


@lru_cache(maxsize=256)
def tabulate(seeds: tuple[AnyCell, ...]) -> Automaton | None:
    """The automaton of all that these cells can become, or None if that is too much."""
    codes: dict[AnyCell, int] = {}
    found: list[AnyCell] = []
    counts = [0, 0]

    def code_of(cell: AnyCell) -> int:
        code = codes.get(cell)
        if code is None:
            alive = int(checked(cell).tally(0))
            code = codes[cell] = 2 * counts[alive] + alive
            counts[alive] += 1
            found.append(cell)
        return code

    for seed in seeds:
        code_of(seed)
    table = {}
    for cell in found:  # grows as successors turn up
        if max(counts) > MAX_STATES:
            return None
        table[codes[cell]] = [code_of(successor(cell, around)) for around in NEIGHBORHOODS]
    return Automaton(codes, table)


def successor(cell: AnyCell, neighbors: Neighbors) -> AnyCell:
    """Evolve a cell that may come from a user's class."""
    result = cell.evolve(neighbors)
    if not hasattr(result, "evolve"):
        raise TypeError(f"{type(cell).__name__}.evolve must return a cell, not {result!r}")
    return result


def checked(cell: AnyCell) -> AnyCell:
    """The cell, if it prints and counts as every engine assumes."""
    if len(symbol := str(cell)) != 1 or not symbol.isprintable():
        raise ValueError(f"{cell!r} must print as one character, not {symbol!r}")
    if cell.tally(0) not in (0, 1):
        raise ValueError(f"{cell!r} must add 0 or 1 to a tally")
    return cell
