"""The open plane, in two shapes that `race` chooses between. Read `blocks` first.

`leaves` steps only what moves, which suits chaos. `tree` is the board of HashLife, which suits
what is regular: `arena` explains it. Both shapes take their steps from `blocks`.
"""
