"""Cases as text, laid out as the course's validator and published files have them."""

from collections.abc import Sequence

from life.course.case import Case


def write_cases(cases: Sequence[Case]) -> str:
    """Cases that are all of one format."""
    if cases and cases[0].grid:
        return "\n".join(map(_grid_case, cases))
    return f"{len(cases)}\n" + "".join(map(_coordinate_case, cases))


def _grid_case(case: Case) -> str:
    values = (
        case.kind.__name__,
        case.rows,
        case.columns,
        case.generations,
        case.frequency,
        case.grid,
    )
    return "".join(f"{value}\n" for value in values)


def _coordinate_case(case: Case) -> str:
    pairs = "".join(f"{row} {column}\n" for row, column in case.live())
    size, run = f"{case.rows} {case.columns}", f"{case.generations} {case.frequency}"
    return f"\n{size}\n{len(case.pairs) // 2}\n{pairs}{run}\n"
