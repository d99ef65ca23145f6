"""A private copy of a submission, with its archives unpacked. The original is only read."""

import errno
import os
import re
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from ..phrases import listed
from .projects import is_ignored, projects_in
from .submissions import ARCHIVE, Submission

MOST_BYTES, MOST_FILES = 500_000_000, 50_000
# No build needs these. And a program must not find the expected outputs among its own files.
_LEFT_OUT = re.compile(r"(?i)(?:^|/)(?:\.git(?:/|\Z)|__MACOSX|\._)|\.out(?:\.txt)?\Z")


class SubmissionError(Exception):
    """Why a submission can't be graded."""


def copied(submission: Submission, target: Path, finds_project: bool) -> Path:
    """Copy it to a new folder, and give the folder in that where it is to be built."""
    target.mkdir()
    copier, top = _Copier(), target
    try:
        for name, source in submission.files.items():
            if isinstance(source, Path) and source.is_dir():
                copier.copy_folder(source, target)
            else:
                with source.open("rb") as file:
                    copier.write(target, name, file)
        archives = [path for path in sorted(target.iterdir()) if _is_archive(path)]
        # Beside the project itself, an archive is only an attachment.
        for archive in [] if projects_in(target) else archives:
            name = archive.name
            copier.unpack(archive, _new_folder(archive))
            archive.unlink()
            top = _inside_wrappers(target)
    except SubmissionError:
        raise
    except Exception as error:  # the readers of archives raise errors of a dozen types
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        why = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise SubmissionError(f"{name} is damaged or unreadable: {why}") from None
    if not finds_project:
        return top
    projects = projects_in(target)
    if len(projects) > 1:
        names = [project.relative_to(target) for project in projects]
        raise SubmissionError(f"it holds several projects: {listed(names, 3)}")
    return projects[0] if projects else _inside_wrappers(target)


class _Copier:
    """Writes one submission's files, up to the limits."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def copy_folder(self, source: Path, target: Path) -> None:
        """A link stays a link, so it brings in nothing from outside."""
        for path in source.iterdir():
            if _LEFT_OUT.search(path.name):
                continue
            if path.is_symlink():
                (target / path.name).symlink_to(os.readlink(path))
            elif path.is_dir():
                (target / path.name).mkdir()
                self.copy_folder(path, target / path.name)
            elif path.is_file():
                with path.open("rb") as file:
                    self.write(target, path.name, file)

    def unpack(self, archive: Path, target: Path) -> None:
        for name, file in _contents(archive):
            path = PurePosixPath(name.replace("\\", "/"))  # as some zips from Windows have it
            if path.is_absolute() or ".." in path.parts:
                raise SubmissionError(f"{archive.name} reaches outside its folder, to {name}")
            if not name.endswith(("/", "\\")):
                self.write(target, str(path), file)

    def write(self, folder: Path, name: str, file: IO[bytes]) -> None:
        """Every file may be run, since Canvas and many zips lose that permission."""
        self._files += 1
        if self._files > MOST_FILES:
            raise SubmissionError(f"it has over {MOST_FILES:,} files")
        if _LEFT_OUT.search(name):
            return
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as copy:
            while piece := file.read(1 << 20):
                self._bytes += copy.write(piece)
                if self._bytes > MOST_BYTES:
                    raise SubmissionError(f"it has over {MOST_BYTES // 10**6} MB when unpacked")
        path.chmod(0o700)


def _contents(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for member in zipped.infolist():
                with zipped.open(member) as file:
                    yield member.filename, file
    else:
        with tarfile.open(archive) as tar:
            for entry in tar:
                if entry.isfile() and (content := tar.extractfile(entry)):
                    yield entry.name, content


def _is_archive(path: Path) -> bool:
    return bool(ARCHIVE.search(path.name)) and path.is_file() and not path.is_symlink()


def _new_folder(archive: Path) -> Path:
    """An empty one, so that nothing is written through a link that came with the submission."""
    folder = archive.with_name(ARCHIVE.sub("", archive.name) or "archive")
    while os.path.lexists(folder):
        folder = folder.with_name(f"{folder.name}_")
    folder.mkdir()
    return folder


def _inside_wrappers(folder: Path) -> Path:
    """Past each folder that holds nothing but one other."""
    while len(entries := [path for path in folder.iterdir() if not is_ignored(path.name)]) == 1:
        if entries[0].is_symlink() or not entries[0].is_dir():
            break
        folder = entries[0]
    return folder
