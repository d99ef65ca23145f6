"""Say what a pattern becomes, from which generation, and which objects it leaves.

examples:
  life analyze r-pentomino                       settles at generation 1103
  life analyze ship.rle                          a spaceship's period and speed
  life analyze gosper-gun --generations 1000     not settled: it gains 5 cells every 30
  life analyze random --seed 1 --json            for a script to read
"""

import json
from argparse import Namespace
from dataclasses import asdict

from life.analysis.search import EXPLODED, USUAL_LIMIT, analyze

from .flags import SOURCE, add_board, chosen_start, generations
from .options import Parser
from .streams import progress


def configure(parser: Parser) -> None:
    parser.add_argument("source", metavar=SOURCE, help="a pattern; - is stdin")
    parser.add_argument(
        "--generations",
        type=generations(0),
        metavar="LIMIT",
        help=f"give up after so many generations (default: {USUAL_LIMIT}, "
        f"or on growing past {EXPLODED} cells)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_board(parser)
    parser.add_engine()


def run(arguments: Namespace) -> int:
    timeline, _ = chosen_start(arguments)
    with progress(arguments.generations or USUAL_LIMIT, prints=False) as tell:
        found = analyze(timeline, arguments.generations, tell)
    print(json.dumps(asdict(found)) if arguments.json else found)
    return 0
