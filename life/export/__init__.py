"""From a running board to a file: the place where patterns and pictures meet the engine.

Read `saving` first, which writes one generation. `animation` writes many as a GIF, and `player`
as a web page of `frames`. For both, `thinning` chooses the generations of a long run.
"""
