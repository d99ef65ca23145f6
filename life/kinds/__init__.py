"""What is known about a kind of cell. Read `alphabet` first, which numbers its cells.

`names` finds a kind by its name. `rulestring` knows how rules are spelled, and `rules` goes between
those and classes.
"""
