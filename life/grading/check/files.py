"""Finding inputs and outputs in files and folders, and pairing them."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from life.grading.check.contents import has_frames
from life.grading.inputs.limits import MAX_OUTPUT
from life.plumbing.text import read_bytes

_NAME = re.compile(r"(?is)^(.*)\.(in|out)((?:\.txt)?)\Z")


class Files(NamedTuple):
    """An input, an output, or both. With neither, `link` is a link that leads nowhere."""

    input: str | None
    output: str | None
    in_folder: bool = False
    piped: bytes | None = None  # the content of the one file, if it can be read only once
    link: str = ""

    def name(self) -> str:
        """For reports."""
        return self.output or self.input or self.link


def find(paths: Sequence[str]) -> list[Files]:
    """Each pair once, in order. Folders are searched to any depth, hidden ones aside."""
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
    return Files(None, path, piped=piped) if has_frames(start) else Files(path, None, piped=piped)


def _paired(path: str) -> Files:
    stem, role, suffix = _NAME.findall(path)[0]
    other = "out" if role.lower() == "in" else "in"
    partner = f"{stem}.{other.upper() if role.isupper() else other}{suffix}"
    found = partner if _is_meant_as_file(partner) else None
    return Files(path, found) if other == "out" else Files(found, path)


def _is_meant_as_file(path: str) -> bool:
    """A link to nothing is, so that it is reported as unreadable."""
    return os.path.isfile(path) or dangles(path)
