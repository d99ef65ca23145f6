"""Text on its way in from a file, and on its way out in a message or a refusal."""

import os
import sys
from contextlib import suppress
from io import BufferedIOBase, BytesIO, TextIOWrapper
from json import detect_encoding
from operator import index
from typing import IO, Any, get_args


class LineError(ValueError):
    """A fault on one line of a file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def read_bytes(path: str, most: int = sys.maxsize) -> tuple[bytes, str]:
    """The start of a file, or of stdin for `-`, and its name for messages."""
    if path == "-":
        return start_of(sys.stdin.buffer, most) if sys.stdin else b"", "<stdin>"
    with open(path, "rb") as file:
        return start_of(file, most), path


def file_behind_stdin() -> str | None:
    """The name of the file that stdin is redirected from, if there is one and the system tells."""
    path = ""
    with suppress(AttributeError, OSError):  # stdin may be closed
        descriptor = sys.stdin.fileno()
        if sys.platform == "win32":
            from ctypes import c_void_p, create_unicode_buffer, windll
            from msvcrt import get_osfhandle

            handle, name = c_void_p(get_osfhandle(descriptor)), create_unicode_buffer(32768)
            windll.kernel32.GetFinalPathNameByHandleW(handle, name, len(name), 0)
            path = name.value
        elif sys.platform == "darwin":
            from fcntl import F_GETPATH, fcntl

            path = os.fsdecode(fcntl(descriptor, F_GETPATH, bytes(1024)).partition(b"\0")[0])
        else:
            path = os.readlink(f"/proc/self/fd/{descriptor}")
    return os.path.basename(path) if os.path.isfile(path) else None


def start_of(file: IO[Any] | BufferedIOBase, most: int) -> bytes:
    """The bytes of a text or binary file, in pieces: one `read` would reserve the whole limit."""
    content = BytesIO()
    while content.tell() < most and (piece := file.read(min(1 << 20, most - content.tell()))):
        content.write(piece.encode(errors="surrogateescape") if isinstance(piece, str) else piece)
    return content.getvalue()


def as_utf8(data: bytes) -> bytes:
    """A text file in UTF-8. One that Windows PowerShell's `>` wrote gets plain line ends too."""
    encoding = detect_encoding(data)
    if encoding in ("utf-16", "utf-32"):  # the names that it gives for a byte order mark
        return TextIOWrapper(BytesIO(data), encoding, "replace").read().encode()
    return data


def decode(data: bytes, exact: bool = False) -> str:
    """UTF-8 as text, with plain line ends and no byte order mark, unless `exact`.

    A byte that isn't UTF-8 becomes a lone surrogate, so each reader can decide what it means.
    """
    encoding, newline = ("utf-8", "") if exact else ("utf-8-sig", None)
    return TextIOWrapper(BytesIO(data), encoding, "surrogateescape", newline).read()


def quoted(text: str) -> str:
    """Users' text, made short and harmless for a message."""
    if not text:
        return "the end of the input"
    return repr(text) if len(text) <= 40 else f"{text[:40]!r}..."


def visible(text: str) -> str:
    """The text with control characters spelled out, so that it is safe in XML and on a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def counted(count: int, noun: str) -> str:
    """A count and its noun, such as "1 cell" or "1,200 cells"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def at_least(least: int, value: int, name: str) -> int:
    """A whole number that is large enough."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return index(value)


def one_of(literal: Any, value: str, name: str) -> None:
    """Refuse a word that the `Literal` type doesn't list."""
    if value not in get_args(literal):
        raise ValueError(f"{name} must be one of {', '.join(get_args(literal))}, not {value!r}")
