"""Golly's `.rule` files, each of which is one more kind of cell.

`search` finds a file by the name of its rule, and `reading` makes a cell class of it. The rule
itself is a `tree`, or a `table` of transitions that `matching` applies. `lines` has what the
readers share.
"""
