"""One generation as a file, in the format that the file's name asks for."""

import gzip

from life.patterns import Pattern
from life.patterns.formats import WRITERS, write_pattern
from life.pictures.framing import Framing
from life.plumbing.files import write_file
from life.space import Box

EXTENSIONS = {ending: form for form, writer in WRITERS.items() for ending in writer.EXTENSIONS}
EXTENSIONS[".png"] = "png"
TABLE_HEADING = "generation,population\n"  # of a CSV file


def format_of(path: str, extensions: dict[str, str] = EXTENSIONS) -> str:
    """The format that a file's name asks for."""
    for extension, name in extensions.items():
        if path.lower().endswith(extension):
            return name
    raise ValueError(f"{path}: cannot tell the format; end the name in {', '.join(extensions)}")


def picture(
    pattern: Pattern, framing: Framing, start: Box | None = None
) -> tuple[bytes, list[str]]:
    """A PNG, and notes on it. The framing counts from the box `start`, where the pattern began."""
    from life.pictures.images import png

    alphabet, region, edges, *_ = pattern
    return png(alphabet, region, edges, framing, start or region.bounds)


def save(
    pattern: Pattern,
    path: str,
    form: str,
    lossy: bool,
    framing: Framing | None = None,
    start: Box | None = None,
) -> list[str]:
    """Replace a file, gzipped if its name says so. Gives the notes for the user."""
    if form == "png":
        content, notes = picture(pattern, framing or Framing(), start)
    else:
        content, notes = write_pattern(pattern, form, lossy)
    write_file(path, gzip.compress(content, mtime=0) if path.lower().endswith(".gz") else content)
    return notes


def can_draw() -> bool:
    """Whether Pillow is there, and works."""
    try:
        import life.pictures.images  # noqa: F401
    except ImportError:
        return False
    return True
