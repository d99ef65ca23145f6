"""Judging a program. Begin with `judging`, which runs an `executable` on its `inputs`.

An `investigation` finds out why it fails, by `reducing` the input and reading its `crashes`.
`execution` holds one run to its limits, by watching its `processes`.
"""
