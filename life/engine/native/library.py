"""The kernels that this process has loaded, from the cache or from the compiler."""

from contextlib import suppress

from ..kernels import Kernels
from . import cache, compiler
from .compiler import CompilerError
from .unit import Unit

_REMEDY = """install gcc or clang, name one in $CC, or run pip install ".[fast]" in Life's folder"""


class Library:
    """The kernels that are loaded, by their C source."""

    def __init__(self) -> None:
        self.failure = ""  # once the compiler has failed: why, and what to do about it
        self._loaded: dict[Unit, Kernels | None] = {}  # None if the cache on disk lacks it

    def precompiled(self, unit: Unit) -> Kernels | None:
        """The kernels, if they can be had without compiling."""
        if unit not in self._loaded:
            self._loaded[unit] = _from_cache(unit)
        return self._loaded[unit]

    def optional(self, unit: Unit) -> Kernels | None:
        """The kernels, compiled if need be. A compiler that has failed is not run again."""
        if not self.failure:
            with suppress(CompilerError):
                return self.required(unit)
        return self.precompiled(unit)

    def required(self, unit: Unit) -> Kernels:
        """The kernels, compiled if need be, or an error that says why they are not available."""
        if kernels := self.precompiled(unit):
            return kernels
        try:
            kernels = self._loaded[unit] = _compiled(unit)
            return kernels
        except CompilerError as error:
            self.failure = f"{error}; {_REMEDY}"
        except OSError as error:
            self.failure = f"its code could not be built or loaded ({error})"
        raise CompilerError(f"the native engine cannot run: {self.failure}")


LIBRARY = Library()


def _from_cache(unit: Unit) -> Kernels | None:
    with suppress(CompilerError, OSError):
        if path := cache.find(cache.key_for(unit.text)):
            return Kernels(path, unit.files)
    return None


def _compiled(unit: Unit) -> Kernels:
    from tempfile import TemporaryDirectory

    key = cache.key_for(unit.text)
    # Windows can't remove a library that is loaded.
    with TemporaryDirectory(prefix="life-", ignore_cleanup_errors=True) as folder:
        path = compiler.build(unit.text, folder)
        try:
            return Kernels(cache.store(key, path), unit.files)
        except OSError:  # there is no cache, or its disk forbids running code
            return Kernels(path, unit.files)
