"""Working out what a program does, when it makes no known mistake. Begin with `infer`.

Two consecutive frames show what became of every cell. `steps` and `observations` collect that into
a table, which `differences` holds against the rules. If the table contradicts itself, the program
may count wrongly (`countings`), or go wrong only in some places (`locate`, `conditions`). Where
frames are far apart, `guesses` are run instead. Generation 0 is a matter for `reading`, and the
headings are one for `populations`.
"""
