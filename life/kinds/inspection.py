"""Finding all that the code of a user's cell can read, without running it.

A table can stand for `evolve` only if its answers depend on nothing but the cell and its neighbors.
Trying the cell cannot show that, since a rare chance may not come up. So this module follows every
name in the cell's code: to globals, closures and class attributes, to other functions, and on.

It ends in one of two ways. Either all that it reached is plain data, Python code that changes none
of that data, and functions that are known to be pure. The list of those values then identifies the
rule: while the list stays equal, so does the table. Or it meets something else, such as a random
generator, a clock, a file or an assignment to a global, and the cell is *in doubt*.

Attributes are followed by name alone, whatever object the code asks for them. That can only reach
too much, so an error is on the side of doubt.
"""

import builtins
import gc
import sys
from collections import deque
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from .bytecode import Executed, usage_of

_PURE_MODULES = set(
    """abc bisect builtins cmath collections copy dataclasses enum fractions functools itertools
    math numbers numpy operator re reprlib string types typing life.analysis life.cells life.kinds
    """.split()  # noqa: SIM905 (a table)
)
_IMPURE_BUILTINS = {"__import__", "delattr", "eval", "exec", "globals", "id", "input", "setattr"}
_HEAP_TYPE = 1 << 9  # the flag that every class written in Python has
_PLAIN_DATA = type(None), bool, int, float, complex, str, bytes, range
# What the package itself asks of a cell, besides its special methods.
_HOOKS = {"evolve", "mutate", "tally", "_alive", "_with"}
_ANY_NAME = {"getattr", "vars", "__dict__", "attrgetter", "methodcaller"}
_CHANGING_METHODS = set(
    """__setitem__ __delitem__ add append appendleft clear discard extend extendleft fill insert
    move_to_end pop popitem popleft remove reverse rotate setdefault sort subtract update
    difference_update intersection_update symmetric_difference_update""".split()  # noqa: SIM905
)


class DoubtError(ValueError):
    """Says why a cell's answers may depend on more than its neighbors."""


class Inspection:
    """One search from some classes and objects. It raises `DoubtError`, or else fills `values`.

    If `executed` is given, only those instructions count.
    """

    def __init__(self, roots: Iterable[object], executed: Executed | None = None) -> None:
        self.values: list[object] = []
        self.cached: list[str] = []
        self._executed = executed
        self._waiting: list[tuple[object, str]] = [(root, "") for root in roots]
        self._own_modules = {"", *(getattr(root, "__module__", "") for root, _ in self._waiting)}
        self._seen: dict[int, tuple[int, object]] = {}  # holding an object keeps its id unique
        self._attributes = set(_HOOKS)
        # Of classes and modules: their module's name, their origin, and the names not yet followed.
        self._namespaces: list[tuple[str, str, dict[str, object]]] = []
        self._containers: list[tuple[object, str]] = []
        while self._waiting:
            while self._waiting:
                self._visit(*self._waiting.pop())
            self._follow_attributes()
        for method in self._attributes & _CHANGING_METHODS:
            for container, origin in self._containers:
                if hasattr(container, method):
                    raise DoubtError(f"may change {origin}")

    def _visit(self, value: Any, origin: str) -> None:
        """`origin` is the name by which the user's own code refers to the value, for messages."""
        if isinstance(value, _PLAIN_DATA):
            self.values += type(value), value
            if type(value) in _PLAIN_DATA:
                return
        if id(value) in self._seen:
            self.values.append(self._seen[id(value)][0])
            return
        self._seen[id(value)] = len(self._seen), value
        if isinstance(value, FunctionType):
            self._visit_function(value, origin)
        elif isinstance(value, type):
            self._visit_class(value, origin)
        elif isinstance(value, ModuleType):
            self.values.append(value)
            self._namespaces.append((value.__name__, origin, dict(vars(value))))
        elif isinstance(value, BuiltinFunctionType) and value.__module__:
            if not _is_pure(value.__module__) or value.__name__ in _IMPURE_BUILTINS:
                raise DoubtError(f"uses {origin}")
            self.values.append(value)
        else:
            self._visit_object(value, origin)

    def _visit_function(self, function: FunctionType, origin: str) -> None:
        code, module = function.__code__, function.__globals__.get("__name__", "")
        self.values.append(code)
        closure = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        if _is_pure(module):  # it may wrap a function of the user's
            self._waiting += [(variable, origin) for variable in closure.values()]
            return
        usage = usage_of(code, self._executed)
        if usage.assigned:
            raise DoubtError(f"changes {origin or min(usage.assigned)}")
        self._attributes |= usage.attributes | (usage.variables & _ANY_NAME)
        self._waiting += (function.__defaults__, origin), (function.__kwdefaults__, origin)
        self._waiting.append((vars(function) or None, origin))
        scopes = closure, function.__globals__, vars(builtins)
        for name in sorted(usage.variables):
            value = next((scope[name] for scope in scopes if name in scope), None)
            self._wait_for(value, name, module, origin)
        for name in sorted(usage.imports):
            if name not in sys.modules and not _is_pure(name):
                raise DoubtError(f"imports {name}")
            self._wait_for(sys.modules.get(name.partition(".")[0]), name, module, origin)

    def _visit_class(self, cls: type, origin: str) -> None:
        self.values.append(cls)
        self._waiting += [(base, origin) for base in cls.__bases__]
        if _is_pure(cls.__module__) and _belongs_to_its_module(cls):
            return
        attributes = dict(vars(cls))
        for name, value in attributes.items():
            if name.startswith("__") and callable(value) and "annotate" not in name:
                if getattr(value, "__objclass__", None) is cls:  # the class is written in C
                    raise DoubtError(f"uses {origin}")
                self._waiting.append((value, origin))
        self._namespaces.append((cls.__module__, origin, attributes))

    def _visit_object(self, value: Any, origin: str) -> None:
        cls, parts = type(value), gc.get_referents(value)
        if hasattr(cls, "__next__"):  # an iterator or a file, which keeps its place
            raise DoubtError(f"uses {origin}")
        if isinstance(value, list | set | dict | deque | bytearray) or hasattr(cls, "tobytes"):
            self._containers.append((value, origin))
        if isinstance(value, Mapping) and hasattr(cls, "copy"):
            parts += value  # the garbage collector leaves out keys that are strings
        elif hasattr(cls, "cache_info"):  # `functools.lru_cache`, which reorders what it holds
            self.cached += sorted(map(repr, parts))
            parts = [value.__wrapped__]
        elif isinstance(value, cached_property):  # which holds a lock
            parts = [value.func]
        elif hasattr(cls, "tobytes"):
            parts = [value.tobytes(), getattr(value, "shape", None)]
        elif isinstance(value, bytearray):
            parts = [bytes(value)]
        elif isinstance(value, BuiltinFunctionType):  # a bound method, such as `log.append`
            self._attributes.add(value.__name__)
            parts.append(value.__name__)
        elif type(fields := getattr(value, "__dict__", None)) is dict:
            parts = [part for part in gc.get_referents(value) if part is not fields]
            parts += *fields, *fields.values()
        self.values.append(len(parts))
        self._waiting += [(part, origin) for part in (*parts, cls)]

    def _follow_attributes(self) -> None:
        """Take up the attributes of classes and modules whose names have turned up since."""
        for module, origin, attributes in self._namespaces:
            if module == "numpy" and "random" in self._attributes:  # which it imports late
                raise DoubtError("uses numpy.random")
            names = attributes.keys() & self._attributes
            if self._attributes & _ANY_NAME and not _is_pure(module):
                names = {name for name in attributes if not name.startswith(("__", "_abc_"))}
            for name in sorted(names):
                self._wait_for(attributes.pop(name), name, module, origin)

    def _wait_for(self, value: object, name: str, module: str, origin: str) -> None:
        self.values.append(name)
        is_own = module in self._own_modules
        if (
            is_own
            and isinstance(value, FunctionType)
            and (value.__module__ or "") in self._own_modules
        ):
            name = ""  # a helper of the user's, in which the cause will have a name of its own
        self._waiting.append((value, name if is_own else origin))


@lru_cache(maxsize=1024)
def _is_pure(module: str) -> bool:
    """Whether it is in a package of `_PURE_MODULES`. Their parts in C start with an underscore."""
    package, *inner = module.lstrip("_").split(".")
    if package == "life":
        return ".".join([package, *inner[:1]]) in _PURE_MODULES
    return package in _PURE_MODULES and "random" not in inner


def _belongs_to_its_module(cls: type) -> bool:
    """A user's class that `exec` or `type` made may claim to be from `builtins` or `abc`."""
    if cls.__module__.startswith("life.") or not cls.__flags__ & _HEAP_TYPE:
        return True
    return getattr(sys.modules.get(cls.__module__), cls.__name__, None) is cls
