"""Whether a user's cell may depend on anything but itself and its neighbors.

Only if it does not can a table stand for `evolve`. Trying the cell cannot show that, since a rare
chance may not come up. So before it is run, this module follows every name in its code: to globals,
closures and class attributes, to other functions, and on. Attributes are followed by name alone,
whichever object the code asks for them.

The cell is *in doubt* if that reaches compiled code that is not known to be pure, such as a random
generator or a clock, or an assignment to a global. Whether it changes a list or the like cannot be
told from its code, so each one that was reached is watched while the table is made.

The search also tells when the user has changed a rule: it then reaches other values than before.
"""

import builtins
import gc
import sys
from collections import defaultdict, deque
from collections.abc import Iterable
from copy import copy
from functools import cached_property, lru_cache
from operator import is_
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from life.cells import AnyCell, Neighbors

from .alphabet import is_built_in, successor
from .bytecode import Executed, usage_of

_PURE_MODULES = set(
    """abc argparse bisect builtins cmath collections copy dataclasses decimal enum fractions
    functools itertools json math numbers numpy operator re reprlib string types typing
    life.analysis life.cells life.kinds""".split()  # noqa: SIM905 (a table)
)
# The exceptions within those modules.
_IMPURE_IN_NUMPY = {"datetime64", "fromfile", "genfromtxt", "load", "loadtxt", "memmap", "random"}
_IMPURE_NAMES = {"__import__", "delattr", "eval", "exec", "globals", "id", "input", "setattr"}
_IMPURE_NAMES |= _IMPURE_IN_NUMPY
_PLAIN_DATA = {type(None), bool, int, float, complex, str, bytes, range}
_HEAP_TYPE = 1 << 9  # the flag that every class written in Python has
# What the package itself asks of a cell, besides its special methods.
_HOOKS = {"evolve", "mutate", "tally", "_alive", "_with", "symbols", "dead"}
# Code that uses one of these may ask for an attribute whose name it has computed.
_ANY_NAME = {"getattr", "vars", "__dict__", "attrgetter", "methodcaller"}


class DoubtError(ValueError):
    """Says why a cell's answers may depend on more than its neighbors."""


class Inspection:
    """One search from some classes and objects, which may raise `DoubtError`.

    If `executed` is given, only those instructions count. A value's *origin* is the name by which
    the user's own code refers to it, for messages.
    """

    def __init__(self, roots: Iterable[object], executed: Executed | None = None) -> None:
        self._roots, self._executed = tuple(roots), executed
        self._waiting: list[tuple[object, str]] = [(root, "") for root in self._roots]
        self._reached: list[object] = []  # every value, in the order of the search
        self._own_modules = {"", *(getattr(root, "__module__", "") for root, _ in self._waiting)}
        self._seen: dict[int, object] = {}  # holding an object keeps its id unique
        self._attributes = set(_HOOKS)
        self._set_on_locals: set[str] = set()  # attributes that the code sets
        self._outside_attributes: set[str] = set()  # those of the classes and objects reached
        # Of classes and modules: their module's name, their origin, and the names not yet followed.
        self._namespaces: list[tuple[str, str, dict[str, object]]] = []
        self._containers: list[tuple[Any, str]] = []
        while self._waiting:
            while self._waiting:
                self._visit(*self._waiting.pop())
            self._follow_attributes()
        if changed := self._set_on_locals & self._outside_attributes:
            raise DoubtError(f"changes {min(changed)}")
        self._watched = [
            (container, copy(container), origin)
            for container, origin in self._containers
            # Merely reading a `defaultdict` adds keys to it.
            if "__setitem__" in self._attributes or not isinstance(container, defaultdict)
        ]

    def watched_successor(self, cell: AnyCell, neighbors: Neighbors) -> AnyCell:
        """Evolve a cell. If that changes a container, undo the change and raise `DoubtError`."""
        try:
            return successor(cell, neighbors)
        finally:
            if changed := self._changed_containers():
                for container, original, _ in changed:
                    _restore(container, original)
                _, _, origin = changed[0]
                raise DoubtError(f"changes {origin or 'outside data'}")

    def is_outdated(self) -> bool:
        """Whether anything that the code can reach has been changed or replaced since."""
        try:
            now = Inspection(self._roots)
        except DoubtError:
            return True
        is_same = _has_same_items(now._reached, self._reached)
        return not is_same or bool(self._changed_containers())

    def _changed_containers(self) -> list[tuple[Any, Any, str]]:
        return [
            (container, original, origin)
            for container, original, origin in self._watched
            if not _has_same_items(container, original)
        ]

    def _visit(self, value: Any, origin: str) -> None:
        self._reached.append(value)
        if type(value) in _PLAIN_DATA or id(value) in self._seen:
            return
        self._seen[id(value)] = value
        if isinstance(value, FunctionType):
            self._visit_function(value, origin)
        elif isinstance(value, type):
            self._visit_class(value, origin)
        elif isinstance(value, ModuleType):
            self._add_namespace(value, value.__name__, origin)
        elif isinstance(value, BuiltinFunctionType) and value.__module__:
            if not _is_pure(value.__module__) or value.__name__ in _IMPURE_NAMES:
                raise _uses(origin)
        else:
            self._visit_object(value, origin)

    def _visit_function(self, function: FunctionType, origin: str) -> None:
        code, module = function.__code__, function.__globals__.get("__name__", "")
        closure = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        if _is_pure(module):
            if function.__name__ in _IMPURE_NAMES:
                raise _uses(origin)
            # A decorator's wrapper is pure, but holds the user's function in its closure.
            self._waiting += [(variable, origin) for variable in closure.values()]
            return
        self._reached.append(code)
        usage = usage_of(code, self._executed)
        if usage.assigned:
            raise DoubtError(f"changes {origin or min(usage.assigned)}")
        self._attributes |= usage.attributes | (usage.variables & _ANY_NAME)
        self._set_on_locals |= usage.set_on_locals
        for part in (function.__defaults__, function.__kwdefaults__, vars(function) or None):
            self._waiting.append((part, origin))
        scopes = closure, function.__globals__, vars(builtins)
        for name in sorted(usage.variables):
            value = next((scope[name] for scope in scopes if name in scope), None)
            self._wait_for(value, name, module, origin)
        for name in sorted(usage.imports):
            if name not in sys.modules and not _is_pure(name):
                raise _uses(origin or name)
            self._wait_for(sys.modules.get(name.partition(".")[0]), name, module, origin)

    def _visit_class(self, cls: type, origin: str) -> None:
        if _is_pure(cls.__module__) and _belongs_to_its_module(cls):
            if cls.__name__ in _IMPURE_NAMES:
                raise _uses(origin)
            return
        self._waiting += [(other, origin) for other in (*cls.__bases__, type(cls))]
        for name, value in vars(cls).items():
            if getattr(value, "__objclass__", None) is cls and callable(value):  # written in C
                raise _uses(origin)
            # Special methods run without being named, except the one for annotations.
            if name.startswith("__") and callable(value) and "annotate" not in name:
                self._waiting.append((value, origin))
        self._add_namespace(cls, cls.__module__, origin)

    def _visit_object(self, value: Any, origin: str) -> None:
        cls, parts = type(value), gc.get_referents(value)
        if hasattr(cls, "__next__"):  # an iterator or a file, which keeps its place
            raise _uses(origin)
        if hasattr(cls, "cache_info"):  # `functools.cache`, whose content follows from its function
            parts = [value.__wrapped__]
        elif isinstance(value, cached_property):  # which holds a lock
            parts = [value.func]
        elif isinstance(value, list | set | dict | deque | bytearray) or _is_array(value):
            self._containers.append((value, origin))
            if getattr(value, "dtype", None) == "object":  # NumPy hides these from the collector
                parts += value.ravel().tolist()
        elif type(fields := getattr(value, "__dict__", None)) is dict:
            self._outside_attributes.update(fields)
            parts = [part for part in gc.get_referents(value) if part is not fields]
            parts += (*fields.keys(), *fields.values())
        if isinstance(value, dict):
            parts += value.keys()  # which the garbage collector leaves out if they are strings
        self._reached += parts
        self._waiting += [(part, origin) for part in (*parts, cls) if type(part) not in _PLAIN_DATA]

    def _add_namespace(self, owner: object, module: str, origin: str) -> None:
        self._namespaces.append((module, origin, dict(vars(owner))))
        if not _is_pure(module):  # a change counts also in an attribute that is not followed
            self._reached += vars(owner).values()
        if not _is_pure(module) or isinstance(owner, type):
            self._outside_attributes.update(vars(owner))

    def _follow_attributes(self) -> None:
        """Take up the attributes of classes and modules whose names have turned up since."""
        for module, origin, attributes in self._namespaces:
            if module == "numpy" and (impure := self._attributes & _IMPURE_IN_NUMPY):
                raise _uses(f"numpy.{min(impure)}")  # which NumPy may not have imported yet
            names = attributes.keys() & self._attributes
            if self._attributes & _ANY_NAME and not _is_pure(module):
                names = {name for name in attributes if not name.startswith(("__", "_abc_"))}
            for name in sorted(names):
                self._wait_for(attributes.pop(name), name, module, origin)

    def _wait_for(self, value: object, name: str, module: str, origin: str) -> None:
        if isinstance(value, FunctionType) and (value.__module__ or "") in self._own_modules:
            name = ""  # a helper of the user's, in which the cause will have a name of its own
        self._waiting.append((value, name if module in self._own_modules else origin))


def _uses(origin: str) -> DoubtError:
    return DoubtError(f"uses {origin or 'code that is not known to be pure'}")


@lru_cache(maxsize=1024)
def _is_pure(module: str) -> bool:
    """Whether a module belongs to `_PURE_MODULES`, whose parts in C start with an underscore."""
    package, *inner = module.lstrip("_").split(".")
    if package == "life":
        return ".".join([package, *inner[:1]]) in _PURE_MODULES
    return package in _PURE_MODULES and "random" not in inner


def _belongs_to_its_module(cls: type) -> bool:
    """A user's class that `exec` or `type` made may claim to be from `builtins` or `abc`."""
    if is_built_in(cls) or not cls.__flags__ & _HEAP_TYPE:
        return True
    return getattr(sys.modules.get(cls.__module__), cls.__name__, None) is cls


def _is_array(value: object) -> bool:
    return hasattr(value, "tobytes") and hasattr(value, "__setitem__")


def _has_same_items(container: Any, original: Any) -> bool:
    """Whether a container still holds the same objects. Comparing them by value might fail."""
    if _is_array(container):
        return bool(container.tobytes() == original.tobytes())
    if isinstance(container, set):  # whose copy may have another order
        return bool(container == original)
    if isinstance(container, dict) and not all(map(is_, container.values(), original.values())):
        return False
    return len(container) == len(original) and all(map(is_, container, original))


def _restore(container: Any, original: Any) -> None:
    if _is_array(container):
        container[:] = original
    elif isinstance(container, set | dict):
        container.clear()
        container.update(original)
    else:
        container.clear()
        container.extend(original)
