"""The open plane, in two shapes: a quadtree stepped by HashLife, and a dense box that grows.

`arena` explains HashLife. `universe` keeps it within its memory, and `growing` is the box.
"""
