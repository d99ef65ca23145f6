"""The parser, with `--cell` and `--engine`. A solve needs this, and not `flags`."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from contextlib import suppress
from typing import Any, NoReturn, get_args

from life.cells import Kind
from life.engine import Engine
from life.kinds import kind_named

_SHIELD = "\0"  # a prefix that hides a dash from argparse; no real argument has a NUL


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
            return self._with_kind(arguments)
        # parse_intermixed_args ignores `--`, so what follows it is shielded while it is parsed.
        arguments = self.parse_intermixed_args(before + [_SHIELD + word for word in after])
        values = {name: _unshielded(value) for name, value in vars(arguments).items()}
        return self._with_kind(Namespace(**values))

    def _with_kind(self, arguments: Namespace) -> Namespace:
        """The class for `--cell` is found last, since it may depend on `--rules`."""
        if getattr(arguments, "cell", None) is not None:
            try:
                arguments.cell = _kind(arguments)
            except ValueError as error:
                self.error(f"argument --cell/--rule: {error}")
        return arguments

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
            metavar="KIND",
            help="conway, fredkin, cell, modified-fredkin, seeds, brians-brain, "
            "a rule such as B36/S23, B2-a/S12, 345/2/4, WireWorld or LifeHistory, "
            "a .rule file or its name, or module:Class",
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


def _kind(arguments: Namespace) -> Kind:
    if "rules" not in arguments:
        with suppress(ValueError):  # so that a solve loads no more than it needs
            return kind_named(arguments.cell)
    from .plugin import own_kind

    return own_kind(arguments.cell, vars(arguments).get("source"), vars(arguments).get("rules"))
