"""Evolve a pattern, and print or save the result.

examples:
  life run glider --generations 8 --every 4         print generations 0, 4 and 8
  life run acorn --generations 5206 -o acorn.png    a picture of the last one
  life run gosper-gun --generations 90 -o gun.gif   an animation
  life run random --cell B36/S23 --seed 1 --generations 500 -o populations.csv
"""

from argparse import Namespace
from collections.abc import Iterator

from life.cli.boards import SOURCE, add_board, add_output, announce, chosen_pattern, on_chosen_board
from life.cli.options import Parser, output, say
from life.cli.progress import progress
from life.cli.stopping import tidy_on_signals
from life.cli.values import whole
from life.engine.timeline import Progress, Timeline
from life.export.recording import EXTENSIONS, Recording
from life.grid import Generation, timeline_of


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
    path, generations, every = arguments.output, arguments.generations, arguments.every
    recording = Recording(path, generations, every) if path else None
    pattern = on_chosen_board(arguments, chosen_pattern(arguments))
    timeline = timeline_of(pattern, arguments.engine)
    announce(arguments, pattern)
    if recording:
        with tidy_on_signals(), progress(recording.work(), prints=False) as tell:
            losses = recording.save(timeline, tell)
        for loss in losses:
            say(loss)
    else:
        with progress(generations, prints=bool(every)) as tell:
            output(_frames(timeline, generations, every, tell))
    return 0


def _frames(
    timeline: Timeline, generations: int, every: int | None, tell: Progress | None
) -> Iterator[bytes]:
    """The text of the chosen generations, a blank line apart."""
    if not every:
        timeline.advance(generations, tell)
        yield bytes(Generation(timeline.number, timeline.board))
        return
    for number, board in timeline.frames(generations, every, tell):
        if number:
            yield b"\n"
        yield bytes(Generation(number, board))
