"""Where two texts begin to differ."""

from collections.abc import Sequence


def agreement(one: Sequence[object], other: Sequence[object]) -> int:
    """The length of the start that two sequences share."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def contrasted(expected: str, found: str) -> list[str]:
    """Two texts around their first difference, with line ends and tabs spelled out."""
    at = agreement(expected, found)
    start = max(0, at - 40)
    stop, cut = start + 50, "..." if start else ""
    right, wrong = (
        cut + ascii(text[start:stop]) + ("..." if text[stop:] else "") for text in (expected, found)
    )
    caret = " " * (len(cut) + len(ascii(found[start:at])) - 1) + "^"
    return [f"  expected {right}", f"  found    {wrong}", f"           {caret}"]
