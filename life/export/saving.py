"""One generation as a file, in the format that the file's name asks for."""

import gzip

from life.engine.board import Board
from life.patterns.formats import WRITERS
from life.patterns.pattern import Pattern
from life.patterns.writing import write_pattern
from life.plumbing.files import replacing

EXTENSIONS = {ending: form for form, writer in WRITERS.items() for ending in writer.EXTENSIONS}
EXTENSIONS[".png"] = "png"


def format_of(path: str, extensions: dict[str, str] = EXTENSIONS) -> str:
    """The format that a file's name asks for."""
    for extension, name in extensions.items():
        if path.lower().endswith(extension):
            return name
    raise ValueError(f"{path}: cannot tell the format; end the name in {', '.join(extensions)}")


def pattern_of(board: Board, generation: int = 0) -> Pattern:
    """A board's cells and edges."""
    return Pattern(board.alphabet, board.region(), board.edges, generation=generation)


def encode(pattern: Pattern, form: str) -> tuple[bytes, list[str]]:
    """A pattern in a format, and a sentence for each thing that the format cannot hold."""
    if form == "png":
        from life.pictures.images import png

        return png(pattern.alphabet, pattern.region, pattern.edges), []
    return write_pattern(pattern, form)


def packed(path: str, content: bytes) -> bytes:
    """A file's content, gzipped if its name says so."""
    return gzip.compress(content, mtime=0) if path.lower().endswith(".gz") else content


def write(path: str, content: bytes) -> None:
    """Replace a file."""
    with replacing(path) as file:
        file.write(packed(path, content))
