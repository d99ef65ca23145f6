"""Web pages that are one file each, and load nothing from a network.

Python computes every frame and every sentence, and the scripts only show them. `drawing` turns
cells into the JSON that `templates/board.js` draws, for the player and for the report alike.
`rendering` fills in a template, and is the only module that needs Jinja2.
"""

from importlib.util import find_spec

MARK = b'<meta name="generator" content="Life">'  # near the start of each page, from base.html


def can_write_pages() -> bool:
    """Whether Jinja2 is installed."""
    return find_spec("jinja2") is not None
