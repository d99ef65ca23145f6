"""Generations as a PNG or an animated GIF, drawn with Pillow."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from itertools import chain
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops, ImageFilter, ImageOps

from life.kinds import Alphabet
from life.space import Box, Edges, Region

from .colors import BACKGROUND, COLORS, GLOW, LINE, OUTSIDE, TRANSPARENT, Colors, colors_of, inks_of
from .framing import Canvas, Framing

LINED_DOT = 5  # the fewest pixels across a cell that leave room for lines between cells

_KEEP = 1  # the GIF "disposal" that leaves a picture in place under the next
_END = b";"


def png(
    alphabet: Alphabet, region: Region, edges: Edges, framing: Framing, start: Box
) -> tuple[bytes, list[str]]:
    """A picture of a pattern that began in the box `start`, and a sentence if it was shrunk."""

    def inks(dots: Box, zoom: int) -> bytes:
        return region.window(dots, zoom, inks_of(alphabet, zoom))

    canvas = framing.canvas(start, region.bounds, edges != "open", [inks])
    image = drawn(inks(canvas.dots, canvas.zoom), canvas)
    image.putpalette(list(chain(*colors_of(alphabet))))
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue(), canvas.notes()


def drawn(inks: bytes, canvas: Canvas) -> Image.Image:
    """Scale the dots up to an image with an ink for each pixel. It has no palette yet."""
    image = Image.frombytes("L", (canvas.dots.columns, canvas.dots.rows), inks)
    if canvas.glow:
        image = _glowing(image)
    size = image.width * canvas.scale, image.height * canvas.scale
    image = image.resize(size, Image.Resampling.NEAREST)
    if canvas.scale >= LINED_DOT and not (canvas.zoom or canvas.glow):
        image.paste(LINE, mask=_lines(size, canvas.scale))
    return ImageOps.expand(image, canvas.border, OUTSIDE)


def _mask_of(image: Image.Image) -> Image.Image:
    """A mask that covers the pixels that aren't 0."""
    return image.point([0] + [255] * 255)


def _glowing(dots: Image.Image) -> Image.Image:
    lit = _mask_of(dots)
    glowing = Image.new("L", dots.size, BACKGROUND)
    glowing.paste(GLOW, mask=lit.filter(ImageFilter.MaxFilter(3)))
    glowing.paste(dots, mask=lit)
    return glowing


@lru_cache(maxsize=1)  # every picture of an animation has the same
def _lines(size: tuple[int, int], scale: int) -> Image.Image:
    """A mask that covers the top and the left side of each cell."""
    width, height = size
    mask = Image.new("1", size)
    for x in range(0, width, scale):
        mask.paste(1, (x, 0, x + 1, height))
    for y in range(0, height, scale):
        mask.paste(1, (0, y, width, y + 1))
    return mask


def write_gif(
    file: BinaryIO, alphabet: Alphabet, images: Iterable[Image.Image], fps: float
) -> None:
    """An endless loop of images from `drawn`, written one at a time.

    Pillow's `save_all` would hold them all in memory, which is gigabytes for a long run.
    """
    before = None
    for number, image in enumerate(images):
        options = {"duration": _milliseconds(number, fps), "disposal": _KEEP}
        colors = colors_of(alphabet)
        if before is None:
            first_colors = colors
            sample = _colored(image.copy(), colors)
            header, _ = GifImagePlugin.getheader(sample, info={"loop": 0, "optimize": False})
            file.writelines(header)
            patch, corner = image, (0, 0)
        else:
            patch, corner = _change(before, image)
            options["transparency"] = TRANSPARENT  # through which the picture before shows
        if colors != first_colors:  # a hidden state has turned up with a color of its own
            patch = _colored(patch, colors)
            options["include_color_table"] = True
        pieces = GifImagePlugin.getdata(patch, corner, **options)
        file.writelines(pieces)
        pieces.clear()  # or Pillow would hold them until the next collection of garbage
        before = image
    file.write(_END)


def _colored(image: Image.Image, colors: Colors) -> Image.Image:
    with_transparent = (*colors, COLORS[0])[:256]
    image.putpalette(list(chain(*with_transparent)))
    return image


def _change(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest patch that turns one image into the next, and its top left corner."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    changed = _mask_of(difference.crop(box))
    patch = Image.new("L", changed.size, TRANSPARENT)
    patch.paste(after.crop(box), mask=changed)
    return patch, box[:2]


def _milliseconds(number: int, fps: float) -> int:
    """A GIF counts hundredths of a second, so at 30 a second the pictures last 30, 40, 30, ..."""
    return 10 * (round(100 * (number + 1) / fps) - round(100 * number / fps))
