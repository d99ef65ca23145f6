"""Saving the board that is on screen, under a name that is still free."""

from contextlib import suppress
from itertools import count

from life.engine.board import Board
from life.export.saving import encode, pattern_of
from life.plumbing.files import create

LARGEST_RLE = 100_000  # live cells on the open plane


def save(board: Board, generation: int) -> str:
    """Write a file in the current folder, and say how it went."""
    try:
        extension, content, losses = _encoded(board, generation)
    except ValueError as error:
        return f"cannot save: {error}"
    attempts = count(2)
    name = f"life-{generation}.{extension}"
    while True:
        try:
            create({name: [content]})
        except FileExistsError:
            name = f"life-{generation}-{next(attempts)}.{extension}"
        except OSError as error:
            return f"cannot save {name}: {error.strerror}"
        else:
            return "; ".join([f"saved {name}", *losses])


def _encoded(board: Board, generation: int) -> tuple[str, bytes, list[str]]:
    """As RLE, as macrocell if that would be huge, or as grid text if only that holds the ages."""
    pattern = pattern_of(board, generation)
    if board.edges == "open" and board.population() > LARGEST_RLE:
        return "mc", *encode(pattern, "mc")
    content, losses = encode(pattern, "rle")
    if losses:
        with suppress(ValueError):  # too far spread out to be spelled square by square
            return "txt", *encode(pattern, "grid")
    return "rle", content, losses
