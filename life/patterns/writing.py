"""From a pattern to the bytes of a file, in a chosen format."""

from life.patterns.formats import WRITERS
from life.patterns.pattern import Pattern


def write_pattern(pattern: Pattern, form: str) -> tuple[bytes, list[str]]:
    """A file's content, and a sentence for each thing that the format cannot hold."""
    text, losses = WRITERS[form].write(pattern)
    # A comment's bytes that weren't UTF-8 go back as they came.
    return text.encode(errors="surrogateescape"), losses
