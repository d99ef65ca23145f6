"""Evolve a pattern, and print or save the result.

examples:
  life run glider --generations 8 --every 4         print generations 0, 4 and 8
  life run acorn --generations 5206 -o acorn.png    a picture of the last one
  life run r-pentomino --generations 1103 -o r.gif  an animation
  life run gosper-gun --generations 300 --view "40x60@-3,-3" --fps 30 -o gun.gif
  life run gosper-gun --generations 1e12 -o gun.png
  life run random --cell B36/S23 --seed 1 --generations 500 -o populations.csv
"""

from argparse import Namespace
from collections.abc import Iterator

from life.cli import values
from life.cli.boards import SOURCE, add_board, add_output, announce, chosen_pattern, on_chosen_board
from life.cli.options import Parser
from life.cli.pictures import add_framing, chosen_framing, needs_output
from life.cli.progress import progress
from life.cli.streams import output, say
from life.engine.timeline import Progress, Timeline
from life.export.recording import EXTENSIONS, Recording
from life.grid import Generation, timeline_of


def configure(parser: Parser) -> None:
    parser.add_argument("source", metavar=SOURCE, help="a pattern; - is stdin")
    parser.add_argument(
        "--generations",
        type=values.generations(0),
        required=True,
        metavar="N",
        help='how far to run, such as 500, 1e12 or "2^40"',
    )
    parser.add_argument(
        "--every", type=values.generations(1), metavar="K", help="each Kth generation as well"
    )
    add_output(parser, EXTENSIONS)
    add_framing(parser)
    parser.add_argument(
        "--fps", type=values.real(0.1, 50), metavar="N", help="a GIF's pictures a second"
    )
    add_board(parser)
    parser.add_engine()


def run(arguments: Namespace) -> int:
    path, generations, every = arguments.output, arguments.generations, arguments.every
    needs_output(arguments, "fps", ".gif")
    framing = chosen_framing(arguments, ".png", ".gif")
    recording = Recording(path, generations, every, arguments.fps, framing) if path else None
    pattern = on_chosen_board(arguments, chosen_pattern(arguments))
    timeline = timeline_of(pattern, arguments.engine)
    announce(arguments, pattern)
    if recording:
        with progress(recording.work(timeline), prints=False) as tell:
            notes = recording.save(timeline, tell)
        for note in notes:
            say(note)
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
