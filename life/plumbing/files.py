"""Writing files so that a failure loses nothing, and finding them by wildcards."""

import errno
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from glob import glob
from typing import BinaryIO

from .sharing import CancelledError
from .text import read_bytes


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    if (descriptor := _descriptor_named_by(path)) is not None:
        # Opening it anew would empty a file that the shell has opened for appending.
        with open(descriptor, "wb", closefd=False) as file:
            yield file
        return
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe has nothing to lose
        with open(path, "wb") as file:
            yield file
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".life-{os.urandom(6).hex()}.part")
    try:
        if os.path.exists(target) and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with open(draft, "xb") as file:
            yield file
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        error.filename = path
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)


def write_file(path: str, content: bytes) -> None:
    """Replace a file, or else leave it as it was."""
    with replacing(path) as file:
        file.write(content)


def try_out(path: str) -> None:
    """Check that a file can be written, before the work that fills it. A pipe is not opened."""
    if os.path.isfile(path) or os.path.isdir(path) or not os.path.exists(path):
        with suppress(CancelledError), replacing(path):
            raise CancelledError


def is_replaceable(path: str, mark: bytes) -> bool:
    """Whether a path has nothing to lose, or is a file whose start has the mark of our own."""
    start = read_bytes(path, 200)[0] if os.path.isfile(path) else b""
    return not start or mark in start


def protect_inputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse to write to a file that is being read, by any name or link. The input `-` is stdin."""
    written = {_identity(path): path for path in outputs if path}
    for path in filter(None, inputs):
        identity = _identity(0 if path == "-" else path)
        if identity and identity in written:
            raise ValueError(
                f"writing {written[identity]} would replace the input; choose another name"
            )


def _identity(file: str | int) -> tuple[int, int] | None:
    """What is the same for all names of a regular file. Anything else has nothing to lose."""
    if not os.path.isfile(file):
        return None
    status = os.stat(file)
    return status.st_dev, status.st_ino


def create(contents: Mapping[str, Iterable[bytes]]) -> None:
    """Write all of these files or none, and never over an existing one. All are opened first."""
    made = []
    try:
        for path in contents:
            open(path, "xb").close()
            made.append(path)
        for path, pieces in contents.items():
            with open(path, "wb") as file:
                file.writelines(pieces)
    except BaseException:
        for path in made:
            os.remove(path)
        raise


def _descriptor_named_by(path: str) -> int | None:
    """The open file that a path such as /dev/stdout or /dev/fd/3 leads to, if it does."""
    for _ in range(40):  # links may form a loop
        folder, name = os.path.split(path)
        if os.path.realpath(folder) == os.path.realpath("/dev/fd") and os.path.lexists(path):
            return int(name) if name.isdigit() else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def expanded(words: list[str]) -> list[str]:
    """Expand `*` and `?`, which Windows leaves to each program. A power like 2**40 stays."""
    result = []
    for word in words:
        matches = []
        if re.search("[*?]", word) and not re.fullmatch(r"[0-9]+\*\*[0-9]+", word):
            matches = sorted(glob(word.replace("[", "[[]")))  # a bracket is no wildcard there
        result += matches or [word]
    return result
