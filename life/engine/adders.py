"""The part of every circuit that counts the neighbors, for all squares at once.

A *signal* is one bit for each square, and a *gate* makes a new signal from earlier ones. Signal 0
is "alive". The adders turn it into the eight *count bits* that a rule may look at. For a
rule that sees directions, the eight neighbors themselves are signals too.

One count bit is a shortcut. The total is a sum of three rows, and its fours bit is made early from
their twos, then corrected by a late carry. With rows of 2, 2 and 0 the early bit is 1; with 2, 1
and 1 it is 0, and the carry sets it. Whenever the total's twos bit is 1, as for 2, 3, 6 and 7,
there was no such carry. So Conway's rule can tell 3 from 7 by the early bit, and save two gates.
"""

from collections.abc import Callable, Iterator

from life.cells.neighbors import AROUND, ARRANGEMENTS, EXAMPLES, arranged

# A *sight* is a number that holds all that the adders tell about one square. These are its bits.
ONES, TWOS, FOURS, EIGHTS, EARLY_FOURS, SIDE_ONES, SIDE_TWOS, SIDE_FOURS = range(8)
COSTLIEST_FIRST = SIDE_FOURS, SIDE_TWOS, SIDE_ONES, EIGHTS, FOURS, EARLY_FOURS, TWOS, ONES
DIRECTIONS = range(8, 16)  # the rest of a sight is the arrangement itself
# Sets of inputs to try for a rule that sees directions. Count bits may give a smaller circuit.
WITH_DIRECTIONS = [
    [*DIRECTIONS],
    [FOURS, TWOS, ONES, *DIRECTIONS],
    [TWOS, FOURS, ONES, SIDE_ONES, SIDE_TWOS, *DIRECTIONS],
]


def sights(with_directions: bool) -> Iterator[tuple[int, int]]:
    """Each index in a row of the automaton's table, with each sight that it may give."""
    for index, arrangement in enumerate(ARRANGEMENTS if with_directions else EXAMPLES):
        neighbors = arranged(arrangement)
        total = neighbors.total
        sure = total | neighbors.orthogonal << SIDE_ONES | arrangement << DIRECTIONS.start
        for early_fours in [total >> FOURS] if total >> TWOS & 1 else [0, 1]:
            yield index, sure | early_fours << EARLY_FOURS


def sight_bits(gate: Callable[..., int]) -> list[int]:
    """The signal for each bit of a sight. `gate(operation, *inputs)` gives a gate's signal."""

    def add_two(a: int, b: int) -> tuple[int, int]:
        return gate("xor", a, b), gate("and", a, b)

    def add_three(a: int, b: int, c: int) -> tuple[int, int]:
        odd, both = add_two(a, b)
        low, carry = add_two(odd, c)
        return low, gate("or", both, carry)

    def with_the_rows_around(theirs: int, own: int) -> tuple[int, int]:
        return add_three(gate("above", theirs), gate("below", theirs), own)

    west, east = gate("west", 0), gate("east", 0)
    pair_ones, pair_twos = add_two(west, east)  # in a square's own row
    row_ones, row_twos = add_three(west, east, 0)  # as the rows above and below see it

    ones, carry = with_the_rows_around(row_ones, pair_ones)
    early_twos, early_fours = with_the_rows_around(row_twos, pair_twos)
    twos, late_carry = add_two(early_twos, carry)
    fours, eights = add_two(early_fours, late_carry)

    side_ones, side_carry = with_the_rows_around(0, pair_ones)
    side_twos, side_fours = add_two(side_carry, pair_twos)
    bits = [ones, twos, fours, eights, early_fours, side_ones, side_twos, side_fours]

    for down, right in AROUND:
        beside = {-1: west, 0: 0, 1: east}[right]
        bits.append(gate("above" if down < 0 else "below", beside) if down else beside)
    return bits
