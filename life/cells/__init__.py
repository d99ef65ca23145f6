"""The rules. No other part of the package states one. Begin with `abstract`, then `conway`.

A new cell is a subclass in a module of its own here, and an entry in `life.kinds.names.KINDS`.
"""
