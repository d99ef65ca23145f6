"""From a board to a file, saying what the format cannot hold."""

import gzip
import os
import warnings

from life.cells import KINDS, AnyCell, Kind
from life.cells.rulestring import rule_string
from life.engine.board import Layout
from life.engine.choice import Edges
from life.formats.files import replacing
from life.formats.patterns import ALIVE, DEAD, WRITERS, Pattern
from life.framing import check_extent
from life.grid.arguments import legend_of
from life.grid.life import Life
from life.grid.loading import Start, kind_of, symbols_in
from life.grid.views import picture
from life.sheet import Sheet

EXTENSIONS = {".rle": "rle", ".rle.gz": "rle", ".cells": "cells", ".txt": "grid", ".png": "png"}
_NAMES = {"grid": "grid text", "rle": "RLE", "cells": "plaintext"}
_UNTITLED = Pattern(Sheet(0, 0, ""))


def save(life: Life[AnyCell], path: str | os.PathLike[str]) -> None:
    """The work of `Life.save`."""
    name = os.fspath(path)
    content, losses = encode(life, format_of(name))
    for loss in losses:
        warnings.warn(loss, stacklevel=3)
    write(name, content)


def format_of(path: str, extensions: dict[str, str] = EXTENSIONS) -> str:
    """The format that a file's name asks for."""
    for extension, name in extensions.items():
        if path.lower().endswith(extension):
            return name
    raise ValueError(f"{path}: cannot tell the format; end the name in {', '.join(extensions)}")


def write(path: str, content: bytes) -> None:
    """Replace a file."""
    with replacing(path) as file:
        file.write(packed(path, content))


def packed(path: str, content: bytes) -> bytes:
    """A file's content, gzipped if its name says so."""
    return gzip.compress(content, mtime=0) if path.lower().endswith(".gz") else content


def encode(life: Life[AnyCell], form: str) -> tuple[bytes, list[str]]:
    """The current generation in a format, and what that loses."""
    if form == "png":
        from life.formats.pictures import png

        return png(picture(life.snapshot())), []
    return encode_start(
        Start(life._kind, life._timeline.board.layout(), life._timeline.edges), form
    )


def encode_start(
    start: Start, form: str, title: Pattern = _UNTITLED, two_state: bool = False
) -> tuple[bytes, list[str]]:
    """A board as pattern text, with the name and comments of `title`, and what that loses.

    Grid text has the cells' own symbols, unless `two_state`.
    """
    kind, layout, edges, _ = start
    check_extent(layout.sheet.rows, layout.sheet.columns)
    unreadable, notation = bool(legend_of(kind).keys() & {" ", "#"}), rule_string(kind)
    two_state = two_state or form != "grid" or unreadable or bool(notation)
    sheet = layout.spelled(_dead_or_alive if two_state else str)
    rule = notation or kind.__name__
    pattern = title._replace(sheet=sheet, rule=rule, edges=None if edges == "open" else edges)
    losses = _lost_cells(kind, layout, symbols_in(sheet) <= {DEAD, ALIVE}, _NAMES[form])
    losses += _lost_settings(kind, pattern, edges, form)
    return WRITERS[form](pattern).encode(), losses


def _dead_or_alive(cell: AnyCell) -> str:
    return ALIVE if cell.tally(0) else DEAD


def _lost_cells(kind: Kind, layout: Layout, two_state: bool, name: str) -> list[str]:
    legend = legend_of(kind)
    plain = list(legend.values())
    changed = sum(
        layout.sheet.squares.count(key)
        for key, cell in layout.legend.items()
        if cell != (plain[cell.tally(0)] if two_state else legend.get(str(cell)))
    )
    holds = "only which cells live" if two_state else "only what prints"
    cells = "1 cell" if changed == 1 else f"{changed:,} cells"
    loss = f"{name} holds {holds}, so the age or other state of {cells} is lost"
    return [loss] if changed else []


def _lost_settings(kind: Kind, pattern: Pattern, edges: Edges, form: str) -> list[str]:
    flags = {}
    if kind not in KINDS and not rule_string(kind):  # a file never names code to import
        flags["rule"] = f"--cell {kind.__module__}:{kind.__name__}"
    elif form != "rle":
        guess = kind_of(pattern._replace(rule=""))
        if pattern.rule != (rule_string(guess) or guess.__name__):
            flags["rule"] = f"--cell {pattern.rule}"
    if form == "cells" and edges != "open":
        flags["bounds"] = f"--height {pattern.sheet.rows} --width {pattern.sheet.columns}"
    if (edges == "wrap" and form != "rle") or (edges, form) == ("open", "grid"):
        flags["edges"] = f"--edges {edges}"
    loss = f"{_NAMES[form]} cannot hold the {' or '.join(flags)}"
    return [f"{loss}: read it back with {' '.join(flags.values())}"] if flags else []
