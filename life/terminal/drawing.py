"""A viewer as lines of text, each exactly as wide as the window, so nothing needs clearing.

    the header        the board, the generation, the scale and the seed
    the board         as `painting.py` draws it
    the status line   the population, its recent course, the fate and the pace
    the keys

A *compact* viewer gives the last two lines to the board, and has the population in its header.
"""

from textwrap import wrap

from life.terminal import labels
from life.terminal.camera import BLOCKS
from life.terminal.painting import Style, painted
from life.terminal.viewer import Viewer


def draw(viewer: Viewer, style: Style) -> list[str]:
    """One line for each row of the window."""
    rows, width = viewer.window
    body = _board(viewer, style)
    if not viewer.compact:
        body += [_status_line(viewer, style), labels.keys(viewer, style, width).center(width)]
    # Help, or a message, covers the last lines.
    cover = [f" {line}" for line in wrap(viewer.message, max(1, width - 1))]
    if viewer.wants_keys and not cover:
        cover = labels.all_keys(viewer, style, width)
        if viewer.compact:
            cover.insert(0, _spread(width, labels.board(viewer), labels.pace(viewer)))
    cover = [_highlighted(line[:width].ljust(width), style) for line in cover[: len(body)]]
    return [_header(viewer, style), *body[: len(body) - len(cover)], *cover][:rows]


def _board(viewer: Viewer, style: Style) -> list[str]:
    camera, width = viewer.camera, viewer.window.columns
    dots, cursor = camera.dots(viewer.board), None
    if viewer.pen:
        (row, column), view = viewer.pen.square, camera.view()
        cursor = row - view.top, column - view.left
    lines = painted(dots, camera.zoom, style, cursor)
    if camera.zoom != BLOCKS:
        return lines
    if width == 1:  # too narrow for a block
        return [" "] * len(lines)
    return [line + " " * (width % 2) for line in lines]


def _header(viewer: Viewer, style: Style) -> str:
    seed = "" if viewer.run.seed is None else f"seed {viewer.run.seed}"
    if viewer.compact:
        left = labels.population(viewer, style, "Pop.", room=22)
        right = [labels.scale(viewer), "paused" if viewer.paused else seed, "? keys", "q quit"]
    else:
        left, right = labels.board(viewer), [labels.scale(viewer), seed]
    middle = f"Generation {labels.number(viewer.simulation.number)}"
    line = _around_the_middle(viewer.window.columns, left, middle, [part for part in right if part])
    return _highlighted(line, style)


def _status_line(viewer: Viewer, style: Style) -> str:
    width, pace = viewer.window.columns, labels.pace(viewer)
    population = labels.population(viewer, style, "Population", room=width - len(pace) - 4)
    return _highlighted(_spread(width, population, pace), style)


def _spread(width: int, left: str, right: str) -> str:
    """A text at each end of a line. If they don't both fit, the left one wins."""
    if len(left) + len(right) + 3 > width:
        return left[:width].ljust(width)
    return f" {left}".ljust(width - len(right) - 1) + f"{right} "


def _around_the_middle(width: int, left: str, middle: str, right: list[str]) -> str:
    """The middle is always shown. The left is cut short, and the right loses its last parts."""
    if len(middle) > width:
        middle = middle.split()[-1][-width:]
    spare = width - len(middle)
    before = max(spare // 2, min(len(left) + 2, spare))  # a long left pushes the middle over
    after = spare - before
    while right and len("  ".join(right)) + 2 > after:
        right = right[:-1]
    start = f" {left}"[: max(0, before - 1)].ljust(before)
    return start + middle + (f"{'  '.join(right)} " if right else "").rjust(after)


def _highlighted(line: str, style: Style) -> str:
    return style.highlight + line + style.reset
