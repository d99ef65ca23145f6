"""How much of an output is worth reading."""

from collections.abc import Sequence

from life.course.case import Case
from life.kinds.alphabet import alphabet_of

MAX_OUTPUT = 256_000_000  # bytes


def answer_size(cases: Sequence[Case]) -> int:
    """Slightly more than the bytes of the right output."""
    return sum((1 + case.frames()) * (case.rows * (case.columns + 1) + 80) for case in cases)


def start_worth_reading(cases: Sequence[Case], output: bytes) -> bytes:
    """The first whole lines of an output that is far too long."""
    most = 1000 + 2 * sum((1 + case.frames()) * (case.rows + 2) for case in cases)
    *lines, rest = output.split(b"\n", min(most, len(output)))
    return b"\n".join([*lines, b""]) if lines else rest


def far_too_long(cases: Sequence[Case]) -> int:
    """The length past which an output is wrong, whatever the rest of it holds."""
    # A user's own cell may print a symbol of up to four bytes.
    width = 2 if all(alphabet_of(case.kind).symbols.isascii() for case in cases) else 8
    return width * answer_size(cases) + (1 << 20)
