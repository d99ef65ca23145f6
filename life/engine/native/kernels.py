"""The C functions of one circuit, as Python callables."""

from collections.abc import Callable
from ctypes import CDLL, CFUNCTYPE, PYFUNCTYPE, byref, c_char, c_int64, c_void_p

from life.engine.native.memory import pitch_for
from life.space.box import MAX_CELLS, Box

Kernel = Callable[..., int]


class Kernels:
    """Each takes some buffers and then some integers. The C files describe them."""

    def __init__(self, path: str, unit: int, with_arena: bool) -> None:
        library = CDLL(path)

        def function(name: str, buffers: int, integers: int, long: bool = False) -> Kernel:
            # A long call lets other threads run. For a brief one that costs more than it gains.
            prototype = CFUNCTYPE if long else PYFUNCTYPE
            signature = prototype(c_int64, *[c_void_p] * buffers, *[c_int64] * integers)
            return signature((f"{name}_{unit}", library))

        self.step = function("step", 4, 8, long=True)
        self.pack = function("pack", 2, 3)
        self.unpack = function("unpack", 3, 6)
        self.count = function("count", 1, 1)
        if with_arena:
            self.join = function("join", 1, 4)
            self.leaf = function("leaf", 2, 0)
            self.codes = function("codes", 2, 1)
            self.population = function("population", 1, 1)
            self.successor = function("successor", 2, 5, long=True)

    @staticmethod
    def suit(box: Box) -> bool:
        """False for a board so tall and thin that padding its rows would exhaust the memory."""
        return box.rows * pitch_for(box.columns) <= MAX_CELLS // 4


def address(buffer: bytearray) -> object:
    """A buffer in the form that a kernel takes. Immutable bytes can be passed as they are."""
    return byref(c_char.from_buffer(buffer))
