"""The viewer and the game's menu. Read `viewer` first, which knows nothing of terminals.

It runs a `simulation`, seen through a `camera` and changed with a `pen`. `bars` and `painting` make
lines of text of it. Only `screen` and its `events` touch a real terminal; `plain` is for a pipe.
"""
