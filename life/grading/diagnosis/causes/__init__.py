"""Why cells and populations are wrong. The essay in `diagnosis` has the idea.

- Read `program` first, and then `edits`, which is where a new mistake goes. Further edits are
  `observed` in the frames, or are about the `populations`.
- `simulator` runs any program.
- `search` finds the fewest edits, and `explaining` says for which cases they hold.
- `where` is for the cells that no program gives.
"""
