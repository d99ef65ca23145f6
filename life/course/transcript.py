"""The line that opens a case. `Generation` prints the frames that follow it."""


def banner(kind: str, rows: int, columns: int) -> bytes:
    """Such as `*** Life<Cell> 3x4 ***`."""
    return f"*** Life<{kind}> {rows}x{columns} ***\n".encode()
