"""The main job. Read `case` first, and then `runner`, which makes the transcript of some cases.

`reading` makes cases of the input, in either format: `grids`, or `coordinates` with the help of
`lenient`. All use `scanner`, so that an error says where it is. `parallel` runs many cases at once.
"""

from .case import Case

__all__ = ["Case"]
