"""The circuit as machine code for this CPU, built with the machine's own C compiler.

Read `memory` first. `c/` holds the kernels, and `unit` writes the circuit for them. `compiler`
builds both, `cache` keeps the result on disk, and `library` loads it. `board`, `leaves`, `arena`
and `lookup` are the Python side of the kernels.
"""
