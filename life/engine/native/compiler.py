"""A thin layer over llvmlite: write a function with loops and loads, and get it as a callable."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import CFUNCTYPE, PYFUNCTYPE, byref, c_char, c_int64, c_void_p
from functools import cache, lru_cache, update_wrapper
from threading import Lock
from typing import Any

from llvmlite import binding, ir

Value = Any  # an llvmlite value; the library has no type hints
Kernel = Callable[..., int]
BYTE, INTEGER, POINTER = ir.IntType(8), ir.IntType(64), ir.PointerType()
_compiling = Lock()


class Code:
    """One function of some buffers and then some integers, which returns an integer."""

    def __init__(self, buffers: int, integers: int) -> None:
        self._signature = [c_void_p] * buffers + [c_int64] * integers
        types = [POINTER] * buffers + [INTEGER] * integers
        function = ir.Function(ir.Module(), ir.FunctionType(INTEGER, types), "kernel")
        self.arguments = function.args
        self.ir = ir.IRBuilder(function.append_basic_block())

    def load(self, kind: Value, pointer: Value, *offsets: Value) -> Value:
        """The value some bytes past a pointer."""
        return self.ir.load(self.at(pointer, *offsets), typ=kind, align=1)

    def store(self, value: Value, pointer: Value, *offsets: Value) -> None:
        """Write a value some bytes past a pointer."""
        self.ir.store(value, self.at(pointer, *offsets), align=1)

    def at(self, pointer: Value, *offsets: Value) -> Value:
        """The address some bytes past a pointer."""
        for offset in offsets:
            pointer = self.ir.gep(pointer, [_integer(offset)], source_etype=BYTE)
        return pointer

    @contextmanager
    def loop(self, start: Value, stop: Value, step: Value, *first: Value) -> Iterator[list[Value]]:
        """`for counter in range(start, stop, step)`, which must run at least once.

        Yields the counter and the variables that begin as `first`. The body replaces those in the
        list with their values for the next turn.
        """
        before, body = self.ir.block, self.ir.append_basic_block()
        self.ir.branch(body)
        self.ir.position_at_end(body)
        initial = [_integer(start), *first]
        variables = [self.ir.phi(value.type) for value in initial]
        turn = list(variables)
        yield turn
        # Capping the counter hides it from LLVM's strength reduction, half of the time to compile.
        turn[0] = self.least(self.ir.add(turn[0], _integer(step)), stop)
        for variable, entering, repeating in zip(variables, initial, turn, strict=True):
            variable.add_incoming(entering, before)
            variable.add_incoming(repeating, self.ir.block)
        after = self.ir.append_basic_block()
        self.ir.cbranch(self.less(turn[0], stop), body, after)
        self.ir.position_at_end(after)

    @contextmanager
    def block(self) -> Iterator[Callable[[Value], None]]:
        """Yields a function that jumps to the block's end unless its condition holds."""
        end = self.ir.append_basic_block()

        def go_on_if(condition: Value) -> None:
            rest = self.ir.append_basic_block()
            self.ir.cbranch(condition, rest, end)
            self.ir.position_at_end(rest)

        yield go_on_if
        self.ir.branch(end)
        self.ir.position_at_end(end)

    def less(self, a: Value, b: Value) -> Value:
        """Whether one integer is below another."""
        return self.ir.icmp_signed("<", _integer(a), _integer(b))

    def least(self, a: Value, b: Value) -> Value:
        """The smaller of two integers."""
        return self.ir.select(self.less(a, b), _integer(a), _integer(b))

    def compile(self, result: Value = 0, parallel: bool = False) -> Kernel:
        """End the function, and turn it into machine code.

        A `parallel` one releases the GIL, which costs a brief function more than it gains.
        """
        self.ir.ret(_integer(result))
        cpu, features = host()
        target = binding.Target.from_triple(binding.get_process_triple())
        machine = target.create_target_machine(cpu=cpu, features=features, opt=2, jit=True)
        module = binding.parse_assembly(str(self.ir.module))
        module.verify()
        engine = binding.create_mcjit_compiler(module, machine)
        engine.finalize_object()
        prototype = (CFUNCTYPE if parallel else PYFUNCTYPE)(c_int64, *self._signature)
        function: Any = prototype(engine.get_function_address("kernel"))
        function.engine = engine  # which owns the code
        return lambda *arguments: call(function, arguments)


def call(function: Kernel, arguments: tuple[int | bytes | bytearray, ...]) -> int:
    """Run machine code, passing buffers by address."""
    return function(
        *[byref(c_char.from_buffer(x)) if type(x) is bytearray else x for x in arguments]
    )


def once(generate: Callable[..., Kernel]) -> Callable[..., Kernel]:
    """Compile each kernel once, also when several threads ask for it together."""
    cached = lru_cache(maxsize=64)(generate)

    def kernel(*arguments: object) -> Kernel:
        with _compiling:
            return cached(*arguments)

    return update_wrapper(lru_cache(maxsize=64)(kernel), generate)


@cache
def host() -> tuple[str, str]:
    """This CPU's name and features."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    try:
        return binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list the features on every platform
        return binding.get_host_cpu_name(), ""


def _integer(value: Value) -> Value:
    return INTEGER(value) if isinstance(value, int) else value
