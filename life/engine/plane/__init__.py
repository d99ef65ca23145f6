"""The open plane, in two shapes: a quadtree stepped by HashLife, and a dense box that grows.

`arena` explains HashLife, `universe` keeps it within its memory, and `tree` is its board.
`growing` is the box.
"""
