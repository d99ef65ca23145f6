"""Compiled libraries on disk, so that a rule is compiled once and not in every run.

An entry is named `KEY-CHECKSUM.so`. The key is a hash of all that decides the library's bytes, and
the checksum is a hash of those bytes: loading a damaged library could crash the process.

Loading a library runs its code. So the cache is used only if no other user can change it.
"""

import os
import stat
import sys
from contextlib import suppress
from importlib.util import source_hash

from life.plumbing import read_bytes

from . import compiler

MAX_BYTES = 20_000_000  # about a thousand libraries


def key_for(source: str) -> str:
    """A hash of the C source, the files that it includes, the flags, compiler and processor."""
    names = sorted(os.listdir(compiler.KERNELS))
    included = [read_bytes(os.path.join(compiler.KERNELS, name))[0] for name in names]
    commands = compiler.commands()
    facts = source, included, commands, compiler.version_of(commands[0]), _processor()
    return _hash(repr(facts).encode())


def find(key: str) -> str | None:
    """The path of an undamaged library with this key, if there is one."""
    with suppress(OSError):
        folder = _private_folder()
        for name in os.listdir(folder):
            path = os.path.join(folder, name)
            if name.startswith(key) and name == _name(key, read_bytes(path)[0]):
                return path
    return None


def store(key: str, library: str) -> str:
    """Copy a library into the cache, and give its path there. Raises `OSError` if it can't."""
    from life.plumbing.files import write_file

    folder, content = _private_folder(), read_bytes(library)[0]
    path = os.path.join(folder, _name(key, content))
    write_file(path, content)  # by a rename, so that no other run sees a part of it
    with suppress(OSError):  # another run may be removing the same files
        _remove_oldest(folder)
    return path


def _remove_oldest(folder: str) -> None:
    """Keep the newest files that fit within the limit."""
    total = 0
    for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime_ns):
        total += entry.stat().st_size
        if total > MAX_BYTES:
            os.remove(entry)


def _private_folder() -> str:
    """The cache's folder, made if need be. Raises `OSError` if another user could change it."""
    parent = _user_cache_folder()
    if not os.path.isabs(parent):
        raise FileNotFoundError("the user has no home folder")
    folder = os.path.realpath(os.path.join(parent, "life-automata"))
    if sys.platform == "win32":  # where a user's folders are private by default
        os.makedirs(folder, exist_ok=True)
        return folder
    status = _make_safe_folder(folder)
    if status.st_uid != os.geteuid() or status.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise PermissionError(f"{folder} is not private")
    return folder


def _make_safe_folder(path: str) -> os.stat_result:
    """Make a folder and those above it. Refuse any in which another user could swap the next."""
    if (parent := os.path.dirname(path)) != path:
        _make_safe_folder(parent)
    with suppress(OSError):  # it is usually there already
        os.mkdir(path, 0o700)
    status = os.lstat(path)
    mode = status.st_mode
    is_shared = mode & stat.S_IWOTH or (mode & stat.S_IWGRP and not _is_own_group(status.st_gid))
    # In a sticky folder such as /tmp, users can rename only what they own.
    if status.st_uid not in (0, os.geteuid()) or (is_shared and not mode & stat.S_ISVTX):
        raise PermissionError(f"other users can change {path}")
    return status


def _is_own_group(number: int) -> bool:
    """Many systems give each user a group of the same name, and let it write their folders."""
    from grp import getgrgid
    from pwd import getpwuid

    try:
        group = getgrgid(number)
        return {group.gr_name, *group.gr_mem} == {getpwuid(os.geteuid()).pw_name}
    except KeyError:
        return False


def _user_cache_folder() -> str:
    chosen = os.environ.get("XDG_CACHE_HOME", "")
    if os.path.isabs(chosen):
        return chosen
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA", "")
    return os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache")


def _processor() -> object:
    """Tells processors apart, since machines may share a home folder."""
    with suppress(OSError), open("/proc/cpuinfo") as file:
        first_core = file.read(10_000).partition("\n\n")[0]
        starts = ("model", "flags", "Features", "CPU part")  # the first two on x86, the rest on Arm
        if lines := [line for line in first_core.splitlines() if line.startswith(starts)]:
            return lines
    import platform

    return platform.node(), platform.machine(), platform.processor()


def _name(key: str, content: bytes) -> str:
    return f"{key}-{_hash(content)}.so"


def _hash(content: bytes) -> str:
    """The 64-bit hash of Python's own cache of bytecode. `hashlib` is slow to import."""
    return source_hash(content).hex()
