"""One generation as the player holds it: a drawing and its RLE, compressed."""

import json
import zlib
from base64 import b64encode

from life.kinds import Alphabet
from life.pages.drawing import Look, colors_by_state, drawing
from life.patterns import Pattern
from life.patterns.formats import write_pattern
from life.patterns.formats.carried import carried_lines
from life.pictures.framing import briefly, zoom_within
from life.plumbing import decode
from life.space import Box, Dense
from life.space.sketch import stretches_of

# A generation is held exactly if it is at most so many squares across, or has at most so many
# cells. A larger one is shrunk to that many dots across, and has no RLE.
SIDE = 1000
MOST_CELLS = 50_000
LONGEST_SIDE = 2**31  # of any that is held exactly, which keeps the script's arithmetic precise
LONGEST_WORDS = 200  # about one cell


def packed(pattern: Pattern, crop: Box | None) -> tuple[str, int]:
    """The frame's JSON, compressed and in base64, and the zoom at which it is drawn."""
    alphabet, region, edges, *_ = pattern
    box = region.bounds
    is_small = box.longest <= SIDE or (box.longest < LONGEST_SIDE and region.filled() <= MOST_CELLS)
    if is_small and not crop:
        zoom = 0
        legend, entries = _legend(alphabet, zoom)
        shown = region.renumbered(entries)
    else:
        zoom = zoom_within(crop or box, SIDE)
        legend, entries = _legend(alphabet, zoom)
        box = (crop or box).zoomed_out(zoom)
        shown = Dense(box, region.window(box, zoom, entries))
    frame = drawing(box, stretches_of(shown), legend, edges != "open" or bool(crop), zoom)
    frame["rle"] = _rle(pattern) if is_small else ""
    text = json.dumps(frame, separators=(",", ":"))
    return b64encode(zlib.compress(text.encode())).decode(), zoom


def rule_file_of(alphabet: Alphabet) -> str:
    """What each frame's RLE would end with. A page holds it only once."""
    return "".join(f"{line}\n" for line in carried_lines(alphabet.kind))


def _legend(alphabet: Alphabet, zoom: int) -> tuple[list[Look], list[int]]:
    """The looks, and each state's entry among them."""
    if zoom:  # a dot stands for many cells
        words = [f"the first of a block of {briefly(1 << zoom)} squares across"] * len(
            alphabet.cells
        )
    elif len(alphabet.cells) > 256:  # an entry must fit in a byte
        words = ["alive" if alive else "dead" for alive in alphabet.alive]
    else:
        words = [repr(cell)[:LONGEST_WORDS] for cell in alphabet.cells]
    looks = list(map(Look, colors_by_state(alphabet, zoom), words))
    entries = {look: entry for entry, look in enumerate(dict.fromkeys(looks))}
    return list(entries), [entries[look] for look in looks]


def _rle(pattern: Pattern) -> str:
    """Nothing, if RLE cannot hold these cells."""
    try:
        content, _ = write_pattern(pattern, "rle")
    except ValueError:
        return ""
    return decode(content).removesuffix(rule_file_of(pattern.alphabet))
