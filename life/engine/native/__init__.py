"""The circuit as machine code for this CPU, built with the machine's own C compiler.

Read `memory` first. `c/` holds the kernels, and `unit` writes the circuit for them. `compiler`
builds both in a `workshop`, and `library` keeps what is built. `board`, `leaves` and `arena` are
the Python side of the kernels. Each has a twin in plain Python that it is tested against.
"""
