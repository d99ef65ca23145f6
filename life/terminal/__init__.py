"""The viewer and the game's menu. Read `viewer` first, which knows nothing of terminals.

It runs a `simulation`, seen through a `camera` and changed with a `pen`. `bars` and `painting` make
lines of text of it. `screen` and its `events` show it on a terminal, and `plain` in a pipe.
`menu` asks the game's questions.
"""
