"""The lines that the solver prints around its grids."""


def banner(kind: str, rows: int, columns: int) -> bytes:
    """The line that opens a case."""
    return f"*** Life<{kind}> {rows}x{columns} ***\n".encode()


def heading(number: int, population: int) -> bytes:
    """The line that opens a frame."""
    return b"Generation = %d, Population = %d.\n" % (number, population)
