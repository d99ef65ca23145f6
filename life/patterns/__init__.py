"""A `Pattern`, and the ways to get one: from Python values, from a file, or from the library.

Files come in through `reading` and go out through `writing`. Each format is a module in `formats`,
built from what they share: `source`, `ruleline`, `credits`, `picture` and `losses`.
"""
