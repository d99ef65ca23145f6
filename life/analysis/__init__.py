"""What a pattern becomes. Begin with `search`, which gives a `finding`.

Populations and digests only suggest where to look, and each claim rests on a check. `cycles` shows
a repeat by comparing every cell. `parts` cuts the plane into things that repeat alone, and `tracks`
shows that those never meet. The `census` counts the `objects` in them. `growth` alone is observed
and not proved. `fate` does a little of all this between a viewer's frames. Both it and
`search` first take away a History rule's `marks`.

docs/analysis.md has the whole argument.
"""
