"""Evolve a pattern, and print or save the result.

examples:
  life run glider --generations 8 --every 4         print generations 0, 4 and 8
  life run acorn --generations 5206 -o acorn.png    a picture of the last one
  life run gosper-gun --generations 90 -o gun.gif   an animation
  life run random --cell B36/S23 --seed 1 --generations 500 -o populations.csv
"""

from argparse import Namespace

from life.cli.boards import SOURCE, add_board, add_output, announce, chosen_pattern, chosen_start
from life.cli.options import Parser, output, say
from life.cli.progress import progress
from life.cli.stopping import tidy_on_signals
from life.cli.values import whole
from life.grid.recording import EXTENSIONS, Recording


def configure(parser: Parser) -> None:
    parser.add_argument("source", metavar=SOURCE, help="a pattern; - is stdin")
    parser.add_argument(
        "--generations", type=whole(0), required=True, metavar="N", help="how far to run"
    )
    parser.add_argument("--every", type=whole(1), metavar="K", help="each Kth generation as well")
    add_output(parser, EXTENSIONS)
    add_board(parser)
    parser.add_engine()


def run(arguments: Namespace) -> int:
    path = arguments.output
    recording = Recording(arguments.generations, arguments.every, path)
    start = chosen_start(arguments, chosen_pattern(arguments))
    life = start.life(arguments.engine)
    announce(arguments, start)
    if path:
        with tidy_on_signals(), progress(recording.work(), prints=False) as tell:
            losses = recording.save(life, tell)
        for loss in losses:
            say(loss)
    else:
        with progress(recording.work(), prints=bool(arguments.every)) as tell:
            output(recording.frames(life, tell))
    return 0
