"""The kernels that this process has asked for. Each source is compiled once, and none is stored."""

from collections.abc import Iterable
from math import inf
from threading import RLock
from typing import TYPE_CHECKING

from life.engine.automaton import Automaton
from life.engine.native.compiler import Compilation
from life.engine.native.source import Source, source_for
from life.engine.native.toolchain import CompilerError
from life.space.box import Edges

if TYPE_CHECKING:
    from life.engine.kernels import Kernels

_lock = RLock()
_building: dict[Compilation, list[Source]] = {}
_loaded: dict[Source, "Kernels"] = {}
_failures: list[str] = []


def request(automata: Iterable[Automaton], edges: Edges) -> bool:
    """Start one run of the compiler for all that is new. False if it has failed, now or before."""
    sources = [source_for(automaton, edges) for automaton in automata]
    with _lock:
        known = [*_loaded, *(source for each in _building.values() for source in each)]
        new = [source for source in dict.fromkeys(sources) if source not in known]
        if new and not _failures:
            units = [
                f"#define NAME(name) name##_{n}\n{source.text}" for n, source in enumerate(new)
            ]
            try:
                _building[Compilation(units)] = new
            except (OSError, ImportError, MemoryError) as error:
                _failures.append(_cause(error))
        return not _failures


def kernels_if_ready(automaton: Automaton, edges: Edges, patience: float) -> "Kernels | None":
    """The kernels, or None if the compiler has failed, or is still at work after `patience`.

    That is in seconds since the compiler started, so asking again never adds to the wait.
    """
    source = source_for(automaton, edges)
    if source not in _loaded:
        with _lock:
            request([automaton], edges)
            for compilation, sources in list(_building.items()):
                _collect(compilation, patience if source in sources else 0)
    return _loaded.get(source)


def required_kernels(automaton: Automaton, edges: Edges) -> "Kernels":
    """The kernels, or an error that says why they are not to be had."""
    with _lock:
        _failures.clear()  # whoever insists gets another try
        if kernels := kernels_if_ready(automaton, edges, patience=inf):
            return kernels
        raise CompilerError(f"the native engine cannot run: {advice()}")


def advice() -> str | None:
    """If the compiler has failed: why, and what to do about it."""
    return _failures[-1] if _failures else None


def _collect(compilation: Compilation, patience: float) -> None:
    try:
        from life.engine.kernels import Kernels  # not sooner: the compiler starts first

        if not (path := compilation.library(patience)):
            return
        for number, source in enumerate(_building[compilation]):
            _loaded[source] = Kernels(path, number, source.on_plane)
    except (OSError, ImportError, MemoryError, AttributeError) as error:
        _failures.append(_cause(error))
    del _building[compilation]
    compilation.close()


def _cause(error: Exception) -> str:
    if isinstance(error, CompilerError):
        remedy = "install gcc or clang, name one in $CC, or run pip install '.[fast]'"
        return f"{error}; {remedy} in Life's folder"
    return f"its code could not be built or loaded ({str(error) or 'out of memory'})"
