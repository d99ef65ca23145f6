"""A `Pattern`, and the ways to get one: from Python values, from a file, or from the library.

Each file format is one module. `reading` tells them apart, and `writing` lists those that write.
"""
