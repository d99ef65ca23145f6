"""A pattern as text in a chosen format, and what that format cannot hold."""

from life.kinds.alphabet import alphabet_of
from life.kinds.names import KINDS
from life.patterns import gridtext, plaintext, rle
from life.patterns.pattern import Pattern
from life.plumbing.text import counted
from life.space.box import check_extent
from life.space.raster import rows_of

FORMATS = {"grid": "grid text", "rle": "RLE", "cells": "plaintext"}


def write_pattern(pattern: Pattern, form: str) -> tuple[str, list[str]]:
    """The text, and a sentence for each loss."""
    box, alphabet = pattern.region.bounds, pattern.alphabet
    check_extent(box.rows, box.columns)
    named = alphabet_of(alphabet.kind)
    unreadable = " " in named.symbols or "#" in named.symbols
    if form == "grid" and not (
        pattern.two_state or unreadable or (named.alive == (False, True) and named.rule)
    ):
        symbols = alphabet.symbols
    else:
        symbols = "".join("*" if alive else "." for alive in alphabet.alive)
    rule = named.rule or alphabet.kind.__name__
    if form == "rle":
        text = rle.write(pattern, rule)
    elif form == "cells":
        text = plaintext.write(pattern, _spelled(pattern, symbols))
    else:
        text = gridtext.write(_spelled(pattern, symbols))
    used = {symbols[state] for state in pattern.region.counts()}
    return text, _lost_cells(pattern, used, form) + _lost_settings(pattern, rule, used, form)


def _spelled(pattern: Pattern, symbols: str) -> list[str]:
    """The rows, with the symbol of each state."""
    distinct = "".join(dict.fromkeys(symbols))
    box = pattern.region.bounds
    numbers = pattern.region.window(box, table=[distinct.index(symbol) for symbol in symbols])
    return rows_of(numbers.decode("latin-1").translate(distinct), box.columns)


def _lost_cells(pattern: Pattern, used: set[str], form: str) -> list[str]:
    """Counts the cells that would be read back as other cells."""
    alphabet, named = pattern.alphabet, alphabet_of(pattern.alphabet.kind)
    if used <= gridtext.TWO_STATE:
        holds, read_back = "only which cells live", [int(alive) for alive in alphabet.alive]
    else:
        holds, read_back = "only what prints", list(map(named.symbols.find, alphabet.symbols))
    changed = 0
    for state, count in pattern.region.counts().items():
        if named.states.get(alphabet.cells[state]) != read_back[state]:
            changed += count
    if not changed:
        return []
    cells = counted(changed, "cell")
    return [f"{FORMATS[form]} holds {holds}, so the age or other state of {cells} is lost"]


def _lost_settings(pattern: Pattern, rule: str, used: set[str], form: str) -> list[str]:
    """Names the flags that bring back what the file cannot say."""
    kind, edges, box = pattern.alphabet.kind, pattern.edges, pattern.region.bounds
    flags = {}
    if kind not in KINDS and not alphabet_of(kind).rule:  # a file never names code to import
        flags["rule"] = f"--cell {kind.__module__}:{kind.__name__}"
    elif form != "rle":
        guess = gridtext.first_kind_with(used)
        if not guess or rule != (alphabet_of(guess).rule or guess.__name__):
            flags["rule"] = f"--cell {rule}"
    if form == "cells" and edges != "open":
        flags["bounds"] = f"--height {box.rows} --width {box.columns}"
    if (edges == "wrap" and form != "rle") or (edges == "open" and form == "grid"):
        flags["edges"] = f"--edges {edges}"
    if not flags:
        return []
    lost, remedy = " or ".join(flags), " ".join(flags.values())
    return [f"{FORMATS[form]} cannot hold the {lost}: read it back with {remedy}"]
