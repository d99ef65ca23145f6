"""The circuit as machine code for this CPU."""
