"""An animated GIF, written a picture at a time.

Pillow's own `save_all` keeps every picture in memory, and fails on a long run of equal ones.
"""

from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

from life.kinds.alphabet import Alphabet
from life.pictures.colors import COLORS, TRANSPARENT, Colors, colors_of
from life.pictures.images import mask_of

_KEEP = 1  # the GIF "disposal" that leaves a picture in place under the next
_END = b";"


def write_gif(
    file: BinaryIO, alphabet: Alphabet, images: Iterable[Image.Image], fps: float
) -> None:
    """An endless loop of images from `drawn`."""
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
    changed = mask_of(difference.crop(box))
    patch = Image.new("L", changed.size, TRANSPARENT)
    patch.paste(after.crop(box), mask=changed)
    return patch, box[:2]


def _milliseconds(number: int, fps: float) -> int:
    """A GIF counts hundredths of a second, so at 30 a second the pictures last 30, 40, 30, ..."""
    return 10 * (round(100 * (number + 1) / fps) - round(100 * number / fps))
