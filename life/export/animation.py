"""A run as an animated GIF: how fast it plays, and which part of the plane it shows."""

import os
from base64 import b64encode
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import pairwise, tee
from numbers import Real
from typing import BinaryIO

from life.engine import Board, Timeline
from life.pictures.colors import inks_of
from life.pictures.framing import SIDE, VISIBLE_DOT, Canvas, Framing, Inks, count_lit, zoom_within
from life.pictures.images import drawn, write_gif
from life.plumbing import Progress, ignore
from life.plumbing.files import write_file
from life.space import Box
from life.space.raster import filled_part, reframed

from .saving import format_of
from .thinning import checked_every, divided_up, usual_every

Frames = Iterator[tuple[int, Board]]

USUAL_PICTURES = 400  # the most, unless the user says which generations to show
SLOWEST, FASTEST = 0.1, 50  # pictures a second; browsers slow a faster GIF down
SAMPLES = 16  # how many generations of the run are compared to find where the action is


class Animation:
    """A finished GIF. It plays in a notebook."""

    def __init__(self, gif: bytes) -> None:
        self._gif = gif

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file whose name ends in `.gif`."""
        name = os.fspath(path)
        format_of(name, {".gif": "gif"})
        write_file(name, self._gif)

    def __repr__(self) -> str:
        return f"<Animation, a GIF of {len(self._gif):,} bytes>"

    def _repr_html_(self) -> str:
        source = f"data:image/gif;base64,{b64encode(self._gif).decode()}"
        return f'<img alt="An animation of Life" src="{source}">'


class Film:
    """The plan for a GIF. An impossible one is refused before anything runs."""

    def __init__(
        self, generations: int, every: int | None, fps: float | None, framing: Framing
    ) -> None:
        self._generations, self._framing = generations, framing
        self._every = checked_every(generations, every, "a GIF")
        self._fps = None if fps is None else _checked_fps(fps)

    def work(self, board: Board) -> int:
        """The generations that progress adds up to. On the open plane the run is made twice."""
        return 2 * self._generations if board.edges == "open" else self._generations

    def write(self, file: BinaryIO, timeline: Timeline, progress: Progress) -> list[str]:
        """Write the GIF, and return a sentence for each choice that the user might not expect."""
        every = self._every or usual_every(timeline, self._generations, USUAL_PICTURES)
        rehearsal = timeline.copy().frames(self._generations, every, progress)
        run = timeline.copy().frames(self._generations, every, progress)
        if timeline.board.edges == "open" and timeline.doubt():  # a second run would differ
            rehearsal, run = tee(run)
        canvas, notes = self._canvas(timeline.board, every, rehearsal)
        if every > 1 and not self._every:
            notes.insert(0, f"the pictures are {every} generations apart; see --every")
        pictures = _as_a_loop(_inks(board, canvas.dots, canvas.zoom) for _, board in run)
        fps = self._fps or _usual_fps(self._pictures(every))
        write_gif(file, timeline.board.alphabet, (drawn(inks, canvas) for inks in pictures), fps)
        return notes + canvas.notes()

    def animation(self, timeline: Timeline) -> Animation:
        """The GIF in memory."""
        file = BytesIO()
        self.write(file, timeline, ignore)
        return Animation(file.getvalue())

    def _pictures(self, every: int) -> int:
        return divided_up(self._generations, every) + 1

    def _canvas(self, first: Board, every: int, rehearsal: Frames) -> tuple[Canvas, list[str]]:
        start, bounded = first.bounds(), first.edges != "open"
        content, samples, notes = start, [first], []
        if not bounded:
            content, samples = self._rehearse(every, rehearsal)
            # Each closer view is looked at in finer dots, and may allow a closer one still.
            while self._framing.view is None and (action := _action(content, samples)):
                content, notes = action, ["what flies far off leaves the view; see --view all"]
        inks: list[Inks] = [partial(_inks, board) for board in samples]
        return self._framing.canvas(start, content, bounded, inks), notes

    def _rehearse(self, every: int, run: Frames) -> tuple[Box, list[Board]]:
        """The box around the whole run, and some of its boards, evenly spaced."""
        reach, samples = Box(), []
        spacing = divided_up(self._pictures(every), SAMPLES)
        for index, (_, board) in enumerate(run):
            reach |= board.bounds()
            if index % spacing == 0:
                samples.append(board)
        return reach, samples


def _action(reach: Box, samples: list[Board]) -> Box | None:
    """The box around the start and all that lingers, if that is a far better view than the whole.

    A few escaping gliders would shrink the rest to a speck. They are told from it by never
    lighting the same dot in two samples in a row.
    """
    if reach.longest * VISIBLE_DOT <= SIDE:
        return None
    zoom = zoom_within(reach, 256)
    dots = reach.zoomed_out(zoom)
    lit = [_inks(board, dots, zoom).translate(b"\0" + b"\1" * 255) for board in samples]
    lingering = 0
    for earlier, later in pairwise(lit):
        lingering |= int.from_bytes(earlier) & int.from_bytes(later)
    core = filled_part(lingering.to_bytes(dots.area), dots)
    if 2 * count_lit(reframed(lit[-1], dots, core)) <= count_lit(lit[-1]):
        return None  # what travels is the main thing
    action = samples[0].bounds() | core.zoomed_in(zoom)
    action = action.padded(action.longest // 16)
    return action if 2 * action.area <= reach.area else None


def _inks(board: Board, dots: Box, zoom: int) -> bytes:
    return board.window(dots, zoom, inks_of(board.alphabet, zoom))


def _as_a_loop(pictures: Iterator[bytes]) -> Iterator[bytes]:
    """Drop the last pictures if they equal the first, which the looping GIF shows next anyway."""
    yield (first := next(pictures))
    held_back = 0
    for picture in pictures:
        if picture == first:
            held_back += 1
        else:
            yield from [first] * held_back
            yield picture
            held_back = 0


def _usual_fps(pictures: int) -> float:
    if pictures <= 60:
        return 10
    return 20 if pictures <= 200 else 25


def _checked_fps(fps: float) -> float:
    if isinstance(fps, bool) or not isinstance(fps, Real):
        raise TypeError(f"fps must be a number, not {fps!r}")
    if not SLOWEST <= fps <= FASTEST:
        raise ValueError(f"fps must be from {SLOWEST} to {FASTEST}, not {fps}")
    return float(fps)
