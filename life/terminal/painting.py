"""From dots to lines of characters, with or without color and Unicode.

`camera` describes the three ways to draw. Each has a function here that turns lines of inks
into rows of `Character`s, and `_line` then adds the escape codes for their colors.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from life.pictures.colors import (
    AGES,
    BACKGROUND,
    CURSOR,
    DEAD,
    FADING,
    FAINT,
    FIRING,
    OUTSIDE,
    OWN_DEAD,
    Colors,
)
from life.space import Square
from life.space.raster import overlay

from .camera import BLOCKS, HALF_BLOCKS

_EMPTY = BACKGROUND, FAINT, OUTSIDE  # the inks of dots that show no cell
_DEAD_LETTERS = dict.fromkeys([DEAD, *OWN_DEAD], "x") | dict.fromkeys(FADING, "o")
_LETTERS = _DEAD_LETTERS | {ink: age for age, ink in AGES.items()}

# Tables for `bytes.translate`, which changes a whole line of inks at once.
_ONLY_CELLS = bytes(0 if ink in _EMPTY else ink for ink in range(256))
_ONE_IF_CELL = bytes(ink not in _EMPTY for ink in range(256))
_ONE_IF_INSIDE = bytes(ink != OUTSIDE for ink in range(256))
_ONLY_THE_LIVING = bytes(FAINT if ink in _DEAD_LETTERS else ink for ink in range(256))
_GROUND_IF_INSIDE = bytes([OUTSIDE]) + bytes([BACKGROUND]) * 255

# Unicode gives each braille dot a bit. These are the row and column of bit 0, bit 1 and so on.
_BRAILLE_DOTS = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1)]
_BRAILLE = " " + "".join(chr(0x2800 + bits) for bits in range(1, 256))
_ASCII_BRAILLE = "".join(" .::**###"[bits.bit_count()] for bits in range(256))  # darker if fuller

Character = tuple[str, int, int]  # its text, the ink of that, and the ink of the ground behind it


class Style(NamedTuple):
    """What a terminal can show. Without color, the lists of escape codes by ink are empty."""

    unicode: bool = False
    foregrounds: Sequence[str] = ()
    backgrounds: Sequence[str] = ()
    highlight: str = ""
    reset: str = ""

    @property
    def color(self) -> bool:
        return bool(self.foregrounds)


def basic_colors(exact: Colors) -> Colors:
    """Colors for a terminal with only 8 or 16, where the nearest would often be black or white.

    Each color keeps its hue: its stronger channels are turned on, and its weaker ones off.
    """
    on, colors = 205, []
    for channels in exact:
        middle = (min(channels) + max(channels) - 1) / 2  # so that gray is white, and not black
        colors.append(tuple(on if channel > middle else 0 for channel in channels))
    for ink in _EMPTY:
        colors[ink] = 0, 0, 0
    colors[DEAD] = colors[FIRING] = on, on, on
    return tuple(colors)


def painted(
    lines: list[bytes], distance: int, style: Style, cursor: Square | None = None
) -> list[str]:
    """The text that shows these lines of inks. The cursor is a dot, and shows only in blocks."""
    if distance == BLOCKS:
        return [_line(row, style) for row in _in_blocks(lines, style, cursor)]
    if not style.color:  # nothing would tell the dying from the living
        lines = [line.translate(_ONLY_THE_LIVING) for line in lines]
    rows = _in_half_blocks(lines, style) if distance == HALF_BLOCKS else _in_braille(lines, style)
    return [_line(row, style) for row in rows]


def _in_blocks(
    lines: list[bytes], style: Style, cursor: Square | None
) -> Iterator[Iterable[Character]]:
    blocks = {ink: _block(ink, style) for ink in set(b"".join(lines))}
    for number, line in enumerate(lines):
        row = [blocks[ink] for ink in line]
        if cursor and cursor[0] == number:
            row[cursor[1]] = _cursor(line[cursor[1]], style)
        yield row


def _block(ink: int, style: Style) -> Character:
    if ink in _EMPTY:
        if style.color or ink == OUTSIDE:
            return "  ", ink, ink
        return " ·" if style.unicode else " .", ink, ink  # without color, this shows the board
    solid = "█" if style.unicode else "#"
    glyph = solid if style.color and style.unicode else _LETTERS.get(ink, solid)
    return glyph * 2, ink, BACKGROUND


def _cursor(ink: int, style: Style) -> Character:
    """Brackets, on the color of the cell under them. Without color, a cell makes them braces."""
    return "[]" if style.color or ink in _EMPTY else "{}", CURSOR, ink


def _in_half_blocks(lines: list[bytes], style: Style) -> Iterator[Iterable[Character]]:
    inks = set(b"".join(lines))
    halves = {(upper, lower): _halves(upper, lower, style) for upper in inks for lower in inks}
    for upper_line, lower_line in zip(lines[::2], lines[1::2], strict=True):
        yield [halves[pair] for pair in zip(upper_line, lower_line, strict=True)]


def _halves(upper: int, lower: int, style: Style) -> Character:
    if style.color and style.unicode and upper != lower:  # the ground is the other half
        return ("▄", lower, upper) if upper in _EMPTY else ("▀", upper, lower)
    blank, top, bottom, both = " ▀▄█" if style.unicode else " '.:"
    if upper in _EMPTY and lower in _EMPTY:
        return blank, lower, upper if lower == OUTSIDE else lower
    if upper in _EMPTY:
        return bottom, lower, BACKGROUND
    return top if lower in _EMPTY else both, upper, BACKGROUND


def _in_braille(lines: list[bytes], style: Style) -> Iterator[Iterable[Character]]:
    glyphs = _BRAILLE if style.unicode else _ASCII_BRAILLE
    for top in range(0, len(lines), 4):
        # A layer has one dot of each character in the row: all their top left dots, say.
        layers = [lines[top + row][column::2] for row, column in _BRAILLE_DOTS]
        text = [glyphs[bits] for bits in _as_bits(layers, _ONE_IF_CELL)]
        inks = overlay([layer.translate(_ONLY_CELLS) for layer in layers])  # of each first cell
        grounds = _as_bits(layers, _ONE_IF_INSIDE).translate(_GROUND_IF_INSIDE)
        yield zip(text, inks, grounds, strict=True)


def _as_bits(layers: list[bytes], table: bytes) -> bytes:
    """A byte for each character, whose bit n is the 0 or 1 that the table gives for layer n.

    A whole layer is read as one large integer, so one shift moves the bits of all its characters.
    """
    bits = 0
    for number, layer in enumerate(layers):
        bits |= int.from_bytes(layer.translate(table)) << number
    return bits.to_bytes(len(layers[0]))


def _line(characters: Iterable[Character], style: Style) -> str:
    """Colors are set only where they change."""
    if not style.color:
        return "".join([text for text, _, _ in characters])
    parts, last_ink, last_ground = [], None, None
    for text, ink, ground in characters:
        if ground != last_ground:
            parts.append(style.backgrounds[ground])
            last_ground = ground
        if ink != last_ink and text[0] != " ":
            parts.append(style.foregrounds[ink])
            last_ink = ink
        parts.append(text)
    return "".join(parts) + style.reset
