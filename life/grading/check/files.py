"""Finding inputs and outputs in files and folders, and pairing them."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from life.cells.conway import ConwayCell
from life.cells.handle import Kind
from life.course.case import Case
from life.course.reading import has_coordinates, kind_in_name, read_cases
from life.grading.diagnosis.matching import banner_kind
from life.grading.diagnosis.printout import read_printout
from life.kinds.names import KINDS, kind_named
from life.plumbing.text import decode, read_bytes

_NAME = re.compile(r"(?is)(.*)\.(in|out)((?:\.txt)?)")
_COURSE_NAME = re.compile("Life(Conway|Fredkin|Cell)")
_OUTPUT = rb"(?im)^\W*gen[a-z]*\W*[0-9]+\W+pop|\*\*\* *Life *<"


class Files(NamedTuple):
    """An input, an output, or both."""

    input: str | None
    output: str | None
    in_folder: bool = False

    def name(self) -> str:
        """For reports."""
        return self.output or self.input or ""


class OtherKindError(Exception):
    """A file is of another kind than the one that was asked for."""


def find(paths: Sequence[str]) -> list[Files]:
    """Each pair once, in order. Folders are searched to any depth, hidden ones aside."""
    found: dict[str, Files] = {}
    for path in paths:
        each = _in_folder(path) if os.path.isdir(path) else iter([_named(path)])
        for files in each:
            found.setdefault(os.path.abspath(files.name()), files)
    return list(found.values())


def cases_in(
    path: str, data: bytes, kind: Kind | None, select: bool, output: bytes = b""
) -> list[Case]:
    """An input's cases. If `select`, one that is known to be of another kind is an error.

    A coordinate file whose kind is told by neither `kind` nor its name takes its output's.
    """
    if kind and select and (named := _COURSE_NAME.search(os.path.basename(path))):
        insist_on(kind, [kind_named(named[1])])
    if has_coordinates(decode(data)):
        if select or not kind:
            own = kind_in_name(path) or next(iter(kinds_in(output[:500])), kind)
        else:
            own = kind
        cases = read_cases(data, path, own or ConwayCell)
    else:
        # Only `kind` can make a user's own class known to the reader.
        own_class = (
            kind and data.split(maxsplit=1)[:1] == [kind.__name__.encode()] and kind not in KINDS
        )
        cases = read_cases(data, path, kind if own_class or not select else None)
    if select:
        insist_on(kind, [case.kind for case in cases])
    return cases


def lists_coordinates(path: str) -> bool:
    """Whether a file begins as coordinate cases do."""
    return os.path.isfile(path) and has_coordinates(decode(read_bytes(path, 1000)[0]))


def kinds_in(output: bytes) -> list[Kind]:
    """The kinds that an output's banners name."""
    return [kind for section in read_printout(output).sections if (kind := banner_kind(section))]


def insist_on(kind: Kind | None, found: Sequence[Kind]) -> None:
    """Raise `OtherKindError` if a kind was asked for and another was found."""
    if kind and (others := [other for other in found if other is not kind]):
        raise OtherKindError(f"it has cases for {others[0].__name__}")


def has_frames(output: bytes) -> bool:
    """Whether this looks like a solver's output, and not a program or a unit test's log."""
    start = output[:100_000]
    if b"\0\0" in start[:100] or b"[==========]" in start:
        return False
    return bool(re.search(_OUTPUT, start.replace(b"\0", b"")))


def has_course_name(path: str) -> bool:
    """Whether a file's name promises cases or their output, whatever it holds."""
    name = os.path.basename(path)
    return "Test" not in name and ("RunLife" in name or bool(_COURSE_NAME.search(name)))


def _in_folder(folder: str) -> Iterator[Files]:
    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = os.path.join(parent, name)
            if _NAME.fullmatch(name) and not name.startswith(".") and os.path.isfile(path):
                yield _named(path)._replace(in_folder=True)


def _named(path: str) -> Files:
    os.stat(path)
    if not (match := _NAME.fullmatch(path)):
        is_output = os.path.isfile(path) and has_frames(read_bytes(path, 100_000)[0])
        return Files(None, path) if is_output else Files(path, None)
    stem, role, suffix = match.groups()
    other = "out" if role.lower() == "in" else "in"
    partner = f"{stem}.{other.upper() if role.isupper() else other}{suffix}"
    found = partner if os.path.isfile(partner) else None
    return Files(path, found) if other == "out" else Files(found, path)
