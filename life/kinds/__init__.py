"""What is known about a kind of cell. Read `alphabet` first, which numbers its cells.

`names` finds a kind by its name. `rulestring` knows how rules are spelled, and `rules` goes between
those and classes. `rulefiles` reads Golly's. `table` asks cells for their successors, and
`inspection` says, with the help of `bytecode`, whether a user's cell can be trusted to answer the
same each time.
"""

from .alphabet import BACKGROUND, NEWBORN, Alphabet, alphabet_of
from .names import kind_named

__all__ = ["BACKGROUND", "NEWBORN", "Alphabet", "alphabet_of", "kind_named"]
