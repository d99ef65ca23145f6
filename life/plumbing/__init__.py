"""What any program needs, with nothing of Life in it. Each module can be read alone.

`text` is for messages, `files` writes safely, `sharing` is for copies and caches, and `pool` runs
work on all cores.
"""
