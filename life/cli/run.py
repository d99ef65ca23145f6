"""Evolve a pattern, and print or save the result.

examples:
  life run glider --generations 8 --every 4         print generations 0, 4 and 8
  life run acorn --generations 100 -o acorn.rle     save it, to go on from there later
  life run acorn --generations 5206 -o acorn.png    a picture of the last one
  life run acorn --generations 5206 -o acorn.html   a web page that plays it
  life run r-pentomino --generations 1103 -o r.gif  an animation
  life run gosper-gun --generations 300 --view "40x60@-3,-3" --fps 30 -o gun.gif
  life run gosper-gun --generations 1e12 -o gun.png
  life run random --cell B36/S23 --seed 1 --generations 500 -o populations.csv
"""

from argparse import Namespace
from collections.abc import Iterator
from os.path import basename

from life.conversions import pattern_at
from life.engine import Timeline
from life.export import saving
from life.grid import Generation
from life.plumbing import Progress
from life.plumbing.files import protect_inputs, replacing, try_out

from . import flags
from .flags import (
    SOURCE,
    add_board,
    add_framing,
    add_output,
    chosen_framing,
    chosen_start,
    needs_output,
)
from .options import Parser
from .streams import output, progress, say

EXTENSIONS = {**saving.EXTENSIONS, ".gif": "gif", ".html": "html", ".csv": "csv"}
LONGEST_FULL_TABLE = 100_000_000  # generations; a longer run gets a table of USUAL_ROWS at most
USUAL_ROWS = 1000


def configure(parser: Parser) -> None:
    parser.add_argument("source", metavar=SOURCE, help="a pattern; - is stdin")
    parser.add_argument(
        "--generations",
        type=flags.generations(0),
        required=True,
        metavar="N",
        help='how far to run, such as 500, 1e12 or "2^40"',
    )
    parser.add_argument(
        "--every", type=flags.generations(1), metavar="K", help="each Kth generation as well"
    )
    add_output(parser, EXTENSIONS)
    add_framing(parser)
    parser.add_argument(
        "--fps", type=flags.real(0.1, 50), metavar="N", help="a GIF's pictures a second"
    )
    add_board(parser)
    parser.add_engine()


def run(arguments: Namespace) -> int:
    path, generations, every = arguments.output, arguments.generations, arguments.every
    needs_output(arguments, "fps", ".gif")
    needs_output(arguments, "scale", ".png", ".gif")
    framing = chosen_framing(arguments, ".png", ".gif", ".html")
    form = saving.format_of(path, EXTENSIONS) if path else "text"
    if every and form not in ("text", "gif", "html", "csv"):
        raise ValueError(f"{path} holds one generation; --every needs .gif, .html, .csv or no -o")
    film = None
    if form == "gif":
        from life.export.animation import Film

        film = Film(generations, every, arguments.fps, framing)
    elif form == "png":
        import life.pictures.images  # noqa: F401  # so that a missing Pillow shows now
    elif form == "html":
        from life.export.player import recorded
        from life.pages.rendering import environment

        environment()
    protect_inputs([path], [arguments.source])
    timeline, credits = chosen_start(arguments)
    notes = []
    work = film.work(timeline.board) if film else generations
    with progress(work, prints=bool(every and not path)) as tell:
        if not path:
            output(_frames(timeline, generations, every, tell))
        elif film:
            with replacing(path) as file:
                notes = film.write(file, timeline, tell)
        elif form == "html":
            try_out(path)
            credits = credits._replace(name=credits.name or basename(arguments.source))
            player, notes = recorded(timeline, credits, generations, every, framing, tell)
            player.save(path)
        elif form == "csv":
            notes = _write_table(path, timeline, generations, every, tell)
        else:
            try_out(path)
            start = timeline.board.bounds()
            timeline.advance(generations, tell)
            pattern = pattern_at(timeline, credits)
            notes = saving.save(pattern, path, form, arguments.lossy, framing, start)
    say(*notes)
    return 0


def _write_table(
    path: str, timeline: Timeline, generations: int, chosen: int | None, tell: Progress
) -> list[str]:
    every, notes = chosen or 1, []
    if not chosen and generations > LONGEST_FULL_TABLE:
        while generations > every * USUAL_ROWS:
            every *= 10
        notes.append(f"the rows are {every} generations apart; see --every")
    with replacing(path) as file:
        file.write(saving.TABLE_HEADING.encode())
        for number, board in timeline.frames(generations, every, tell):
            file.write(b"%d,%d\n" % (number, board.population()))
    return notes


def _frames(
    timeline: Timeline, generations: int, every: int | None, tell: Progress
) -> Iterator[bytes]:
    """The text of the chosen generations, a blank line apart."""
    if not every:
        timeline.advance(generations, tell)
        yield bytes(Generation(timeline.number, timeline.board))
        return
    for number, board in timeline.frames(generations, every, tell):
        if timeline.elapsed:
            yield b"\n"
        yield bytes(Generation(number, board))
