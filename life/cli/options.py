"""What all commands share: their parser, common flags, and the standard streams."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable
from typing import NoReturn, get_args

from life.cells.handle import Kind
from life.engine.choice import Engine
from life.kinds.names import kind_named
from life.plumbing.text import visible


class Parser(ArgumentParser):
    """Reports bad usage as any other bad input, in one line."""

    _takes_command = False

    def __init__(self, prog: str, summary: str, examples: str) -> None:
        # An abbreviation that works today would stop working when a flag is added.
        super().__init__(
            prog,
            description=summary,
            epilog=examples,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def parse(self, argv: list[str]) -> Namespace:
        """Flags may come between file names. What follows `--` is never a flag."""
        if not self._takes_command:
            return self.parse_args(argv) if "--" in argv else self.parse_intermixed_args(argv)
        end = argv.index("--") if "--" in argv else len(argv)
        arguments = self.parse_intermixed_args(argv[:end], Namespace(command=argv[end + 1 :]))
        if not arguments.command:
            self.error("end with -- and the command to run")
        return arguments

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")

    def add_command(self, usage: str) -> None:
        """Take what follows `--` as a command line of its own."""
        self.usage, self._takes_command = usage, True

    def add_cell(self) -> None:
        """Add `--cell`, also spelled `--rule`."""
        self.add_argument(
            "--cell",
            "--rule",
            type=_kind,
            metavar="KIND",
            help="conway, fredkin, cell, modified-fredkin, seeds, brians-brain, "
            "a rule such as B36/S23, or module:Class",
        )

    def add_engine(self) -> None:
        """Add `--engine`."""
        self.add_argument(
            "--engine", choices=get_args(Engine), default="auto", help="all give equal results"
        )


def output(pieces: Iterable[bytes]) -> None:
    """Write bytes to stdout, through a buffer that loses none also where Python runs unbuffered."""
    with open(sys.stdout.fileno(), "wb", 1 << 15, closefd=False) as file:
        file.writelines(pieces)


def drop_output() -> None:
    """Send stdout nowhere from now on, so that Python doesn't fail at it again on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(message: str) -> None:
    """Write one line to stderr, with control characters spelled out."""
    if sys.stderr:
        print(f"life: {visible(message)}", file=sys.stderr)


def _kind(name: str) -> Kind:
    try:
        if ":" in name and all(part.isidentifier() for part in name.replace(":", ".").split(".")):
            from life.cli.plugin import import_kind

            return import_kind(name)
        return kind_named(name)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
