"""MCell's format. It is recognized only to say what can be done with it."""

from life.cells.handle import Kind
from life.kinds.names import kind_named
from life.patterns.pattern import Pattern
from life.patterns.source import Source
from life.plumbing.text import quoted

_REFUSAL = "this is MCell's format, which is not supported"


def recognizes(source: Source) -> bool:
    """By its first line, such as `#MCell 4.20`."""
    return next(source.comments(), "").lower().startswith("#mcell")


def read(source: Source, kind: Kind | None) -> Pattern:
    """Always refuses, and advises converting only if the result would open."""
    rule = source.last_tagged("#(?i:RULE)") or "B3/S23"
    try:
        kind_named(rule)
    except ValueError:
        raise ValueError(f"{_REFUSAL}, and neither is its rule {quoted(rule)}") from None
    raise ValueError(f"{_REFUSAL}; open the pattern in Golly and save it as RLE")
