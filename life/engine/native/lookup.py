"""The Python side of `c/lookup.c`: it owns the memory, and answers the table's questions."""

from ctypes import Structure, addressof, c_int64, c_ubyte, c_uint64, c_void_p, create_string_buffer
from typing import Any

from life.space import Edges, Region

from ..bytewise import BytesBoard
from ..kernels import Kernels
from ..lookup import Lookup

ENTRY = 16  # bytes
MOST_ENTRIES = 1 << 23  # which take 130 MB; once half are in use, they are all forgotten


class _Header(Structure):
    _fields_ = [
        ("entries", c_void_p),
        *((name, c_int64) for name in ("room", "used", "is_asking")),
        ("read", c_uint64 * 256),
        ("alive", c_ubyte * 256),
        ("question", c_ubyte * 9),
    ]


class NativeTable:
    """A kernel stops at a neighborhood that is not in the table. After `answer`, it can go on."""

    def __init__(self, kernels: Kernels, lookup: Lookup) -> None:
        self._kernels, self._lookup = kernels, lookup
        self._buffers = [create_string_buffer(1024 * ENTRY)]
        self.header = _Header(entries=addressof(self._buffers[0]), room=1024)
        self.address = addressof(self.header)

    def step_inside(self, squares: bytes, columns: int) -> bytes:
        """The C version of `Lookup.step_inside`."""
        rows, done = len(squares) // columns, 0
        result = create_string_buffer((rows - 2) * (columns - 2))
        box = self.address, squares, result, rows, columns
        while (done := self._kernels.inside(*box, done)) < len(result):
            self.answer()
        return result.raw

    def answer(self) -> None:
        """Fill in the neighborhood at which a kernel has stopped, if it stopped for that."""
        header = self.header
        if not header.is_asking:
            return
        header.is_asking = False
        state, places = self._lookup.ask(bytes(header.question))
        if 2 * header.used > header.room:
            self._make_room()
        self._kernels.remember(self.address, state, places)

    def _make_room(self) -> None:
        room = min(2 * self.header.room, MOST_ENTRIES)
        # The old entries are kept as well, in case Ctrl-C comes before the header points away.
        self._buffers.append(create_string_buffer(room * ENTRY))
        self._kernels.move(self.address, self._buffers[-1], room)
        del self._buffers[:-1]


def native_table(kernels: Kernels, lookup: Lookup) -> NativeTable:
    """The current thread's table for a lookup. Each thread has its own, so none needs a lock."""
    if not hasattr(lookup.of_this_thread, "table"):
        lookup.of_this_thread.table = NativeTable(kernels, lookup)
    table: NativeTable = lookup.of_this_thread.table
    return table


class NativeBytesBoard(BytesBoard):
    """A `BytesBoard` that is stepped in C."""

    kernels: Kernels

    def __init__(self, kernels: Kernels, lookup: Lookup, region: Region, edges: Edges) -> None:
        super().__init__(lookup, region, edges)
        self.kernels = kernels

    def __reduce__(self) -> tuple[Any, ...]:
        """Machine code cannot be pickled. The copy moves to it again when it is stepped."""
        return BytesBoard, (self._lookup, self._region, self.edges)

    def _step_inside(self, squares: bytes, columns: int) -> bytes:
        return native_table(self.kernels, self._lookup).step_inside(squares, columns)
