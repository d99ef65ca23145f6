"""Where rule files are sought. A name is matched against a listing, and never used as a path."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeVar

from life.cells import AbstractCell

from .lines import HEADING, NAME

Folder = str | os.PathLike[str] | None
Found = TypeVar("Found")
_GOLLYS_FOLDERS = (
    "~/.golly/Rules",
    "~/Library/Application Support/Golly/Rules",
    "~/AppData/Roaming/Golly/Rules",
    "/usr/local/share/golly/Rules",
    "/usr/share/golly/Rules",
    "/Applications/[Gg]olly*/Rules",
)


class UnknownRuleError(ValueError):
    """No rule that is built in has this name."""


class RuleSearch(NamedTuple):
    """The user's own rule files. They come before the rules that are built in, and then Golly's."""

    folders: tuple[str, ...] = ()
    carried: str = ""  # the rules in the pattern's own file, each line with its number there

    def kind(self, name: str, built_in: Callable[[str], Found]) -> type[AbstractCell] | Found:
        """The class for a rule's name, or a `ValueError` that says where it was sought."""
        if not re.fullmatch(NAME, name):
            return built_in(name)
        if kind := self._carried_kind(name) or _kind_in(self.folders, name, is_installed=False):
            return kind
        try:
            return built_in(name)
        except ValueError as error:
            installed = _gollys_folders()
            if kind := _kind_in(installed, name, is_installed=True):
                return kind
            if not isinstance(error, UnknownRuleError):
                raise
            places = [*(["the pattern file"] if self.carried else []), *self.folders]
            places += installed or ["Golly, which is not installed"]
            sought = "; ".join(dict.fromkeys(places))
            raise ValueError(
                f"no {name}.rule was found in {sought} (--rules adds a folder), and {error}"
            ) from None

    def carried_name(self) -> str:
        """The name of the first rule in the pattern's file, if there is one."""
        heading = HEADING.search(self.carried)
        return heading["name"] if heading else ""

    def _carried_kind(self, name: str) -> type[AbstractCell] | None:
        for heading in HEADING.finditer(self.carried):
            if heading["name"].lower() == name.lower():
                from .reading import kind_at

                return kind_at(heading, heading["name"], is_installed=False)
        return None


def folder_of_rules(folder: Folder) -> tuple[str, ...]:
    """The one that the user has given, if any."""
    if folder is None:
        return ()
    if not os.path.isdir(name := os.fspath(folder)):
        raise ValueError(f"{name} is no folder, so it holds no rule files")
    return (name,)


def beside(path: str) -> tuple[str]:
    """The folder of a pattern. One that has no file, as on stdin, lies in the current folder."""
    return (os.path.dirname(path) or os.curdir,)


def _kind_in(folders: Iterable[str], name: str, is_installed: bool) -> type[AbstractCell] | None:
    for path in _files_named(f"{name}.rule", folders):
        from .reading import kind_in_file

        kind = kind_in_file(path, is_installed)
        if kind and kind.__name__.lower() != name.lower():
            raise ValueError(f"{path} says @RULE {kind.__name__}: make that and its name agree")
        if kind:
            return kind
    return None


def _files_named(wanted: str, folders: Iterable[str]) -> Iterator[str]:
    """Another letter case will do, as it does on Windows and macOS."""
    for folder in folders:
        names = []
        with suppress(OSError):  # a folder may let us open a pattern, but not list what else it has
            names = [name for name in os.listdir(folder) if name.lower() == wanted.lower()]
        for name in sorted(names, key=lambda name: (name != wanted, name)):
            if os.path.isfile(path := os.path.join(folder, name)):
                yield path


def _gollys_folders() -> list[str]:
    """Golly's folders of rules that exist here: the user's own, and then the program's."""
    from glob import glob
    from shutil import which

    folders = [found for each in _GOLLYS_FOLDERS for found in glob(os.path.expanduser(each))]
    if program := which("golly") or which("bgolly"):  # Golly may be unpacked anywhere
        folders.append(os.path.join(os.path.dirname(os.path.realpath(program)), "Rules"))
    return list(filter(os.path.isdir, folders))
