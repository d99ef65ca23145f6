"""Cropping a sheet to what is drawn on it, and placing it on a larger one."""

from life.sheet import Sheet, check_size

MAX_SIDE = 1_000_000  # what is done here takes time and memory for each row


def check_extent(rows: int, columns: int) -> None:
    """Refuse a pattern that is too large or too long."""
    check_size(rows, columns)
    if max(rows, columns) > MAX_SIDE:
        raise ValueError(f"a pattern of {rows}x{columns} is past the limit of {MAX_SIDE:,} a side")


def cropped(sheet: Sheet, blank: str) -> tuple[int, int, Sheet]:
    """The top, left and content of the smallest box that holds all but `blank` squares."""
    rows, columns, squares = sheet
    empty = blank * columns
    top, bottom = 0, rows
    while top < bottom and squares.startswith(empty, top * columns):
        top += 1
    while top < bottom and squares.startswith(empty, (bottom - 1) * columns):
        bottom -= 1
    if top == bottom:
        return 0, 0, Sheet(0, 0, "")
    # Comparing a row with the narrowest margins so far is much quicker than stripping it.
    before = after = empty
    starts = range(top * columns, bottom * columns, columns)
    for start in starts:
        end = start + columns
        if not squares.startswith(before, start):
            before = blank * (columns - len(squares[start:end].lstrip(blank)))
        if not squares.endswith(after, start, end):
            after = blank * (columns - len(squares[start:end].rstrip(blank)))
    left, right = len(before), columns - len(after)
    content = "".join([squares[start + left : start + right] for start in starts])
    return top, left, Sheet(bottom - top, right - left, content)


def placed(sheet: Sheet, top: int, left: int, rows: int, columns: int, blank: str) -> Sheet:
    """A blank sheet of `rows` by `columns` with `sheet`, which must fit, at `top` and `left`."""
    gap = blank * (columns - sheet.columns)
    content = gap.join(sheet.lines()) if gap else sheet.squares
    lead = blank * (top * columns + left) if content else ""
    return Sheet(rows, columns, (lead + content).ljust(rows * columns, blank))


def centered(sheet: Sheet, rows: int, columns: int, blank: str) -> Sheet:
    """The drawing in the middle of a board, where Golly puts it. It is never clipped."""
    if (sheet.rows, sheet.columns) == (rows, columns):
        return sheet
    if sheet.rows > rows or sheet.columns > columns:
        sheet = cropped(sheet, blank)[2]
    if sheet.rows > rows or sheet.columns > columns:
        raise ValueError(
            f"the pattern needs {sheet.rows} rows and {sheet.columns} columns, "
            f"but the board's height is {rows} and its width {columns}"
        )
    top, left = rows // 2 - sheet.rows // 2, columns // 2 - sheet.columns // 2
    return placed(sheet, top, left, rows, columns, blank)
