"""Finding inputs and outputs, pairing them, and telling what they hold and for which kind."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from life.cells import KINDS, ConwayCell, Kind
from life.course import Case
from life.course.reading import MAX_BYTES, has_coordinates, kind_in_name, read_case_file, read_cases
from life.kinds import kind_named
from life.plumbing import as_utf8, decode, read_bytes

from .diagnosis.matching import banner_kind
from .diagnosis.printout import read_printout
from .limits import MAX_OUTPUT

_NAME = re.compile(r"(?is)^(.*)\.(in|out)((?:\.txt)?)\Z")

OLDER_FORMAT = "an input in the course's older format, which has no generations"
_COURSE_NAME = re.compile("Life(Conway|Fredkin|Cell)", re.IGNORECASE)
# Rows and columns, on one line or two, and then a row of cells where a number would be today.
_OLDER = re.compile(r"\s*+[0-9]++[\s,]++([0-9]{1,9}+)[^\S\n]*+\n\s*+([-.*+0-9][-.*+0-9 ]*+)$", re.M)


class SkipError(Exception):
    """Says why a file is skipped."""


class Files(NamedTuple):
    """An input, an output, or both. With neither, `link` is a link that leads nowhere."""

    input: str | None
    output: str | None
    in_folder: bool = False
    piped: bytes | None = None  # the content of the one file, if it can be read only once
    link: str = ""

    def name(self) -> str:
        """The path by which reports name these files."""
        return self.output or self.input or self.link


def paths_of(found: Sequence[Files]) -> list[str | None]:
    """Every input and output."""
    return [path for files in found for path in (files.input, files.output)]


def find(paths: Sequence[str]) -> list[Files]:
    """The pairs of files at these paths, each once. Folders are searched, except hidden ones."""
    found: dict[str, Files] = {}
    searched: set[str] = set()
    for path in paths:
        for files in _in_folder(path, searched) if os.path.isdir(path) else [_named(path)]:
            found.setdefault(os.path.abspath(files.name()), files)
    return list(found.values())


def dangles(path: str) -> bool:
    """Whether it is a link to nothing."""
    return os.path.islink(path) and not os.path.exists(path)


def _in_folder(folder: str, searched: set[str]) -> Iterator[Files]:
    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        if (real := os.path.realpath(parent)) in searched:  # links may lead in a circle
            folders.clear()
            continue
        searched.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(name for name in names if not name.startswith(".")):
            path = os.path.join(parent, name)
            if _NAME.fullmatch(name) and _is_meant_as_file(path):
                yield _paired(path)._replace(in_folder=True)
            elif not os.path.exists(path):
                yield Files(None, None, in_folder=True, link=path)


def _named(path: str) -> Files:
    os.stat(path)
    if _NAME.fullmatch(path):
        return _paired(path)
    if os.path.isfile(path):
        start, piped = read_bytes(path, 100_000)[0], None
    else:
        start = piped = read_bytes(path, MAX_OUTPUT + 1)[0]
    is_output = has_frames(as_utf8(start))
    return Files(None, path, piped=piped) if is_output else Files(path, None, piped=piped)


def _paired(path: str) -> Files:
    partner = _partner(path)
    if _NAME.findall(path)[0][1].lower() == "out":
        return Files(partner, path)
    # With both `x.in` and `x.in.txt`, the output `x.out` belongs to only one of them.
    return Files(path, partner if partner and _partner(partner) == path else None)


def _partner(path: str) -> str | None:
    """An input's output or an output's input, in any letter case, and with or without `.txt`."""
    stem, role, suffix = _NAME.findall(path)[0]
    other = "out" if role.lower() == "in" else "in"
    spellings = [other, other.upper(), other.title()]
    if role.isupper():
        spellings.insert(0, other.upper())
    names = (f"{stem}.{word}{end}" for end in (suffix, "", ".txt", ".TXT") for word in spellings)
    return next(filter(_is_meant_as_file, names), None)


def _is_meant_as_file(path: str) -> bool:
    """Whether it is a file or a dangling link. The link is then reported as unreadable."""
    return os.path.isfile(path) or dangles(path)


def read_input(path: str, piped: bytes | None) -> bytes:
    """An input's content, unless that is past the limit."""
    if piped is not None and len(piped) > MAX_BYTES:
        raise ValueError(f"{path}: the input is past the limit of {MAX_BYTES:,} bytes")
    return read_case_file(path)[0] if piped is None else as_utf8(piped)


def cases_in(
    path: str, data: bytes, kind: Kind | None, select: bool, output: bytes = b""
) -> list[Case]:
    """An input's cases. If `select`, one that is known to be of another kind is skipped.

    A coordinate file whose kind is told by neither `kind` nor its name takes its output's.
    """
    if kind and select and (named := _COURSE_NAME.search(os.path.basename(path))):
        insist_on(kind, [kind_named(named[1])])
    if not has_coordinates(decode(data[:100_000])):
        # Only `kind` can make a user's own class known to the reader.
        first_word = data.split(maxsplit=1)[:1]
        is_own = kind and kind not in KINDS and first_word == [kind.__name__.encode()]
        reading = kind if is_own or not select else None
    elif select or not kind:
        reading = kind_in_name(path) or next(iter(kinds_in(output[:500])), kind) or ConwayCell
    else:
        reading = kind
    cases = read_cases(data, path, reading)
    if select:
        insist_on(kind, [case.kind for case in cases])
    return cases


def is_older_format(data: bytes) -> bool:
    """Whether an input that can't be read is a size and a grid, as the course once had them."""
    if not (match := _OLDER.match(decode(data[:100_000]))):
        return False
    row = match[2].replace(" ", "")
    return len(row) == int(match[1]) and not (row.isdigit() and " " in match[2].strip())


def kinds_in(output: bytes) -> list[Kind]:
    """The kinds that an output's banners name."""
    return [kind for section in read_printout(output).sections if (kind := banner_kind(section))]


def insist_on(kind: Kind | None, found: Sequence[Kind]) -> None:
    """Raise `SkipError` if a kind was asked for and another was found."""
    if kind and (others := [other for other in found if other is not kind]):
        raise SkipError(f"it has cases for {others[0].__name__}")


def has_frames(output: bytes) -> bool:
    """Whether this looks like a solver's output, and not a program or a unit test's log."""
    # Compiled programs have zeros in their header, and Google Test's log has this line.
    if b"\0\0" in output[:12] or b"[==========]" in output[:100_000]:
        return False
    return _has_frames(output[:2000]) or _has_frames(output[:100_000])


def has_course_name(path: str) -> bool:
    """Whether a file's name promises cases or their output, whatever it holds."""
    name = os.path.basename(path)
    return "Test" not in name and ("RunLife" in name or bool(_COURSE_NAME.search(name)))


def _has_frames(start: bytes) -> bool:
    for section in read_printout(start).sections:
        if section.banner and "***life<" in section.banner.text.lower():
            return True
        for frame in section.frames:
            counts = frame.population is not None
            if counts and (frame.rows or "pop" in frame.heading.text.lower()):
                return True
    return False
