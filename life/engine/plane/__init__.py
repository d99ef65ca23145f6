"""The open plane as HashLife. Read `arena` first, which explains the algorithm.

`tree` is the board that it steps, and `blocks` takes its smallest steps.
"""
