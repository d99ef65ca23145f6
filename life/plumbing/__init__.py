"""What any program needs, with nothing of Life in it. Each module can be read alone.

`text` is for messages, `files` writes safely, `sharing` has small helpers, and `pool` and
`processes` run work on all cores.
"""

from .sharing import Progress, cached, copy_with, cores, ignore
from .text import LineError, as_utf8, at_least, counted, decode, quoted, read_bytes, visible

__all__ = [
    "LineError",
    "Progress",
    "as_utf8",
    "at_least",
    "cached",
    "copy_with",
    "cores",
    "counted",
    "decode",
    "ignore",
    "quoted",
    "read_bytes",
    "visible",
]
