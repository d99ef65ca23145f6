"""Judging a program. Begin with `judging`; `investigation` finds out why it fails."""
