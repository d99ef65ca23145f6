"""PNG and animated GIF, drawn with Pillow."""

from collections.abc import Callable, Iterator
from io import BytesIO
from math import isqrt
from typing import BinaryIO

from PIL import Image

from life.formats.palette import COLORS, LINE, Picture, shrunk
from life.framing import placed
from life.sheet import Sheet, check_size

SIDE = 800  # pixels that a picture's longer side aims at
LARGEST_CELL = 24  # pixels
FRAME_MILLISECONDS = 100
# Pillow merges equal frames and fails past 655 s of them, and it keeps every frame in memory.
MAX_FRAMES = 6000
_GIF_PIXELS = 400_000_000


def png(picture: Picture) -> bytes:
    """One generation, at no less than a pixel a cell."""
    file = BytesIO()
    sheet = picture.sheet if picture.sheet.squares else Sheet(1, 1, "\0")
    _drawn(sheet, SIDE).save(file, "PNG")
    return file.getvalue()


def write_gif(file: BinaryIO, pictures: Callable[[], Iterator[Picture]]) -> None:
    """An endless animation. The pictures are made twice: first to find a view that holds all."""
    boxes = [(y, x, y + sheet.rows, x + sheet.columns) for sheet, y, x in pictures()]
    filled = [box for box in boxes if box[0] < box[2]] or [(0, 0, 1, 1)]
    tops, lefts, bottoms, rights = zip(*filled, strict=True)
    top, left = min(tops), min(lefts)
    rows, columns = max(bottoms) - top, max(rights) - left
    check_size(rows, columns)
    longest = max(rows, columns)
    side = max(1, min(SIDE, isqrt(_GIF_PIXELS * longest**2 // (len(boxes) * rows * columns))))
    factor = -(-longest // side)

    def frame(picture: Picture) -> Image.Image:
        view = placed(picture.sheet, picture.top - top, picture.left - left, rows, columns, "\0")
        return _drawn(shrunk(view, factor) if factor > 1 else view, side)

    frames = map(frame, pictures())
    next(frames).save(
        file,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=FRAME_MILLISECONDS,
        loop=0,
        optimize=False,
    )


def _drawn(inks: Sheet, side: int) -> Image.Image:
    scale = max(1, min(LARGEST_CELL, side // max(inks.rows, inks.columns)))
    image = Image.frombytes("P", (inks.columns, inks.rows), inks.squares.encode())
    image.putpalette([channel for color in COLORS for channel in color])
    image = image.resize((inks.columns * scale, inks.rows * scale), Image.Resampling.NEAREST)
    if scale >= 5:  # room for lines between the cells
        image = image.crop((0, 0, image.width + 1, image.height + 1))
        for x in range(0, image.width, scale):
            image.paste(LINE, (x, 0, x + 1, image.height))
        for y in range(0, image.height, scale):
            image.paste(LINE, (0, y, image.width, y + 1))
    return image
