"""Writing files so that a failure loses nothing."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe has nothing to lose
        with open(path, "wb") as file:
            yield file
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".life-{secrets.token_hex(6)}.part")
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


def create(contents: dict[str, bytes]) -> None:
    """Write all of these files or none, and never over an existing one."""
    made = []
    try:
        for path, content in contents.items():
            with open(path, "xb") as file:
                made.append(path)
                file.write(content)
    except BaseException:
        for path in made:
            os.remove(path)
        raise
