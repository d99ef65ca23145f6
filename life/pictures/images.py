"""PNG and animated GIF, drawn with Pillow."""

from collections.abc import Callable, Iterator
from functools import reduce
from io import BytesIO
from math import isqrt
from operator import or_
from typing import BinaryIO

from PIL import Image

from life.kinds.alphabet import Alphabet
from life.pictures.colors import COLORS, LINE, inks_of
from life.space.box import Box, check_size
from life.space.region import Region

SIDE = 800  # pixels that a picture's longer side aims at
LARGEST_CELL = 24  # pixels
FRAME_MILLISECONDS = 100
# Pillow merges equal frames and fails past 655 s of them, and it keeps every frame in memory.
MAX_FRAMES = 6000
_GIF_PIXELS = 400_000_000


def png(alphabet: Alphabet, region: Region) -> bytes:
    """One generation, at no less than a pixel a cell."""
    file = BytesIO()
    _drawn(alphabet, region, _view(region.bounds), 0, SIDE).save(file, "PNG")
    return file.getvalue()


def write_gif(file: BinaryIO, scenes: Callable[[], Iterator[tuple[Alphabet, Region]]]) -> None:
    """An endless animation. The scenes are made twice: first to find a view that holds all."""
    boxes = [region.bounds for _, region in scenes()]
    view = _view(reduce(or_, boxes))
    longest = max(view.rows, view.columns)
    side = max(2, min(SIDE, isqrt(_GIF_PIXELS * longest**2 // (len(boxes) * view.area))))
    zoom = 0
    while max((dots := view.zoomed_out(zoom)).rows, dots.columns) > side:
        zoom += 1
    frames = (_drawn(alphabet, region, dots, zoom, side) for alphabet, region in scenes())
    next(frames).save(
        file,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=FRAME_MILLISECONDS,
        loop=0,
        optimize=False,
    )


def _view(box: Box) -> Box:
    check_size(box.rows, box.columns)
    return box if box.area else Box(0, 0, 1, 1)


def _drawn(alphabet: Alphabet, region: Region, dots: Box, zoom: int, side: int) -> Image.Image:
    scale = max(1, min(LARGEST_CELL, side // max(dots.rows, dots.columns)))
    inks = region.window(dots, zoom, inks_of(alphabet, zoom))
    image = Image.frombytes("P", (dots.columns, dots.rows), inks)
    image.putpalette([channel for color in COLORS for channel in color])
    image = image.resize((dots.columns * scale, dots.rows * scale), Image.Resampling.NEAREST)
    if scale >= 5:  # room for lines between the cells
        image = image.crop((0, 0, image.width + 1, image.height + 1))
        for x in range(0, image.width, scale):
            image.paste(LINE, (x, 0, x + 1, image.height))
        for y in range(0, image.height, scale):
            image.paste(LINE, (0, y, image.width, y + 1))
    return image
