"""A run as a web page that plays it, with a plot of its population."""

import os
from decimal import Decimal
from html import escape
from typing import NamedTuple

from life.conversions import pattern_at
from life.engine import Timeline
from life.pages.rendering import rendered
from life.patterns import Credits
from life.patterns.formats.ruleline import name_of
from life.pictures.framing import Framing
from life.plumbing import Progress
from life.plumbing.files import write_file
from life.space import Box

from .frames import SIDE, packed, rule_file_of
from .saving import TABLE_HEADING, format_of
from .thinning import checked_every, usual_every

USUAL_STEPS = 2000  # the most, unless the user says which generations to show
MEGABYTES = 10  # that the frames may take

_EDGES = {"dead": "dead edges", "wrap": "wrapped edges", "open": "open plane"}


class Player:
    """A finished page. It plays in a notebook."""

    def __init__(self, page: str) -> None:
        self._page = page

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file whose name ends in `.html`."""
        name = os.fspath(path)
        format_of(name, {".html": "html"})
        write_file(name, self._page.encode())

    def __repr__(self) -> str:
        return f"<Player, a page of {len(self._page.encode()):,} bytes>"

    def _repr_html_(self) -> str:
        """The page in an iframe, so that its styles and keys don't affect the notebook."""
        return (
            '<iframe title="A run of Life" style="width: 100%; height: 48rem; border: 0" '
            'sandbox="allow-scripts allow-downloads" allow="clipboard-write *" '
            f'srcdoc="{escape(self._page)}"></iframe>'
        )


class Point(NamedTuple):
    """A generation on the plot."""

    generation: int
    population: int
    share: float  # of the run that is done


def recorded(
    timeline: Timeline,
    credits: Credits,
    generations: int,
    every: int | None,
    framing: Framing,
    progress: Progress,
) -> tuple[Player, list[str]]:
    """The page, and a sentence for each thing that it leaves out, which it also says itself."""
    first, start = timeline.number, timeline.board
    crop = framing.crop(start.bounds(), bounded=start.edges != "open")
    step = checked_every(generations, every, "a page")
    step = step or usual_every(timeline, generations, USUAL_STEPS)
    points, frames, size, is_shrunk = [], [], 0, False
    for number, board in timeline.frames(generations, step, progress):
        point = Point(number, board.population(), (number - first) / (generations or 1))
        points.append(point)
        # Half the room is there from the start, and the rest comes evenly through the run.
        room = MEGABYTES * 10**6 * (1 + point.share) / 2
        if size < room or number == first + generations:
            # Without the comments, which every frame would repeat.
            pattern = pattern_at(timeline, credits._replace(comments=()))
            data, zoom = packed(pattern, crop, follows_all=bool(framing.view))
            frames.append(_frame(point, data))
            size += len(data)
            is_shrunk = is_shrunk or zoom > 0
    notes = _notes(min(step, generations), crop, len(points), len(frames), is_shrunk)
    edges = _EDGES[start.edges]
    page = rendered(
        "player",
        credits=credits,
        rule=name_of(start.alphabet.kind),
        board=edges if start.edges == "open" else f"{start.bounds()}, {edges}",
        notes=[note.partition("; see --")[0] for note in notes],  # its reader has no flags
        frames=frames,
        rule_file=rule_file_of(start.alphabet),
        plot=_plot(points, is_thinned=len(points) <= generations),
        table=TABLE_HEADING + "".join(f"{each.generation},{each.population}\n" for each in points),
    )
    return Player(page), notes


def _frame(point: Point, data: str) -> dict[str, object]:
    """What `player.js` is given."""
    return {
        "generation": f"{point.generation:,}",
        "population": f"{point.population:,}",
        "share": round(point.share, 4),
        "packed": data,
    }


def _notes(step: int, crop: Box | None, sampled: int, kept: int, is_shrunk: bool) -> list[str]:
    notes = []
    if step > 1:
        notes.append(f"the run and its plot are sampled every {step:,} generations; see --every")
    if kept < sampled:
        notes.append(
            f"only {kept:,} of the {sampled:,} frames fit in {MEGABYTES} MB, so some are skipped"
        )
    if crop:
        notes.append(f"the view is cropped to {crop} from row {crop.top}, column {crop.left}")
    if is_shrunk:
        notes.append(f"large generations are shrunk to {SIDE:,} dots across; see --view")
    return notes


def _plot(points: list[Point], is_thinned: bool) -> dict[str, str]:
    """The line is in a square of side 1000, whose top is the highest population."""
    peak = max(point.population for point in points)
    corners = [(each.share, 1 - each.population / (peak or 1)) for each in points]
    return {
        "line": " ".join(f"{1000 * x:.1f},{1000 * y:.0f}" for x, y in corners),
        "peak": f"{'Highest sampled' if is_thinned else 'Peak'} population {_label(peak)}",
        "first": _label(points[0].generation),
        "last": _label(points[-1].generation),
    }


def _label(number: int) -> str:
    """Short enough for the plot on a phone."""
    return f"{number:,}" if number < 10**13 else f"{Decimal(number):.3e}"
