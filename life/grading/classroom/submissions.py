"""Who handed in what: in a download from Canvas, or in folders and archives."""

import os
import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .projects import entries_of, is_ignored, projects_in

ARCHIVE = re.compile(r"(?i)\.(?:zip|tgz|tar(?:\.[gx]z|\.bz2)?)\Z")
# Canvas names a file lastfirst[_LATE]_USERID_FILEID_name.ext. A link or a text has no FILEID.
_CANVAS = re.compile(
    r"(?!\D*_\d+_\d\d?_\d+[._])"  # not a date, as in ann_2026_10_31.zip
    r"(?:(?P<anonymous>(?:LATE_)?anon_[^_]+)(?:_LATE)?|(?P<name>.*?)(?:_LATE)?_(?P<id>\d+))"
    r"_(?:(?P<number>\d+)_|(?=(?:link|text)\.html))(?P<file>.+)"
)
_AGAIN = re.compile(r"-\d+(?=(?:\.[\w+]+)?\Z)")  # as in Life-1.hpp, which was handed in again
_PROJECT = re.compile(r"(?i)(?:cs371p.)?life(?:-main|-master)?")  # a name that is no student's

Source = Path | zipfile.Path


class Submission(NamedTuple):
    """One student's work."""

    name: str
    files: dict[str, Source]  # the oldest first, by their names in the copy; "." is a folder
    origin: str = ""  # the path of its folder or archive
    id: str = ""  # Canvas's
    is_late: bool | None = None  # None if that is not known


def is_class(folder: Path) -> bool:
    """Whether a folder holds the work of several students, and is not one student's."""
    if not folder.is_dir() or folder in projects_in(folder):
        return False
    entries = entries_of(folder)
    projects = [path for path in entries if ARCHIVE.search(path.name) or projects_in(path)]
    has_download = any(_is_from_canvas(_members(path)) for path in projects)
    return len(set(map(_stem, projects))) > 1 or has_download or _is_from_canvas(entries)


def submissions_in(paths: Iterable[Path]) -> tuple[list[Submission], list[str]]:
    """The students in order, and the files that are no student's."""
    own: list[Path] = []
    from_canvas: list[Source] = []
    strays: list[str] = []
    for path in paths:
        path.stat()
        files: Sequence[Source] = entries_of(path) if path.is_dir() else _members(path)
        if _CANVAS.fullmatch(path.name) and path.is_file():
            from_canvas.append(path)
        elif _is_from_canvas(files):
            from_canvas += [file for file in files if _CANVAS.fullmatch(file.name)]
            strays += [str(file) for file in files if not _CANVAS.fullmatch(file.name)]
        elif (path.is_dir() or ARCHIVE.search(path.name)) and not is_ignored(path.name):
            own.append(path)
        else:
            strays.append(str(path))
    return _by_student(from_canvas) + named(own), strays


def named(paths: Iterable[Path]) -> list[Submission]:
    """A submission for each folder or archive, named by the part of its path that no other has."""
    paths = list(dict.fromkeys(Path(os.path.abspath(path)) for path in paths))
    stems = [_stem(path) for path in paths]
    names = []
    for path, stem in zip(paths, stems, strict=True):
        if stems.count(stem) > 1:  # as in ann/project and bob/project
            names.append(os.path.relpath(path, os.path.commonpath(paths)))
        else:
            names.append(f"{path.parent.name}/{stem}" if _PROJECT.fullmatch(stem) else stem)
    return [
        Submission(name, {"." if path.is_dir() else path.name: path}, str(path))
        for name, path in zip(names, paths, strict=True)
    ]


def _by_student(files: list[Source]) -> list[Submission]:
    """Group Canvas's files by student. Of two with one name, the later (higher number) is kept."""
    found = [(parts, file) for file in files if (parts := _CANVAS.fullmatch(file.name))]
    students: dict[str, Submission] = {}
    for parts, file in sorted(found, key=lambda each: int(each[0]["number"] or 0)):
        name = (parts["anonymous"] or parts["name"] or parts["id"]).removeprefix("LATE_")
        key, original = parts["id"] or name, _AGAIN.sub("", parts["file"])
        student = students.get(key, Submission(name, {}, id=parts["id"] or ""))
        if student.name != name:
            raise ValueError(f"{file} seems to have the Canvas ID of {student.name}: rename it")
        student.files.pop(original, None)
        student.files[original] = file
        students[key] = student._replace(is_late="LATE_" in file.name[: parts.start("file")])
    return sorted(students.values(), key=lambda student: (student.name, student.id))


def _is_from_canvas(files: Sequence[Source]) -> bool:
    return 2 * sum(bool(_CANVAS.fullmatch(file.name)) for file in files) > len(files)


def _members(path: Path) -> list[zipfile.Path]:
    """The files in a zip. A damaged one has none, and fails when it is copied."""
    if not path.is_file():
        return []
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        return []
    names = [member.filename for member in archive.infolist() if not member.is_dir()]
    return [zipfile.Path(archive, name) for name in names if not is_ignored(name)]


def _stem(path: Path) -> str:
    return path.name if path.is_dir() else ARCHIVE.sub("", path.name)
