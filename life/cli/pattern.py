"""List the library of patterns, or write one pattern in any format.

examples:
  life pattern                          list the library
  life pattern glider -o glider.txt     grid text: "45 78", then the rows
  life pattern gun.lif -o gun.rle       convert a file
  life pattern acorn --format cells     LifeWiki's plaintext
"""

from argparse import Namespace

from life.cli.boards import SOURCE, add_board, add_output, announce, chosen_pattern, chosen_start
from life.cli.options import Parser, output, say
from life.formats.library import library
from life.formats.patterns import ALIVE, DEAD, WRITERS
from life.grid.loading import kind_of, symbols_in
from life.grid.saving import EXTENSIONS, encode, encode_start, format_of, write


def configure(parser: Parser) -> None:
    parser.add_argument("source", nargs="?", metavar=SOURCE, help="a pattern; - is stdin")
    parser.add_argument("--format", choices=WRITERS, help="default: by the name of -o, or grid")
    add_output(parser, EXTENSIONS)
    add_board(parser)


def run(arguments: Namespace) -> int:
    path = arguments.output
    if arguments.source is None:
        if path or arguments.format:
            raise ValueError("name a pattern to write; `life pattern` lists them")
        for name, pattern in library().items():
            print(f"{name:23}{kind_of(pattern).__name__:21}{pattern.comments[0]}")
        return 0
    form = arguments.format or (format_of(path) if path else "grid")
    if path and path.lower().endswith(tuple(EXTENSIONS)) and format_of(path) not in (form, "grid"):
        raise ValueError(f"--format {form} contradicts the name {path}")
    pattern = chosen_pattern(arguments)
    if form == "grid":
        arguments.edges = arguments.edges or pattern.edges or "dead"
    start = chosen_start(arguments, pattern)
    if form == "png":
        content, losses = encode(start.life(), form)
    else:
        two_state = symbols_in(pattern.sheet) <= {DEAD, ALIVE}
        content, losses = encode_start(start, form, pattern, two_state)
    if path:
        write(path, content)
    else:
        output([content])
    if arguments.source == "random":
        announce(arguments, start)
    for loss in losses:
        say(loss)
    return 0
