"""Saving the board that is on screen, under a name that is still free."""

from itertools import count

from life.engine.board import Board
from life.export.saving import encode, pattern_of
from life.plumbing.files import create


def save(board: Board, generation: int) -> str:
    """Write a file in the current folder, and say how it went."""
    try:
        extension, content, losses = _encoded(board)
    except ValueError as error:
        return f"cannot save: {error}"
    attempts = count(2)
    name = f"life-{generation}.{extension}"
    while True:
        try:
            create({name: content})
        except FileExistsError:
            name = f"life-{generation}-{next(attempts)}.{extension}"
        except OSError as error:
            return f"cannot save {name}: {error.strerror}"
        else:
            return "; ".join([f"saved {name}", *losses])


def _encoded(board: Board) -> tuple[str, bytes, list[str]]:
    """As RLE, or as grid text if RLE would lose ages."""
    pattern = pattern_of(board)
    content, losses = encode(pattern, "rle")
    if losses:
        return "txt", *encode(pattern, "grid")
    return "rle", content, losses
