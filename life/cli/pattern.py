"""List the library of patterns, or write one pattern in any format.

examples:
  life pattern                          list the library
  life pattern glider -o glider.txt     grid text: "45 78", then the rows
  life pattern gun.lif -o gun.rle       convert a file
  life pattern big.rle -o big.mc        Golly's macrocell format, for huge patterns
  life pattern acorn --format cells     LifeWiki's plaintext
"""

from argparse import Namespace

from life.export.saving import EXTENSIONS, format_of, save
from life.patterns.formats import WRITERS, write_pattern
from life.patterns.library import library
from life.plumbing.files import protect_inputs, try_out

from .flags import (
    SOURCE,
    add_board,
    add_framing,
    add_output,
    announce,
    chosen_framing,
    chosen_pattern,
    on_chosen_board,
)
from .options import Parser
from .streams import output, say


def configure(parser: Parser) -> None:
    parser.add_argument("source", nargs="?", metavar=SOURCE, help="a pattern; - is stdin")
    parser.add_argument("--format", choices=WRITERS, help="default: by the name of -o, or grid")
    add_output(parser, EXTENSIONS)
    add_framing(parser)
    add_board(parser)


def run(arguments: Namespace) -> int:
    path, framing = arguments.output, chosen_framing(arguments, ".png")
    if arguments.source is None:
        if path or arguments.format:
            raise ValueError("name a pattern to write; `life pattern` lists them")
        for name, pattern in library().items():
            print(f"{name:23}{pattern.alphabet.kind.__name__:21}{pattern.credits.comments[0]}")
        return 0
    form = arguments.format or (format_of(path) if path else "grid")
    if path and path.lower().endswith(tuple(EXTENSIONS)) and format_of(path) not in (form, "grid"):
        raise ValueError(f"--format {form} contradicts the name {path}")
    if path:
        protect_inputs([path], [arguments.source])
        try_out(path)
    pattern = chosen_pattern(arguments)
    if form == "grid" and pattern.edges == "open":
        arguments.edges = arguments.edges or "dead"
    pattern = on_chosen_board(arguments, pattern)
    lossy = arguments.lossy or form == "grid"  # grid text is a drawing, for any rule and edges
    if path:
        notes = save(pattern, path, form, lossy, framing)
    else:
        content, notes = write_pattern(pattern, form, lossy)
        output([content])
    if arguments.source == "random":
        announce(arguments, pattern)
    say(*notes)
    return 0
