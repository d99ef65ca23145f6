"""Grid cases: a kind, four numbers, and the rows as they print."""

import re

from life.cells import Kind
from life.kinds import alphabet_of, kind_named
from life.plumbing import quoted

from .case import Case
from .scanner import Scanner, read_run, read_size


def read(scanner: Scanner, chosen: Kind | None) -> list[Case]:
    """Cases to the end of the text, all of the `chosen` kind if there is one."""
    cases: list[Case] = []
    while name := scanner.word():
        scanner.case = len(cases) + 1
        try:
            kind = chosen if chosen and name == chosen.__name__ else kind_named(name)
        except ValueError as error:
            if cases and len(name) == cases[-1].columns:
                scanner.hint = f"; case {len(cases)} may have more than its {cases[-1].rows} rows"
            raise scanner.error(f"expected a kind of cell, but {error}") from None
        if chosen and kind is not chosen:
            raise scanner.error(f"the case is for {kind.__name__}, but --cell is {chosen.__name__}")
        rows, columns = read_size(scanner)
        generations, frequency = read_run(scanner)
        grid = _grid(scanner, kind, rows, columns)
        cases.append(Case(kind, rows, columns, generations, frequency, grid))
    return cases


def _grid(scanner: Scanner, kind: Kind, rows: int, columns: int) -> str:
    symbols = alphabet_of(kind).symbols
    strangers = re.compile(f"[^{re.escape(symbols)}]")
    lines = []
    for row in range(1, rows + 1):
        line = scanner.line()
        stray = strangers.search(line)
        if stray or len(line) != columns:
            found = f"{len(line)} in {quoted(line)}" if line and not stray else quoted(line)
            if stray:
                found += f", and {stray[0]!r} is not one of {kind.__name__}'s symbols {symbols}"
            raise scanner.error(
                f"expected row {row} of {rows}, {columns} cells wide, but found {found}"
            )
        lines.append(line)
    return "\n".join(lines)
