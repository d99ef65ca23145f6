"""The circuit as machine code for this CPU, built with the machine's own C compiler.

`c/` holds the kernels, and `source` writes the circuit for them. `compiler` builds both, and
`library` keeps what has been built. `board`, `leaves` and `arena` are their Python side.
"""
