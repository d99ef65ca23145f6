"""From a running board to a file: the place where patterns and pictures meet the engine.

Read `saving` first, which writes one generation. `animation` writes many.
"""
