"""Where two texts begin to differ."""

from os.path import commonprefix


def contrasted(expected: str, found: str) -> list[str]:
    """Two texts around their first difference, with line ends and tabs spelled out."""
    at = len(commonprefix([expected, found]))  # noqa: RUF071 (these are no paths)
    start = max(0, at - 40)
    stop, cut = start + 50, "..." if start else ""
    right, wrong = (
        cut + ascii(text[start:stop]) + ("..." if text[stop:] else "") for text in (expected, found)
    )
    caret = " " * (len(cut) + len(ascii(found[start:at])) - 1) + "^"
    return [f"  expected {right}", f"  found    {wrong}", f"           {caret}"]
