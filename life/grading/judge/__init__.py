"""Judging a program. Begin with `judging`."""
