"""Cells to automaton to circuit to boards. The engine knows no cell by name, and does no I/O."""
