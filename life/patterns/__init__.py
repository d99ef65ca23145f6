"""A `Pattern` is what a run starts from. Read `pattern` first.

One is made from Python values (`values`, `arrays`), by chance (`soup`), from a file (`formats`), or
by name (`library`, `apgcodes`). `placing` puts it on a board, or onto another.
"""

from .pattern import Credits, Pattern

__all__ = ["Credits", "Pattern"]
