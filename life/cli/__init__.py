"""The command line. Each command is a module with `configure(parser)` and `run(arguments)`.

Read `solve` first. `options` has the parser and `flags` what commands share, while `streams`,
`bar` and `report` write. This module is the process: its signals, errors and exit status.
"""

import gc
import signal
import sys
from importlib import import_module
from time import monotonic

from life import __version__

from .options import Parser
from .streams import drop, reader_has_gone, say

COMMANDS = {
    "solve": "run cases and print their generations (the default)",
    "pattern": "list, make and convert patterns",
    "run": "evolve a pattern, and print or save it",
    "analyze": "say what a pattern becomes",
    "watch": "view a board in the terminal",
    "play": "the menu-driven game",
    "check": "verify outputs, and explain what is wrong",
    "generate": "make test inputs",
    "judge": "test a program against the solver",
    "grade": "build and judge a whole class, each student in a sandbox",
}

GRACE = 1.0  # seconds for tidying up, in which another signal is taken for the same request
ENDINGS = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"


def launch() -> int:
    """`main` as a whole process."""
    # Collecting garbage during imports and at the exit would add a tenth to a large solve.
    gc.set_threshold(50_000)
    argv = sys.argv[1:]
    if sys.platform == "win32":
        from life.plumbing.files import expanded

        argv = expanded(argv)
    else:  # a parent may leave it ignored, and then no child's exit status can be read
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    # A viewer that waits in the background must die at once: tidying up would wait for `fg` again.
    stopper = Stopper(("SIGINT",) if argv[:1] in (["watch"], ["play"]) else ENDINGS)
    try:
        return main(argv)
    finally:
        stopper.allow_tidying()
        gc.freeze()


def main(argv: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        if sys.stdout is None:
            raise ValueError("standard output is closed")
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:
            drop(sys.stdout)
        if reader_has_gone(error):
            return 0
        cause = error.strerror or str(error)
        say(f"{error.filename}: {cause}" if error.filename else cause)
    except MemoryError as error:
        say(str(error) or "out of memory")
    except ModuleNotFoundError as error:
        say(f"this needs the library {error.name}: run pip install . in Life's folder")
    except (ValueError, ImportError) as error:
        say(str(error))
    except Exception as error:
        from .plugin import blame

        say(blame(error))
    return 2


def _run(argv: list[str]) -> int:
    name = argv[0] if argv and argv[0] in COMMANDS else ""
    command = import_module(f"life.cli.{name or 'solve'}")
    summary, _, examples = (command.__doc__ or "").partition("\n\n")
    if not name:
        listing = "".join(f"  {name:10}{job}\n" for name, job in COMMANDS.items())
        examples += f"\ncommands (see life COMMAND --help):\n{listing}"
    parser = Parser(f"life {name}".strip(), summary, examples)
    parser.add_argument("--version", action="version", version=f"life {__version__}")
    command.configure(parser)
    arguments = parser.parse(argv[1:] if name else argv)
    arguments.command_line = ["life", *argv]
    status: int = command.run(arguments)
    return status


class Stopper:
    """Turns signals into exceptions, which run `finally` blocks."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._deaf_until = 0.0
        for name in names:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
                signal.signal(number, self._stop)

    def allow_tidying(self) -> None:
        """Ignore signals for a moment, so that cleanup can finish."""
        self._deaf_until = monotonic() + GRACE

    def _stop(self, number: int, _frame: object) -> None:
        if monotonic() > self._deaf_until:
            self.allow_tidying()
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)
