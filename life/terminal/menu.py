"""The classroom game's questions. They know cells only through their base class."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from inspect import getdoc
from math import ceil
from pathlib import Path
from shutil import get_terminal_size
from textwrap import fill
from typing import TypeVar

from life.cells import KINDS, AbstractCell, ConwayCell
from life.kinds import kind_named
from life.kinds.rules import rule_of
from life.patterns import Pattern
from life.patterns.formats import READERS
from life.patterns.library import find_pattern, library
from life.patterns.placing import CLASSROOM, on_board
from life.patterns.soup import DENSITY, fresh_seed, soup

INTRODUCTION = """\
Welcome to the Game of Life!

John Conway devised it in 1970. Each square of a grid holds a cell, dead or
alive. In every generation all cells look at their neighbors and change at
once, by one simple rule. You choose the rule and the start, and then watch.
"""
_EXTENSIONS = tuple(extension for reader in READERS for extension in reader.EXTENSIONS)
_MOST_FILES = 40
Answer = TypeVar("Answer")


def choose_kind() -> type[AbstractCell] | None:
    """Describe the cells and ask for one. None leaves the choice to the pattern."""
    kinds = [kind for kind in KINDS if issubclass(kind, AbstractCell)]
    for number, kind in enumerate(kinds, 1):
        description = (getdoc(kind) or "").partition("\n")[0]
        print(f"  {number}  {kind.__name__}\n       {description}")
    print(
        f"  {len(kinds) + 1}  The pattern's own\n       Whichever rule it names, such as WireWorld."
    )

    def understood(answer: str) -> type[AbstractCell] | None:
        with suppress(ValueError):
            named = kind_named(answer)
            if issubclass(named, AbstractCell) and named in kinds:
                return named
        return _numbered([*kinds, None], answer)

    return _ask(f"\nWhich cell (1-{len(kinds) + 1})? ", understood)


def choose_pattern(kind: type[AbstractCell] | None) -> tuple[Pattern, int | None]:
    """List the patterns and ask for one. Gives its board, and its seed if it is random."""
    files = sorted(
        p.name for p in Path().iterdir() if p.name.lower().endswith(_EXTENSIONS) and p.is_file()
    )
    names = [*library(), *files[:_MOST_FILES], "random"]
    _list_patterns(kind, files)

    def understood(answer: str) -> tuple[Pattern, int | None]:
        name = _numbered(names, answer) if answer.isdigit() or not answer else answer
        if name.lower() == "random":
            seed = fresh_seed()
            return soup(kind or ConwayCell, CLASSROOM.rows, CLASSROOM.columns, DENSITY, seed), seed
        pattern = find_pattern("./-" if name == "-" else name, kind)  # stdin has the answers
        box = pattern.region.bounds._replace(top=0, left=0)
        if pattern.edges == "open" and CLASSROOM.holds(box):
            pattern = on_board(pattern, edges="dead")
        return pattern, None

    return _ask(f"\nWhich pattern (1-{len(names)}, or a name)? ", understood)


def _list_patterns(kind: type[AbstractCell] | None, files: list[str]) -> None:
    """A pattern has the same number whatever the cell, so that scripts can rely on it."""
    patterns, listed_files = library(), files[:_MOST_FILES]
    print()
    for number, (name, pattern) in enumerate(patterns.items(), 1):
        if not kind or _suits(pattern, kind):
            _describe(number, name, pattern.credits.comments[0])
    if listed_files:
        numbered = enumerate(listed_files, len(patterns) + 1)
        _in_columns([f"{number:3}  {_harmless(name)}" for number, name in numbered])
    _describe(len(patterns) + len(listed_files) + 1, "random", "A board full of random cells")
    if len(files) > _MOST_FILES:
        print(f"     and {len(files) - _MOST_FILES} more files, which you can name")
    if kind:
        print("     The missing numbers were made for other cells, but you may try them.")


def _suits(pattern: Pattern, kind: type[AbstractCell]) -> bool:
    """Whether the pattern was made for these cells, so that it does what its description says."""
    own = pattern.alphabet.kind
    return (rule_of(own) or own) == (rule_of(kind) or kind)


def _describe(number: int, name: str, description: str) -> None:
    start = f"{number:3}  {name:23}"
    width = max(len(start) + 20, get_terminal_size().columns)
    print(fill(description, width, initial_indent=start, subsequent_indent=" " * len(start)))


def wants_another() -> bool:
    """Offer another game."""

    def understood(answer: str) -> bool:
        if answer.lower() not in ("y", "yes", "n", "no"):
            raise ValueError("Please answer y or n.")
        return answer.lower().startswith("y")

    return _ask("\nPlay again (y/n)? ", understood)


def _ask(question: str, understood: Callable[[str], Answer]) -> Answer:
    """Ask until the answer will do. `q` is the same as the end of the input."""
    while True:
        print(question, end="", flush=True)
        try:
            line = sys.stdin.readline() if sys.stdin else ""  # `input` fails on a closed stream
        except KeyboardInterrupt:
            print()  # or the shell's prompt would follow the question
            raise
        answer = line.strip()
        if not line or answer.lower() in ("q", "quit"):
            raise EOFError
        try:
            return understood(answer)
        except (ValueError, OSError) as error:
            print(_harmless(str(error)))


def _numbered(options: Sequence[Answer], answer: str) -> Answer:
    numbered = {str(number): option for number, option in enumerate(options, 1)}
    if answer not in numbered:
        raise ValueError(f"Please enter a number from 1 to {len(options)}, or q to quit.")
    return numbered[answer]


def _in_columns(entries: list[str]) -> None:
    """Print a list down the first column, and then down the next."""
    width = max(map(len, entries))
    columns = min(4, max(1, get_terminal_size().columns // width))
    height = ceil(len(entries) / columns)
    for row in range(height):
        print("".join(entry.ljust(width) for entry in entries[row::height]).rstrip())


def _harmless(text: str) -> str:
    """Text that can neither end its line nor command a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
