"""Known mistakes. One is named only if running it gives the very frames that were printed.

To add one, list it in `known`, as an `Imitation` of the program that makes it. If it is a wrong
rule, that takes a small class in `cells`. `search` then tries it, alone and with each other one.
"""
