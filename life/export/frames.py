"""One generation as the player holds it: a drawing and its RLE, compressed."""

import json
import zlib
from base64 import b64encode
from collections.abc import Sequence

from life.cells import AnyCell, SymbolCell
from life.kinds import Alphabet
from life.pages.drawing import Look, Strip, colors_by_state, drawing
from life.patterns import Pattern
from life.patterns.formats import write_pattern
from life.patterns.formats.carried import carried_lines
from life.pictures.framing import briefly, zoom_within
from life.plumbing import decode
from life.space import Box, Dense
from life.space.sketch import stretches_of

# A generation is small if it is at most SIDE squares across, or has at most MOST_CELLS cells. A
# larger one is shrunk to SIDE dots across, and so is a larger crop.
SIDE = 1000
MOST_CELLS = 50_000
LONGEST_SIDE = 2**31  # of a small generation, so that the script's arithmetic stays precise
LONGEST_REPR = 200  # characters


def packed(pattern: Pattern, crop: Box | None, follows_all: bool) -> tuple[str, int]:
    """The frame's JSON, compressed and in base64, and the zoom at which it is drawn.

    Unless it `follows_all`, the camera lets escaping gliders go.
    """
    alphabet, region, edges, *_ = pattern
    box, cells = region.bounds, region.filled()
    is_small = box.longest <= SIDE or (box.longest < LONGEST_SIDE and cells <= MOST_CELLS)
    is_whole = is_small and not crop
    zoom = 0 if is_whole else zoom_within(crop or box, SIDE)
    legend, entries = _legend(alphabet, zoom)
    if is_whole:
        shown = region.renumbered(entries)
    else:
        box = (crop or box).zoomed_out(zoom)
        shown = Dense(box, region.window(box, zoom, entries))
    strips, bounded = list(stretches_of(shown)), edges != "open" or bool(crop)
    frame = drawing(box, strips, legend, bounded, zoom)
    focus = box if bounded or follows_all else _without_strays(strips)
    frame["focus"] = focus.moved(-box.top, -box.left).zoomed_in(zoom)
    # The RLE is of the whole generation, so beside a small crop it could take nearly all the room.
    has_room = is_small and (not crop or cells <= max(crop.area, SIDE))
    frame |= _rle(pattern) if has_room else {"refusal": "it is too large for this page"}
    text = json.dumps(frame, separators=(",", ":"))
    return b64encode(zlib.compress(text.encode())).decode(), zoom


def rule_file_of(alphabet: Alphabet) -> str:
    """What each frame's RLE would end with. A page holds it only once."""
    return "".join(f"{line}\n" for line in carried_lines(alphabet.kind))


def _without_strays(strips: Sequence[Strip]) -> Box:
    """The box around all the strips that are not far outside the middle half of them."""
    if not strips:
        return Box()
    rows, columns = [row for row, _, _ in strips], sorted(column for _, column, _ in strips)
    low, high = len(strips) // 4, 3 * len(strips) // 4
    middle = Box.between(rows[low], columns[low], rows[high] + 1, columns[high] + 1)
    near = middle.padded(max(2 * middle.longest, 100))
    kept = [
        (row, column, column + len(entries))
        for row, column, entries in strips
        if near.top <= row < near.bottom and near.left <= column < near.right
    ]
    tops, lefts, rights = zip(*kept, strict=True)
    return Box.between(min(tops), min(lefts), max(tops) + 1, max(rights))


def _legend(alphabet: Alphabet, zoom: int) -> tuple[list[Look], list[int]]:
    """The looks, and each state's entry among them."""
    if zoom:
        across = briefly(1 << zoom)
        words = [f"the corner of a dot of {across} by {across} squares" for _ in alphabet.cells]
    elif len(alphabet.cells) > 256:  # an entry must fit in a byte
        limit = "(the page tells no more of over 256 different cells)"
        words = [f"{'alive' if alive else 'dead'} {limit}" for alive in alphabet.alive]
    else:
        numbers = alphabet.named.states
        words = [_in_words(cell, numbers.get(cell)) for cell in alphabet.cells]
    looks = list(map(Look, colors_by_state(alphabet, zoom), words))
    entries = {look: entry for entry, look in enumerate(dict.fromkeys(looks))}
    return list(entries), [entries[look] for look in looks]


def _in_words(cell: AnyCell, state: int | None) -> str:
    """The cell with its attributes. Golly's users know a rule file's states by their numbers."""
    text = repr(cell)[:LONGEST_REPR]
    return f"state {state}, {text}" if isinstance(cell, SymbolCell) and state is not None else text


def _rle(pattern: Pattern) -> dict[str, str]:
    """The frame's `rle`, or else the reason for its `refusal`."""
    try:
        content, _ = write_pattern(pattern, "rle")
    except ValueError as error:
        return {"refusal": str(error).partition("; ")[0]}  # the rest is advice on flags
    return {"rle": decode(content).removesuffix(rule_file_of(pattern.alphabet))}
