"""Pictures of cells. Read `colors` first, which the terminal shares.

`framing` chooses which squares to show and how large, and `images` draws them with Pillow.
"""
