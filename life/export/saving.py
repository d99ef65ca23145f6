"""One generation as a file, in the format that the file's name asks for."""

import gzip
import warnings

from life.patterns import Pattern
from life.patterns.formats import WRITERS, write_pattern
from life.pictures.framing import Framing
from life.plumbing.files import write_file
from life.space import Box

EXTENSIONS = {ending: form for form, writer in WRITERS.items() for ending in writer.EXTENSIONS}
EXTENSIONS[".png"] = "png"


def format_of(path: str, extensions: dict[str, str] = EXTENSIONS) -> str:
    """The format that a file's name asks for."""
    for extension, name in extensions.items():
        if path.lower().endswith(extension):
            return name
    raise ValueError(f"{path}: cannot tell the format; end the name in {', '.join(extensions)}")


def encode(
    pattern: Pattern, form: str, framing: Framing | None = None, start: Box | None = None
) -> tuple[bytes, list[str]]:
    """A pattern in a format, and a sentence for each thing that the format cannot hold.

    A picture's `framing` counts from the box `start`, where the pattern began.
    """
    if form != "png":
        return write_pattern(pattern, form)
    from life.pictures.images import png

    alphabet, region, edges, *_ = pattern
    content, notes = png(alphabet, region, edges, framing or Framing(), start or region.bounds)
    return content, notes if framing else []


def write(path: str, content: bytes) -> None:
    """Replace a file, gzipped if its name says so."""
    write_file(path, gzip.compress(content, mtime=0) if path.lower().endswith(".gz") else content)


def save(pattern: Pattern, path: str) -> None:
    """For `Life.save`, whose caller gets a warning for each thing that is lost."""
    content, losses = encode(pattern, format_of(path))
    for loss in losses:
        warnings.warn(loss, stacklevel=3)
    write(path, content)


def can_draw() -> bool:
    """Whether Pillow is there, and works."""
    try:
        import life.pictures.images  # noqa: F401
    except ImportError:
        return False
    return True
