"""The C functions of one unit, as Python callables."""

from collections.abc import Callable, Collection
from ctypes import (
    CDLL,
    CFUNCTYPE,
    PYFUNCTYPE,
    byref,
    c_char,
    c_int64,
    c_void_p,
    create_string_buffer,
)

from life.space.region import SIDE

from .automaton import Automaton

Kernel = Callable[..., int]


class Kernels:
    """The compiled functions. Each takes buffers and then integers, as its C file describes."""

    def __init__(self, path: str, files: Collection[str]) -> None:
        library = CDLL(path)

        def function(name: str, buffers: int, integers: int, long: bool = False) -> Kernel:
            # A long call lets other threads run. For a brief one that costs more than it gains.
            prototype = CFUNCTYPE if long else PYFUNCTYPE
            signature = prototype(c_int64, *[c_void_p] * buffers, *[c_int64] * integers)
            return signature((f"life_{name}", library))

        if "leaves.c" in files:
            self.codes = function("codes", 2, 0)
            self.put = function("put", 2, 2)
            self.refill = function("refill", 2, 0)
            self.wake = function("wake", 1, 0)
            self.turn = function("turn", 1, 3, long=True)
            self.draw = function("draw", 4, 5)
        if "arena.c" in files:
            self.join = function("join", 1, 4)
            self.leaf = function("leaf", 2, 0)
            self.population = function("population", 1, 1)
            self.successor = function("successor", 2, 5, long=True)
        if "lookup.c" in files:
            self.inside = function("inside", 3, 3, long=True)
            self.remember = function("remember", 1, 2)
            self.move = function("move", 2, 1)
        if "step.c" in files:
            self.step = function("step", 4, 10, long=True)
            self.filled = function("filled", 2, 4, long=True)
            self.pack = function("pack", 2, 3)
            self.unpack = function("unpack", 3, 6)
            self.count = function("count", 1, 1)


def address(buffer: bytearray) -> object:
    """A buffer in the form that a kernel takes. Immutable bytes can be passed as they are."""
    return byref(c_char.from_buffer(buffer))


def tile_of(kernels: Kernels, automaton: Automaton, leaf: bytes | int) -> bytes:
    """The states of a leaf, which is given by its content or its address."""
    codes = create_string_buffer(SIDE * SIDE)
    kernels.codes(leaf, codes)
    return codes.raw.translate(automaton.states)
