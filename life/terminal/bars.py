"""A viewer as lines of text, each exactly as wide as the window, so nothing needs clearing.

    the header        the board, the generation, the scale and the seed
    the board         as `painting` draws it
    the status line   the population, its recent course, the fate and the speed
    the keys

A *compact* viewer gives the last two lines to the board, and has the population in its header.
"""

from decimal import Decimal
from textwrap import wrap

from life.pictures.framing import briefly

from .camera import BLOCKS
from .painting import Style, painted
from .viewer import Viewer

SPARKLINE = 24  # the most frames whose populations are drawn

# Each key with its rank: a narrow window leaves out the highest first.
_KEYS = {
    "space pause": 2,
    "n step": 3,
    "b back": 5,
    "+- speed": 4,
    "{arrows} pan": 9,
    "io zoom": 7,
    "f fit": 12,
    "d draw": 6,
    "0 restart": 11,
    "r new": 10,
    "s save": 8,
    "? keys": 1,
    "q quit": 0,
}
_DRAWING_KEYS = {
    "{arrows} move": 3,
    "space or click toggle": 2,
    "c clear": 4,
    "b undo": 5,
    "s save": 6,
    "d done": 0,
    "q quit": 1,
}


def draw(viewer: Viewer, style: Style) -> list[str]:
    """One line for each row of the window."""
    rows, width = viewer.window
    body = _board(viewer, style)
    if not viewer.compact:
        body += [_status_line(viewer, style), _keys(viewer, style, width).center(width)]
    # Help, or a message, covers the last lines.
    cover = [f" {line}" for line in wrap(viewer.message, max(1, width - 1))]
    if viewer.wants_keys and not cover:
        cover = _all_keys(viewer, style, width)
        if viewer.compact:
            cover.insert(0, _spread(width, _shape(viewer), _speed(viewer)))
    cover = [_highlighted(line[:width].ljust(width), style) for line in cover[: len(body)]]
    return [_header(viewer, style), *body[: len(body) - len(cover)], *cover][:rows]


def _board(viewer: Viewer, style: Style) -> list[str]:
    camera, width = viewer.camera, viewer.window.columns
    dots, cursor = camera.dots(viewer.board), None
    if viewer.pen:
        (row, column), view = viewer.pen.square, camera.view()
        cursor = row - view.top, column - view.left
    lines = painted(dots, camera.distance, style, cursor)
    if camera.distance != BLOCKS:
        return lines
    if width == 1:  # too narrow for a block
        return [" "] * len(lines)
    return [line + " " * (width % 2) for line in lines]


def _header(viewer: Viewer, style: Style) -> str:
    seed = "" if viewer.simulation.seed is None else f"seed {viewer.simulation.seed}"
    if viewer.compact:
        left = _population(viewer, style, "Pop.", room=22)
        right = [_scale(viewer), "paused" if viewer.paused else seed, "? keys", "q quit"]
    else:
        left, right = _shape(viewer), [_scale(viewer), seed]
    middle = f"Generation {_number(viewer.simulation.number)}"
    line = _around_the_middle(viewer.window.columns, left, middle, [part for part in right if part])
    return _highlighted(line, style)


def _status_line(viewer: Viewer, style: Style) -> str:
    width, speed = viewer.window.columns, _speed(viewer)
    population = _population(viewer, style, "Population", room=width - len(speed) - 4)
    return _highlighted(_spread(width, population, speed), style)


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


def _number(value: int) -> str:
    """A number in full, or in scientific notation if that would crowd a bar."""
    return str(value) if value < 10**15 else f"{Decimal(value):.4e}".replace("+", "")


def _shape(viewer: Viewer) -> str:
    """The kind of cell, and the shape of the board."""
    size = viewer.board.bounds()
    shape = {"open": "open", "dead": size, "wrap": f"{size} torus"}[viewer.board.edges]
    return f"{viewer.board.alphabet.kind.__name__} {shape}"


def _scale(viewer: Viewer) -> str:
    """How many cells a dot is across, once that is more than one."""
    shrink = viewer.camera.shrink
    return f"scale 1:{briefly(1 << shrink)}" if shrink else ""


def _speed(viewer: Viewer) -> str:
    """The time between frames, and the generations that each takes."""
    refresh, step = viewer.speed
    if viewer.pen:
        row, column = viewer.pen.square
        return f"drawing at {_number(row)},{_number(column)}"
    if not viewer.paused:
        state = f"{int(refresh)} ms"
    else:
        state = "paused" if viewer.settings.auto else "any other key steps"
    return state if step == 1 else f"step {briefly(step)}, {state}"


def _population(viewer: Viewer, style: Style, title: str, room: int) -> str:
    """The population, a sparkline in whatever room is left, and the fate."""
    simulation = viewer.simulation
    (latest,) = simulation.populations(1)
    count, fate = f"{title} {_number(latest):<4}", str(simulation.fate() or "")
    length = min(SPARKLINE, room - len(count) - len(fate) - 2)
    if length < 2:
        return f"{count} {fate}".rstrip()
    return f"{count} {_sparkline(simulation.populations(length), style):{length}} {fate}".rstrip()


def _keys(viewer: Viewer, style: Style, width: int) -> str:
    """As many of the keys as fit on one line."""
    ranks = _ranked_keys(viewer, style)
    while len(ranks) > 1 and len("  ".join(ranks)) > width:
        del ranks[max(ranks, key=lambda key: ranks[key])]
    return "  ".join(ranks)[:width]


def _all_keys(viewer: Viewer, style: Style, width: int) -> list[str]:
    """Every key, on as many lines as that takes."""
    lines: list[str] = []
    for key in _ranked_keys(viewer, style):
        if lines and len(lines[-1]) + len(key) + 2 <= width:
            lines[-1] += f"  {key}"
        else:
            lines.append(f" {key}")
    return lines


def _ranked_keys(viewer: Viewer, style: Style) -> dict[str, int]:
    arrows = "←↑↓→" if style.unicode else "<^v>"
    ranks = _DRAWING_KEYS if viewer.pen else _KEYS
    return {key.format(arrows=arrows): rank for key, rank in ranks.items()}


def _sparkline(values: list[int], style: Style) -> str:
    """A character for each value, from the lowest bar for the least to the highest for the most."""
    bars = "▁▂▃▄▅▆▇" if style.unicode else "_.-=*^"
    least = min(values)
    spread = max(1, max(values) - least)
    return "".join(bars[(value - least) * (len(bars) - 1) // spread] for value in values)
