"""From inks to lines of characters, with or without color and Unicode."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from life.pictures.colors import BACKGROUND, COLORS, DEAD, FAINT, INKS, OUTSIDE
from life.space.raster import overlay
from life.terminal.camera import BLOCKS, HALF_BLOCKS

_GROUND = BACKGROUND, FAINT, OUTSIDE  # inks that are no cell to look at
_CELLS = bytes(0 if ink in _GROUND else ink for ink in range(256))
_BRAILLE_BITS = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1)]  # Unicode's order
_BRAILLE = " " + "".join(chr(0x2800 + bits) for bits in range(1, 256))
_DENSITY = "".join(" .::**###"[bits.bit_count()] for bits in range(256))
_HIDE_THE_DYING = bytes.maketrans(bytes([DEAD, INKS["o"]]), bytes([FAINT, FAINT]))
Character = tuple[str, int, int]  # its glyph, ink and ground


class Style(NamedTuple):
    """What a terminal can show. Without color, the lists of escape codes by ink are empty."""

    unicode: bool = False
    foregrounds: Sequence[str] = ()
    backgrounds: Sequence[str] = ()
    highlight: str = ""
    reset: str = ""


def painted(lines: list[bytes], zoom: int, style: Style) -> list[str]:
    """The text that shows these lines of inks."""
    if zoom != BLOCKS and not style.foregrounds:  # nothing would tell the dying from the living
        lines = [line.translate(_HIDE_THE_DYING) for line in lines]
    rows: Iterable[Iterable[Character]]
    if zoom == BLOCKS:
        blocks = [_block(ink, style) for ink in range(len(COLORS))]
        rows = (map(blocks.__getitem__, line) for line in lines)
    elif zoom == HALF_BLOCKS:
        inks = set(b"".join(lines))
        halves = {(upper, lower): _halves(upper, lower, style) for upper in inks for lower in inks}
        pairs = zip(lines[::2], lines[1::2], strict=True)
        rows = (map(halves.__getitem__, zip(*pair, strict=True)) for pair in pairs)
    else:
        rows = (_braille(lines[top : top + 4], style) for top in range(0, len(lines), 4))
    return [_line(row, style) for row in rows]


def _block(ink: int, style: Style) -> Character:
    if ink in _GROUND:
        if style.foregrounds or ink == OUTSIDE:
            return "  ", ink, ink
        return " ·" if style.unicode else " .", ink, ink  # dots show where the board is
    names = {number: name for name, number in INKS.items() if len(name) == 1 and name != "*"}
    if style.foregrounds and style.unicode:
        glyph = "█"
    else:
        glyph = names.get(ink, "x" if ink == DEAD else "█" if style.unicode else "#")
    return glyph * 2, ink, BACKGROUND


def _halves(upper: int, lower: int, style: Style) -> Character:
    if style.foregrounds and style.unicode and upper != lower:
        return ("▄", lower, upper) if upper in _GROUND else ("▀", upper, lower)
    shown = bool(_CELLS[upper]) + 2 * bool(_CELLS[lower])
    glyph = (" ▀▄█" if style.unicode else " '.:")[shown]
    return glyph, _CELLS[upper] or lower, BACKGROUND if shown else min(upper, lower)


def _braille(lines: list[bytes], style: Style) -> Iterable[Character]:
    layers = [lines[y][x::2] for y, x in _BRAILLE_BITS]
    cells = [layer.translate(_CELLS) for layer in layers]
    present = b"\0" + b"\1" * 255
    bits = sum(int.from_bytes(layer.translate(present)) << bit for bit, layer in enumerate(cells))
    glyphs = _BRAILLE if style.unicode else _DENSITY
    # A character lies outside the board only if all its dots do.
    grounds = [
        OUTSIDE if set(corners) == {OUTSIDE} else BACKGROUND
        for corners in zip(*layers, strict=True)
    ]
    return zip(
        [glyphs[b] for b in bits.to_bytes(len(grounds))], overlay(cells), grounds, strict=True
    )


def _line(characters: Iterable[Character], style: Style) -> str:
    """Colors are set only where they change."""
    if not style.foregrounds:
        return "".join([glyph for glyph, _, _ in characters])
    parts, last_ink, last_ground = [], None, None
    for glyph, ink, ground in characters:
        if ground != last_ground:
            parts.append(style.backgrounds[last_ground := ground])
        if ink != last_ink and glyph[0] != " ":
            parts.append(style.foregrounds[last_ink := ink])
        parts.append(glyph)
    return "".join(parts) + style.reset
