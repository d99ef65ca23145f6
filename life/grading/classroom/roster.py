"""Finding students' Canvas IDs in an export of Canvas's gradebook."""

import os
from collections.abc import Iterable

from .spreadsheets import read_csv
from .submissions import Submission


def with_ids(students: Iterable[Submission], roster: str) -> list[Submission]:
    """A student whose name is a login in an export of Canvas's gradebook gets the ID beside it."""
    os.stat(roster)
    heading, *rows = read_csv(roster) or [[]]
    columns = [name.strip().upper() for name in heading]
    if not {"ID", "SIS LOGIN ID"} <= set(columns):
        raise ValueError(f"{roster} must have the columns ID and SIS Login ID in its first row")
    records = (dict(zip(columns, row, strict=False)) for row in rows)
    ids = {each.get("SIS LOGIN ID", "").casefold(): each.get("ID", "") for each in records}
    return [each._replace(id=each.id or ids.get(each.name.casefold(), "")) for each in students]
