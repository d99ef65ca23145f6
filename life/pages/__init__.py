"""Web pages that are one file each, and load nothing from a network.

Python computes every frame and every explanation, and the scripts only show them. `drawing` turns
cells into the JSON that `templates/board.js` draws, for the player and for the report alike.
`rendering` fills in a template, and is the only module that needs Jinja2.
"""
