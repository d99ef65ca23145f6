"""CSV files that pass through a spreadsheet program, which may change how they are saved."""

import csv
import os
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from life.plumbing import as_utf8, read_bytes, visible
from life.plumbing.files import write_file

# Text that a spreadsheet would take for a formula, a number, a date or a boolean.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_NOT_TEXT = re.compile(rf"(?i)[\W\d]|(?:true|false)$|{_MONTH}[-/., ]*+\d[-/., \d]*+$")


def content_of(path: str) -> bytes:
    """A file's bytes, or none if there is no such file."""
    return read_bytes(path)[0] if os.path.isfile(path) else b""


def read_csv(path: str) -> list[list[str]]:
    """The rows that aren't empty."""
    try:
        text = as_utf8(content_of(path)).decode("utf-8-sig")
        # A spreadsheet may have saved it with another separator.
        separator = max(",;\t", key=text.partition("\n")[0].count)
        rows = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        return [row for row in rows if "".join(row).strip()]
    except (csv.Error, UnicodeError):
        raise ValueError(f"{path} is no CSV file in UTF-8, so it is left alone") from None


def write_csv(path: str, rows: Iterable[Sequence[str]]) -> None:
    """Write CSV with a byte order mark, without which Excel misreads names that aren't ASCII."""
    text = StringIO()
    csv.writer(text).writerows(rows)
    write_file(path, text.getvalue().encode("utf-8-sig"))


def as_text(text: str) -> str:
    """The content of a cell that a spreadsheet shows as this text, and never runs or converts."""
    return f"'{visible(text)}" if _NOT_TEXT.match(text) else visible(text)
