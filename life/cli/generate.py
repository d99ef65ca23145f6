"""Write inputs within the course's limits, chosen to catch mistakes.

examples:
  life generate --seed 1 > RunLifeConway.in
  life generate --format grid --cases 30     all three kinds, with ages
  life generate --name me                    six files to hand in, me-LifeConway.in.txt and so on
  life generate --max --cases 1 > largest.in one largest legal case, to profile a program
"""

from argparse import Namespace
from collections.abc import Iterable

from life.cells import Kind
from life.course import Case
from life.course.reading import kind_in_name
from life.course.runner import Runner
from life.grading import COURSE_KINDS, limits
from life.grading.limits import write_cases
from life.grading.recipes import USUAL, generate
from life.plumbing.files import create

from .flags import add_format, add_seed, whole
from .options import Parser
from .streams import output, say


def configure(parser: Parser) -> None:
    parser.add_cell()
    parser.add_argument(
        "--cases",
        type=whole(1, limits.CASES),
        metavar="N",
        help=f"default: {USUAL}, or {limits.CASES} with --max",
    )
    add_seed(parser)
    add_format(parser)
    parser.add_argument("--max", action="store_true", help="the largest cases that are legal")
    parser.add_argument("--name", metavar="ID", help="write inputs and outputs, ready to hand in")


def run(arguments: Namespace) -> int:
    def cases(kinds: list[Kind]) -> list[Case]:
        count = arguments.cases or (limits.CASES if arguments.max else USUAL)
        size = "max" if arguments.max else "mixed"
        return generate(kinds, count, arguments.seed, arguments.format == "grid", size)

    kinds = [arguments.cell] if arguments.cell else list(COURSE_KINDS)
    if arguments.name is None:
        output([write_cases(cases(kinds)).encode()])
        say(f"made with --seed {arguments.seed}")
        return 0
    if not arguments.name or kinds[0] not in COURSE_KINDS:
        raise ValueError(
            "--name needs an ID, and one of the course's kinds: conway, fredkin or cell"
        )
    files: dict[str, Iterable[bytes]] = {}
    for kind in kinds:
        stem, chosen = f"{arguments.name}-Life{COURSE_KINDS[kind]}", cases([kind])
        if kind_in_name(stem) is not kind:
            raise ValueError(f"{stem} would be taken for another kind of cell: choose another ID")
        files[f"{stem}.in.txt"] = [write_cases(chosen).encode()]
        files[f"{stem}.out.txt"] = Runner(chosen).transcript()
    create(files)
    say(f"wrote {', '.join(files)} with --seed {arguments.seed}")
    return 0
