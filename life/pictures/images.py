"""One generation as a picture, drawn with Pillow."""

from functools import lru_cache
from io import BytesIO
from itertools import chain

from PIL import Image, ImageFilter, ImageOps

from life.kinds.alphabet import Alphabet
from life.pictures.colors import BACKGROUND, GLOW, LINE, OUTSIDE, colors_of, inks_of
from life.pictures.framing import Frame, Framing
from life.space.box import Box, Edges
from life.space.region import Region

LINED_DOT = 5  # the fewest pixels across a cell that leave room for lines between cells


def png(alphabet: Alphabet, region: Region, edges: Edges, frame: Frame | None = None) -> bytes:
    """A PNG file, which shows the whole region unless it is given a frame."""
    frame = frame or frame_for(alphabet, region, edges, Framing(), region.bounds)
    image = drawn(region.window(frame.dots, frame.zoom, inks_of(alphabet, frame.zoom)), frame)
    image.putpalette(list(chain(*colors_of(alphabet))))
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def frame_for(
    alphabet: Alphabet, region: Region, edges: Edges, framing: Framing, start: Box
) -> Frame:
    """The frame for one generation of a pattern that began in the box `start`."""

    def count_lit(dots: Box, zoom: int) -> int:
        return dots.area - region.window(dots, zoom, inks_of(alphabet, zoom)).count(BACKGROUND)

    return framing.frame(start, region.bounds, edges != "open", count_lit)


def drawn(inks: bytes, frame: Frame) -> Image.Image:
    """From an ink for each dot to an ink for each pixel. The image has no palette yet."""
    image = Image.frombytes("L", (frame.dots.columns, frame.dots.rows), inks)
    if frame.glow:
        image = _glowing(image)
    size = image.width * frame.scale, image.height * frame.scale
    image = image.resize(size, Image.Resampling.NEAREST)
    if frame.scale >= LINED_DOT and not (frame.zoom or frame.glow):
        image.paste(LINE, mask=_lines(size, frame.scale))
    return ImageOps.expand(image, frame.border, OUTSIDE)


def mask_of(image: Image.Image) -> Image.Image:
    """A mask that covers the pixels that aren't 0."""
    return image.point([0] + [255] * 255)


def _glowing(dots: Image.Image) -> Image.Image:
    lit = mask_of(dots)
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
