"""Small pieces of the wording of reports."""

from collections.abc import Sequence

from life.space import Box


def first_difference(one: str, other: str) -> int:
    """The index at which two texts first differ, or at which the shorter one ends."""
    for index, (letter, other_letter) in enumerate(zip(one, other, strict=False)):
        if letter != other_letter:
            return index
    return min(len(one), len(other))


def contrasted(expected: str, found: str) -> list[str]:
    """Two texts around their first difference, with line ends and tabs spelled out."""
    at = first_difference(expected, found)
    start = max(0, at - 40)
    stop, cut = start + 50, "..." if start else ""
    right, wrong = (
        cut + ascii(text[start:stop]) + ("..." if text[stop:] else "") for text in (expected, found)
    )
    caret = " " * (len(cut) + len(ascii(found[start:at])) - 1) + "^"
    return [f"  expected {right}", f"  found    {wrong}", f"           {caret}"]


def cropping(part: Box, board: Box) -> str:
    """A sentence for a picture that shows only a part of a board, and else nothing."""
    if part == board:
        return ""
    rows, columns = f"{part.top} to {part.bottom - 1}", f"{part.left} to {part.right - 1}"
    return f"Cropped from {board} to rows {rows} and columns {columns}."


def listed(items: Sequence[object], most: int) -> str:
    """The first few items as text, such as "1, 2, 3 and 9 more"."""
    text = ", ".join(map(str, items[:most]))
    return f"{text} and {len(items) - most:,} more" if items[most:] else text


def sentence(text: str) -> str:
    """The text with a capital letter and a full stop."""
    return f"{text[0].upper()}{text[1:].removesuffix('.')}."
