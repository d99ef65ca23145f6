"""A viewer as lines of text, each exactly as wide as the window, so nothing needs clearing."""

from itertools import islice
from textwrap import wrap

from life.terminal.camera import BLOCKS
from life.terminal.painting import Style, painted
from life.terminal.viewer import Viewer

_KEYS = (
    "space pause",
    "n step",
    "b back",
    "+- speed",
    "{} pan",
    "io zoom",
    "f fit",
    "r new",
    "s save",
    "q quit",
)


def draw(viewer: Viewer, style: Style) -> list[str]:
    """One line for each row of the window."""
    rows, width = viewer.window
    camera = viewer.camera
    board = painted(camera.dots(viewer.simulation.board, viewer.area()), camera.zoom, style)
    if camera.zoom == BLOCKS:  # cells are two columns wide
        board = [line + " " * (width % 2) if width > 1 else " " for line in board]
    keys = _keys(style, width)
    if not viewer.compact:
        board += [_bar(style, width, _status(viewer, style, 24), "", _pace(viewer)), keys]
    elif viewer.wants_keys:
        board[-2:] = [_bar(style, width, _board(viewer), "", _pace(viewer)), keys][-len(board) :]
    # A message takes the place of the last lines until the next key.
    message = [
        _bar(style, width, line, "", "") for line in wrap(viewer.message, width)[: len(board)]
    ]
    return [_header(viewer, style), *board[: len(board) - len(message)], *message][:rows]


def _header(viewer: Viewer, style: Style) -> str:
    middle = f"Generation {viewer.simulation.number}"
    seed = "" if viewer.seed is None else f"seed {viewer.seed}"
    if viewer.compact:
        right = f"{'paused' if viewer.paused else seed}  ? keys  q quit"
        return _bar(
            style,
            viewer.window.columns,
            _status(viewer, style, 4 if viewer.simulation.fate() else 12),
            middle,
            right,
        )
    return _bar(style, viewer.window.columns, _board(viewer), middle, seed)


def _board(viewer: Viewer) -> str:
    pattern = viewer.pattern
    size = pattern.region.bounds
    shape = {"open": "open", "dead": f"{size}", "wrap": f"{size} torus"}
    return f"{pattern.alphabet.kind.__name__} {shape[pattern.edges]}"


def _status(viewer: Viewer, style: Style, length: int) -> str:
    simulation = viewer.simulation
    recent = list(islice(reversed(simulation.populations), length))[::-1]
    ramp = "▁▂▃▄▅▆▇" if style.unicode else "_.-=*^"
    low, spread = min(recent), max(recent) - min(recent) or 1
    sparkline = "".join(ramp[(value - low) * (len(ramp) - 1) // spread] for value in recent)
    label = "Pop." if viewer.compact else "Population"
    return f"{label} {recent[-1]:<4} {sparkline:{length}} {simulation.fate() or ''}".rstrip()


def _pace(viewer: Viewer) -> str:
    if not viewer.paused:
        return f"{viewer.refresh} ms"
    return "paused" if viewer.settings.auto else "any other key steps"


def _keys(style: Style, width: int) -> str:
    keys = [key.format("←↑↓→" if style.unicode else "<^v>") for key in _KEYS]
    if len("  ".join(keys)) > width:
        keys.remove("f fit")
    line = "  ".join(keys)
    if len(line) > width:
        line = " ".join([keys[-1], *keys[:-1]])
    return line.center(width)[:width]


def _bar(style: Style, width: int, left: str, middle: str, right: str) -> str:
    """The middle is centered, and the sides give way to it."""
    if middle:
        middle = middle if len(middle) <= width else middle.split()[-1][-width:]
        before = (width - len(middle)) // 2
        after = width - len(middle) - before
        left = f" {left}"[: max(0, before - 1)].ljust(before)
        line = left + middle + (f"{right} " if len(right) + 2 <= after else "").rjust(after)
    elif len(left) + len(right) + 3 <= width:
        line = f" {left}".ljust(width - len(right) - 1) + f"{right} "
    else:
        line = left[:width].ljust(width)
    return style.highlight + line + style.reset
