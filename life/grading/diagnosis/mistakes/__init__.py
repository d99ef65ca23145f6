"""Known mistakes. One is named only if running it gives the very frames that were printed.

To add one, list it in `known`. A wrong rule is a small class in `cells`; a wrong way to read,
step or print a board is a function in `imitations`.
"""
