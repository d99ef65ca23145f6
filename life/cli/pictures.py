"""The flags that shape a picture, which `pattern` and `run` share."""

from argparse import Namespace

from life.cli.options import Parser
from life.cli.values import whole
from life.pictures.framing import Framing


def add_framing(parser: Parser) -> None:
    """Add `--scale` and `--view`."""
    parser.add_argument(
        "--scale", type=whole(1, 1000), metavar="PIXELS", help="across a cell of a picture"
    )
    parser.add_argument(
        "--view",
        metavar="AREA",
        help="crop a picture to ROWSxCOLUMNS around the start, or to ROWSxCOLUMNS@TOP,LEFT; "
        "`all` keeps escaping gliders in a GIF",
    )


def chosen_framing(arguments: Namespace, *extensions: str) -> Framing:
    """What the flags ask for. They are refused unless `-o` has one of these extensions."""
    needs_output(arguments, "scale", *extensions)
    needs_output(arguments, "view", *extensions)
    return Framing(arguments.scale, arguments.view)


def needs_output(arguments: Namespace, flag: str, *extensions: str) -> None:
    """Refuse a flag that would have no effect, since `-o` names no file of the right kind."""
    path = arguments.output or ""
    if getattr(arguments, flag) is not None and not path.lower().endswith(extensions):
        raise ValueError(f"--{flag} needs -o with a {' or a '.join(extensions)} file")
