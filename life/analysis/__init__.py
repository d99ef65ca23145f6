"""What a pattern becomes. Begin with `search`; docs/analysis.md has the argument behind it."""
