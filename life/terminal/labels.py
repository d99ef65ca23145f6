"""The words on the viewer's bars. `drawing.py` puts them in their places."""

from decimal import Decimal

from life.plumbing.text import briefly
from life.terminal.painting import Style
from life.terminal.viewer import Viewer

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


def number(value: int) -> str:
    """In full, unless that would crowd a bar."""
    return str(value) if value < 10**15 else f"{Decimal(value):.4e}".replace("+", "")


def board(viewer: Viewer) -> str:
    """The kind of cell, and the shape of the board."""
    size = viewer.board.bounds()
    shape = {"open": "open", "dead": f"{size}", "wrap": f"{size} torus"}[viewer.board.edges]
    return f"{viewer.board.alphabet.kind.__name__} {shape}"


def scale(viewer: Viewer) -> str:
    """How many cells a dot is across, once that is more than one."""
    shrink = viewer.camera.shrink
    return f"scale 1:{briefly(1 << shrink)}" if shrink else ""


def pace(viewer: Viewer) -> str:
    """The time between frames, and the generations that each takes."""
    refresh, step = viewer.pace
    if viewer.pen:
        row, column = viewer.pen.square
        return f"drawing at {number(row)},{number(column)}"
    if not viewer.paused:
        state = f"{int(refresh)} ms"
    else:
        state = "paused" if viewer.settings.auto else "any other key steps"
    return state if step == 1 else f"step {briefly(step)}, {state}"


def population(viewer: Viewer, style: Style, title: str, room: int) -> str:
    """The population, a sparkline in whatever room is left, and the fate."""
    simulation = viewer.simulation
    (latest,) = simulation.populations(1)
    count, fate = f"{title} {number(latest):<4}", str(simulation.fate() or "")
    length = min(SPARKLINE, room - len(count) - len(fate) - 2)
    if length < 2:
        return f"{count} {fate}".rstrip()
    return f"{count} {_sparkline(simulation.populations(length), style):{length}} {fate}".rstrip()


def keys(viewer: Viewer, style: Style, width: int) -> str:
    """As many of the keys as fit on one line."""
    ranks = _ranked_keys(viewer, style)
    while len(ranks) > 1 and len("  ".join(ranks)) > width:
        del ranks[max(ranks, key=lambda key: ranks[key])]
    return "  ".join(ranks)[:width]


def all_keys(viewer: Viewer, style: Style, width: int) -> list[str]:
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
