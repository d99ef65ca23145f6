"""Reading words and lines from text, with errors that say where."""

import re
import sys

MAX_NUMBER = 10**18
_WORD = re.compile(r"\s*(\S*)")
_WORD_BEFORE_COMMA = re.compile(r"\s*(?:([0-9]+)[ \t]*,|(\S*))")
_LINE = re.compile(r"\s*(.*)")
_REST_OF_LINE = re.compile(r"[^\S\n]*(.*)")


def read_bytes(path: str, most: int = -1) -> tuple[bytes, str]:
    """The content of a file, or of stdin for `-`, and its name for messages."""
    if path == "-":
        return sys.stdin.buffer.read(most) if sys.stdin else b"", "<stdin>"
    with open(path, "rb") as file:
        return file.read(most), path


def decode(data: bytes, source: str) -> str:
    """UTF-8 as text, with any platform's line ends made plain."""
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{source}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def quoted(text: str) -> str:
    """Users' text, made short and harmless for a message."""
    return repr(text[:40]) + "..." * (len(text) > 40) if text else "the end of the input"


def visible(text: str) -> str:
    """With control characters spelled out, so that it stays text in XML and on a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


class Scanner:
    """A position in a text. `context` and `hint` frame the errors that follow."""

    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text.rstrip(), source
        self.start = self.end = 0  # of what was read last
        self.context = self.hint = ""

    def word(self) -> str:
        """The next word, or nothing at the end."""
        return self._take(_WORD)

    def line(self) -> str:
        """The next line that isn't blank, stripped."""
        return self._take(_LINE).rstrip()

    def number(self, what: str, least: int = 0, comma: bool = False) -> int:
        """The next word as a number, which a comma may end if `comma`."""
        word = self._take(_WORD_BEFORE_COMMA if comma else _WORD)
        if not (word.isascii() and word.isdigit()):
            raise self.error(f"expected {what}, a whole number, but found {quoted(word)}")
        value = int(word.lstrip("0")[:20] or 0)
        if not least <= value <= MAX_NUMBER:
            raise self.error(f"{what} must be from {least} to 10^18, but is {quoted(word)}")
        return value

    def end_of_line(self, after: str) -> None:
        """Refuse anything more on this line."""
        if rest := self._take(_REST_OF_LINE):
            raise self.error(f"expected the line to end after {after}, but found {quoted(rest)}")

    def line_number(self, position: int) -> int:
        """The line of a position, counted from 1."""
        return self.text.count("\n", 0, position) + 1

    def error(self, message: str) -> ValueError:
        """An error about what was read last."""
        where = f"{self.source}:{self.line_number(self.start)}"
        return ValueError(f"{where}: {self.context}{message}{self.hint}")

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.end)
        assert match  # each pattern also matches nothing
        group = match.lastindex or 0
        self.start, self.end = match.start(group), match.end()
        return match[group]
