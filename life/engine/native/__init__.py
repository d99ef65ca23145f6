"""The circuit as machine code for this CPU. Importing this package loads llvmlite."""

from life.engine.native.board import native_board

__all__ = ["native_board"]
