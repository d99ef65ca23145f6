"""What is known about a kind of cell. Read `alphabet` first, which numbers its cells.

`names` finds a kind by its name. `rulestring` knows how rules are spelled, and `rules` goes between
those and classes. `dependencies` tells when a user's rule has changed or cannot be tabulated, with
the help of `inspection` and `bytecode`.
"""

from .alphabet import BACKGROUND, NEWBORN, Alphabet, alphabet_of
from .names import kind_named

__all__ = ["BACKGROUND", "NEWBORN", "Alphabet", "alphabet_of", "kind_named"]
