"""The kernels that this process has asked for. Each unit is compiled once, and none is stored."""

import os
from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING

from life.plumbing.sharing import Lock
from life.space import Edges

from ..automaton import Automaton
from .compiler import Compilation, CompilerError
from .unit import Unit, unit_for

if TYPE_CHECKING:
    from ..kernels import Kernels


class Library:
    """The kernels that are loaded, and the runs of the compiler that will bring more."""

    def __init__(self) -> None:
        self.failure = ""  # once the compiler has failed: why, and what to do about it
        self._loaded: dict[Unit, Kernels] = {}
        self._building: dict[Compilation, list[Unit]] = {}
        self._lock = Lock()

    def request(self, automata: Iterable[Automaton], edges: Edges) -> bool:
        """Start one run of the compiler for all that is new. False if it has ever failed."""
        units = [unit_for(automaton, edges) for automaton in automata]
        with self._lock.here():
            known = set(self._loaded).union(*self._building.values())
            new = [unit for unit in dict.fromkeys(units) if unit not in known]
            if new and not self.failure:
                texts = [
                    f"#define NAME(name) name##_{n}\n{each.text}" for n, each in enumerate(new)
                ]
                try:
                    self._building[Compilation(texts)] = new
                except (OSError, ImportError, MemoryError) as error:
                    self.failure = _cause(error)
            return not self.failure

    def if_ready(self, automaton: Automaton, edges: Edges, patience: float) -> "Kernels | None":
        """The kernels, or None if the compiler has failed, or is still at work after `patience`.

        That is in seconds since the compiler started, so asking again never adds to the wait.
        """
        unit = unit_for(automaton, edges)
        if unit not in self._loaded:
            with self._lock.here():
                self.request([automaton], edges)
                for compilation, units in list(self._building.items()):
                    self._collect(compilation, patience if unit in units else 0)
        return self._loaded.get(unit)

    def required(self, automaton: Automaton, edges: Edges) -> "Kernels":
        """The kernels, or an error that says why they are not to be had."""
        with self._lock.here():
            self.failure = ""  # whoever insists gets another try
            if kernels := self.if_ready(automaton, edges, patience=inf):
                return kernels
            raise CompilerError(f"the native engine cannot run: {self.failure}")

    def forget_the_parent(self) -> None:
        """After a fork: only the parent can wait for its compilers."""
        self._building.clear()

    def _collect(self, compilation: Compilation, patience: float) -> None:
        try:
            from ..kernels import Kernels  # not sooner: the compiler starts first

            if not (path := compilation.library(patience)):
                return
            for number, unit in enumerate(self._building[compilation]):
                self._loaded[unit] = Kernels(path, number, unit.on_plane)
        except (OSError, ImportError, MemoryError, AttributeError) as error:
            self.failure = _cause(error)
        del self._building[compilation]
        compilation.close()


LIBRARY = Library()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=LIBRARY.forget_the_parent)


def _cause(error: Exception) -> str:
    if isinstance(error, CompilerError):
        remedy = 'install gcc or clang, name one in $CC, or run pip install ".[fast]"'
        return f"{error}; {remedy} in Life's folder"
    return f"its code could not be built or loaded ({str(error) or 'out of memory'})"
