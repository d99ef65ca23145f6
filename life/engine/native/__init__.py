"""The circuit as machine code for this CPU, built with the machine's own C compiler.

`c/` holds the kernels, and `source` writes the circuit for them. `compiler` builds both in a
`workshop`, and `library` keeps what is built. `board`, `leaves` and `arena` are their Python side.
"""
