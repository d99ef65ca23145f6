"""What is wrong with an output, and why. Begin with `diagnose`.

*What* is a matter of comparing. `printout` reads the output, `matching` tells which case and
generation each frame is, and `comparing` finds what is wrong with them. The results are `findings`,
which `report` words.

*Why* is in `causes`, and rests on one idea. A program is a value, which says how it reads a case,
counts neighbors, changes a cell and prints. A mistake is an edit of that value: one sentence, and
the fields that make a program do what the sentence says. A *hypothesis* is a few edits, and a cause
is the shortest hypothesis that *gives* the output, which means to reproduce it.

A cause is true because it has been run. The edited program starts from the input alone, and must
print every frame that the report speaks of, in the right cases as in the wrong ones. It doesn't
matter where an edit came from. A table that is read from consecutive frames is only a proposal, and
passes the same test as a mistake on the list. So a poor list, or a search that gives up, can lose a
cause but can't make a false one.

That leaves chance: among hundreds of edits, one may well fit a stray cell. So the evidence is
counted in *misses*, the squares that a program gets wrong when it goes on from each frame as that
was printed. One wrong square is then one miss, however far it spreads. Each sentence must account
for two misses, and a hypothesis that makes an exception of some cases needs more. If two hypotheses
pass, the report names both, since no frame tells them apart.

When no program fits, there are only statistics. `Where:` names a place that holds all the wrong
squares, if chance would put them there less than once in a thousand times. `Most often:` claims
nothing.
"""
