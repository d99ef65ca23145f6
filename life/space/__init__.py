"""Where cells are. A `Region` holds state numbers at positions, and a `Box` is a rectangle."""
