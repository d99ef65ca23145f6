"""The parser, with `--cell` and `--engine`. A solve needs this, and not `flags`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from typing import Any, NoReturn, get_args

from life.cells import Kind
from life.engine import Engine
from life.kinds import kind_named

_SHIELD = "\0"  # which no argument can hold


class Parser(ArgumentParser):
    """Reports bad usage as any other bad input, in one line."""

    _takes_command = _needs_command = False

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
        end = argv.index("--") if "--" in argv else len(argv)
        before, after = argv[:end], argv[end + 1 :]
        if self._takes_command:
            arguments = self.parse_intermixed_args(before, Namespace(command=after))
            if self._needs_command and not after:
                self.error("end with -- and the command to run")
            return arguments
        # parse_intermixed_args ignores `--`, so what follows it is shielded while it is parsed.
        arguments = self.parse_intermixed_args(before + [_SHIELD + word for word in after])
        return Namespace(**{name: _unshielded(value) for name, value in vars(arguments).items()})

    def _print_message(self, message: str, file: Any = None) -> None:
        """Writes --help and --version. ArgumentParser's own would hide a failure to do so."""
        print(message, end="", file=file, flush=True)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message.replace(_SHIELD, '')} (see {self.prog} --help)")

    def add_command(self, usage: str, required: bool = True) -> None:
        """Take what follows `--` as a command line of its own."""
        self.usage, self._takes_command, self._needs_command = usage, True, required

    def add_cell(self) -> None:
        """Add `--cell`, also spelled `--rule`."""
        self.add_argument(
            "--cell",
            "--rule",
            type=_kind,
            metavar="KIND",
            help="conway, fredkin, cell, modified-fredkin, seeds, brians-brain, "
            "a rule such as B36/S23, B2-a/S12 or 345/2/4, or module:Class",
        )

    def add_engine(self) -> None:
        """Add `--engine`."""
        self.add_argument(
            "--engine", choices=get_args(Engine), default="auto", help="all give equal results"
        )


def _unshielded(value: object) -> object:
    if isinstance(value, list):
        return [_unshielded(item) for item in value]
    return value.removeprefix(_SHIELD) if isinstance(value, str) else value


def _kind(name: str) -> Kind:
    try:
        if ":" in name and all(part.isidentifier() for part in name.replace(":", ".").split(".")):
            from .plugin import import_kind

            return import_kind(name)
        return kind_named(name)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
