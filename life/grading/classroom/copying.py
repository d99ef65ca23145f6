"""A private copy of a submission, with its archives unpacked. The original is only read."""

import errno
import os
import re
import stat
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ..phrases import listed
from .projects import entries_of, projects_in
from .submissions import ARCHIVE, Source, Submission

MOST_BYTES, MOST_FILES = 500_000_000, 50_000
# No build needs these. And a program must not find the expected outputs among its own files.
_LEFT_OUT = re.compile(r"(?i)(?:^|/)(?:\.git(?:/|\Z)|__MACOSX|\._)|\.out(?:\.txt)?\Z")


class SubmissionError(Exception):
    """Why a submission can't be graded."""


def copied(submission: Submission, target: Path, finds_project: bool) -> Path:
    """Copy it to a new folder, and give the folder in that where it is to be built.

    The newest work counts. An archive with a project sets aside the files that were handed in
    before it, and a file that was handed in after it goes into that project.
    """
    target.mkdir()
    copier, top = _Copier(), target
    for name, source in submission.files.items():
        folder = next(iter(projects_in(top)), top)
        copier.copy(source, folder, name)
        if _is_archive(folder / name) and projects_in(unpacked := copier.unpack(folder / name)):
            top = unpacked
    if not projects_in(top):  # it may be in an archive that lay in a folder, or in another archive
        for path in filter(_is_archive, sorted(_inside_wrappers(top).iterdir())):
            copier.unpack(path)
        if copier.has_unpacked:
            top = _inside_wrappers(top)
    if not finds_project:
        return top
    projects = projects_in(top)
    if len(projects) > 1:
        names = [project.relative_to(top) for project in projects]
        raise SubmissionError(f"it holds several projects: {listed(names, 3)}")
    return projects[0] if projects else _inside_wrappers(top)


class _Copier:
    """Writes one submission's files, up to the limits."""

    def __init__(self) -> None:
        self.has_unpacked = False
        self._bytes = self._files = 0

    def copy(self, source: Source, folder: Path, name: str) -> None:
        """Copy a file or a whole folder. Links inside a folder are recreated, and not followed."""
        with _reading(source.name if name == "." else name):
            if isinstance(source, Path) and source.is_dir():
                self._add(folder, name, None)
                for path in source.iterdir():
                    if path.is_symlink():
                        self._add(folder, f"{name}/{path.name}", os.readlink(path))
                    elif (path.is_dir() or path.is_file()) and not _LEFT_OUT.search(path.name):
                        self.copy(path, folder, os.path.normpath(f"{name}/{path.name}"))
            else:
                with source.open("rb") as file:
                    self._add(folder, name, file)

    def unpack(self, archive: Path) -> Path:
        """Put a folder in an archive's place, and give the folder inside its wrappers."""
        folder = archive.with_name(f"{archive.name}.unpacked")
        with _reading(archive.name):
            folder.mkdir()
            if archive.suffix.lower() == ".zip":
                self._unzip(archive, folder)
            else:
                self._untar(archive, folder)
        archive.unlink()
        self.has_unpacked = True
        return _inside_wrappers(folder)

    def _unzip(self, archive: Path, folder: Path) -> None:
        with zipfile.ZipFile(archive) as zipped:
            for member in zipped.infolist():
                name = member.filename.replace("\\", "/")  # as some zips from Windows have it
                with zipped.open(member.filename) as file:
                    if stat.S_ISLNK(member.external_attr >> 16):
                        self._add(folder, name, os.fsdecode(file.read(4096)))
                    else:
                        self._add(folder, name, None if name.endswith("/") else file)

    def _untar(self, archive: Path, folder: Path) -> None:
        with tarfile.open(archive) as tar:
            for member in tar:
                content = member.linkname if member.issym() else tar.extractfile(member)
                self._add(folder, member.name, content)

    def _add(self, folder: Path, name: str, content: IO[bytes] | str | None) -> None:
        """Add a file, a link to the path in a string, or for None a folder."""
        self._files += 1
        if self._files > MOST_FILES:
            raise SubmissionError(f"it has over {MOST_FILES:,} files")
        if _LEFT_OUT.search(name):
            return
        path = folder / name
        if not path.resolve().is_relative_to(folder):
            raise SubmissionError(f"it reaches outside its folder, to {name}")
        (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.symlink_to(content)
        elif content is not None:
            with path.open("wb") as copy:
                while piece := content.read(1 << 20):
                    self._bytes += copy.write(piece)
                    if self._bytes > MOST_BYTES:
                        raise SubmissionError(f"it has over {MOST_BYTES // 10**6} MB when unpacked")
            path.chmod(0o700)  # Canvas and many zips lose the permission to run a script


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Blame the submission for any error but a full disk. Archives raise a dozen types."""
    try:
        yield
    except SubmissionError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        why = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise SubmissionError(f"{name} is damaged or unreadable: {why}") from None


def _is_archive(path: Path) -> bool:
    return bool(ARCHIVE.search(path.name)) and path.is_file() and not path.is_symlink()


def _inside_wrappers(folder: Path) -> Path:
    """Go down through each folder that holds nothing but one other folder."""
    while len(entries := entries_of(folder)) == 1:
        if entries[0].is_symlink() or not entries[0].is_dir():
            break
        folder = entries[0]
    return folder
