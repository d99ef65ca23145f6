"""Which names a function reads and assigns, as its bytecode tells."""

import dis
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Executed = frozenset[tuple[CodeType, int]]  # instructions, by their offset in a function's code


class Usage(NamedTuple):
    """The names that a function reads and assigns, except its local variables."""

    variables: set[str]  # globals, builtins, and those of enclosing functions
    attributes: set[str]
    imports: set[str]
    assigned: set[str]  # variables, and attributes of anything but a local variable
    set_on_locals: set[str]  # attributes, other than those that a constructor gives `self`


@lru_cache(maxsize=1024)
def usage_of(code: CodeType, executed: Executed | None) -> Usage:
    """The names that some code uses, in all of it or only in the instructions that ran."""
    usage = Usage(set(), set(), set(), set(), set())
    is_constructor = code.co_name in ("__init__", "__post_init__") and code.co_argcount
    new_object = code.co_varnames[0] if is_constructor else None
    for operation, name, local in _instructions(code, executed):
        match operation:
            case "LOAD_GLOBAL" | "LOAD_NAME":
                usage.variables.add(name)
            case "LOAD_DEREF" if name in code.co_freevars:
                usage.variables.add(name)
            case "LOAD_ATTR" | "LOAD_METHOD" | "LOAD_SUPER_ATTR" | "IMPORT_FROM":
                usage.attributes.add(name)
            case "LOAD_CONST":  # `hasattr` and the patterns of `match` name attributes by strings
                constants = name if isinstance(name, tuple) else [name]
                usage.attributes.update(each for each in constants if isinstance(each, str))
            case "IMPORT_NAME":
                usage.imports.add(name)
                usage.attributes.update(name.split("."))
            case "STORE_SUBSCR" | "STORE_SLICE" | "DELETE_SUBSCR":
                usage.attributes.add("__setitem__")
            case "STORE_GLOBAL" | "DELETE_GLOBAL" | "DELETE_ATTR":
                usage.assigned.add(name)
            case "STORE_DEREF" if name in code.co_freevars:
                usage.assigned.add(name)
            case "STORE_ATTR" if not local:
                usage.assigned.add(name)
            case "STORE_ATTR" if local != new_object:
                usage.set_on_locals.add(name)
    return usage


def traced(call: Callable[[], T]) -> tuple[T, Executed]:
    """The result of a call, and the instructions that it executed."""
    executed = set()

    def trace(frame: FrameType, _event: str, _argument: object) -> Any:
        frame.f_trace, frame.f_trace_opcodes = trace, True
        executed.add((frame.f_code, frame.f_lasti))
        return trace

    earlier = sys.gettrace()  # that of a debugger, say
    sys._getframe().f_trace_opcodes = True  # noqa: SLF001 (Python 3.12 needs it set beforehand)
    sys.settrace(trace)
    try:
        return call(), frozenset(executed)
    finally:
        sys.settrace(earlier)


def _instructions(code: CodeType, executed: Executed | None) -> Iterator[tuple[str, Any, str]]:
    """Each operation, its argument, and the local variable that was loaded just before, if any.

    Functions and comprehensions within the code count as part of it.
    """
    local, has_run = "", False
    for step in dis.get_instructions(code):
        has_run = has_run or executed is None or (code, step.offset) in executed
        if step.opname == "EXTENDED_ARG":  # a prefix, which is traced in place of its instruction
            continue
        if has_run:
            yield step.opname, step.argval, local
        local, has_run = "", False
        is_shared_local = step.opname == "LOAD_DEREF" and step.argval in code.co_cellvars
        if "LOAD_FAST" in step.opname or is_shared_local:
            # From Python 3.13, one instruction may name two variables.
            local = step.argval[-1] if isinstance(step.argval, tuple) else step.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant, executed)
