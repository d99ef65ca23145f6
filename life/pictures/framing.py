"""Which squares a picture shows, and how large.

A picture is made of *dots*. A dot stands for one square or, when the pattern is too large for
that, for a block that is 2^zoom squares across. It is lit if any square of its block is.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from life.plumbing import at_least, quoted
from life.space import Box

# All in pixels.
SIDE = 800  # what a picture's longer side aims at
LONGEST_SIDE = 1200  # past this, several squares share a dot
LARGEST_DOT = 24
VISIBLE_DOT = 5  # the least that is easy to find in an empty picture
SMALLEST_CELL = 3  # the least at which shapes can be made out
BORDER = 10  # around a bounded board
MAX_PIXELS, MAX_SIDE = 100_000_000, 65_535  # a GIF can have no longer side

SPARSE = 0.01  # a picture with a smaller share of lit dots looks empty
_VIEW = re.compile(r"(\d{1,60})x(\d{1,60})(?:@([-+]?\d{1,60}),([-+]?\d{1,60}))?")

Inks = Callable[[Box, int], bytes]  # one generation's inks, for a box of dots at a zoom


class Canvas(NamedTuple):
    """The geometry of a picture, or of every picture of an animation."""

    dots: Box
    zoom: int
    scale: int  # pixels across a dot
    border: int = 0
    glow: bool = False  # around each dot, where they are few

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in pixels."""
        extra = 2 * self.border
        return self.dots.columns * self.scale + extra, self.dots.rows * self.scale + extra

    def notes(self) -> list[str]:
        """What the picture doesn't show by itself."""
        if not self.zoom:
            return []
        across = briefly(1 << self.zoom)
        return [f"each dot stands for {across} by {across} cells; --view crops, for a closer look"]


class Framing:
    """What the user asks of a picture. Whatever is left out is chosen to suit the pattern."""

    def __init__(self, scale: int | None = None, view: str | None = None) -> None:
        self.scale = None if scale is None else at_least(1, scale, "scale")
        self.view = view
        self._crop, self._centered = _read_view(view)

    def crop(self, start: Box, bounded: bool) -> Box | None:
        """The view that was asked for, if any. `start` is the board, or where the pattern began."""
        if not self._crop:
            return None
        crop = self._crop.centered_on(start.middle) if self._centered else self._crop
        if bounded and not (crop & start).area:
            raise ValueError(f"the view {self.view} lies outside the board of {start}")
        return crop & start if bounded else crop

    def canvas(self, start: Box, content: Box, bounded: bool, samples: list[Inks]) -> Canvas:
        """Shows the view that was asked for around `start`, or else the content and a margin."""
        if crop := self.crop(start, bounded):
            box, border = crop, 0
        elif bounded:
            box, border = content, BORDER
        else:
            box, border = content.padded(max(2, content.longest // 20)), 0
        if self.scale:
            return _checked(Canvas(box, 0, self.scale, border))
        return _fitted(box, samples)._replace(border=border)


def zoom_within(box: Box, dots: int) -> int:
    """The closest zoom at which a box is at most so many dots across."""
    zoom = 0
    while box.zoomed_out(zoom).longest > dots:
        zoom += 1
    return zoom


def _fitted(box: Box, samples: list[Inks]) -> Canvas:
    """The most detail that fits. A sparse pattern gives up detail for dots that can be seen."""
    canvas = _at_zoom(box, zoom_within(box, LONGEST_SIDE))
    shares = (count_lit(inks(canvas.dots, canvas.zoom)) / canvas.dots.area for inks in samples)
    if canvas.scale >= VISIBLE_DOT or max(shares) >= SPARSE:
        return canvas
    if box.longest * SMALLEST_CELL <= LONGEST_SIDE:  # the shapes are worth smaller dots
        return Canvas(box, 0, min(VISIBLE_DOT, LONGEST_SIDE // box.longest), glow=True)
    canvas = _at_zoom(box, zoom_within(box, LONGEST_SIDE // VISIBLE_DOT))
    return canvas._replace(scale=max(canvas.scale, VISIBLE_DOT), glow=True)


def _at_zoom(box: Box, zoom: int) -> Canvas:
    dots = box.zoomed_out(zoom)
    return Canvas(dots, zoom, min(LARGEST_DOT, round(SIDE / dots.longest)))


def _checked(canvas: Canvas) -> Canvas:
    width, height = canvas.size
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise ValueError(
            f"a picture of {width:,} by {height:,} pixels is past the limit of {MAX_PIXELS:,} "
            f"pixels or {MAX_SIDE:,} a side: give a smaller view, or no scale"
        )
    return canvas


def count_lit(inks: bytes) -> int:
    """The dots that aren't background, whose ink is 0."""
    return len(inks) - inks.count(0)


def _read_view(view: str | None) -> tuple[Box | None, bool]:
    """The box that a view names, and whether it has yet to be centered."""
    if view is None:
        return None, False
    if not isinstance(view, str):
        raise TypeError(f"view must be a string such as '60x80@-30,-40', not {view!r}")
    text = view.lower().replace(" ", "")
    if text == "all":
        return None, False
    if match := _VIEW.fullmatch(text):
        rows, columns, top, left = map(int, match.groups("0"))
        if rows and columns:
            return Box(top, left, rows, columns), "@" not in text
    raise ValueError(
        f"a view is ROWSxCOLUMNS, ROWSxCOLUMNS@TOP,LEFT or all, such as 60x80 or 60x80@-30,-40, "
        f"but found {quoted(view) if view else 'nothing'}"
    )


def briefly(power_of_two: int) -> str:
    """A power of two as text: "4096", or "2^40" where the digits would be many."""
    return str(power_of_two) if power_of_two < 100_000 else f"2^{power_of_two.bit_length() - 1}"
