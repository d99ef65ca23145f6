"""What the writers share: rows, credits, and a sentence for each thing that a file cannot hold."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from life.cells import KINDS
from life.kinds.rules import rule_of
from life.plumbing import counted
from life.space.raster import check_extent, check_spellable, rows_of

from ..pattern import Pattern
from .ruleline import name_of

WIDTH = 70  # of the lines that are written


def lost_cells(pattern: Pattern, form: str, read_back: Sequence[int]) -> list[str]:
    """Counts the cells that come back as others. `read_back` is what each state comes back as."""
    alphabet, named = pattern.alphabet, pattern.alphabet.named
    count = 0
    for state, squares in pattern.region.counts().items():
        if named.states.get(alphabet.cells[state]) != read_back[state]:
            count += squares
    if not count:
        return []
    holds = "only which cells live" if set(read_back) <= {0, 1} else "only what prints"
    return [f"{form} holds {holds}, so the age or other state of {counted(count, 'cell')} is lost"]


def lost_settings(
    pattern: Pattern, form: str, *, rule: bool = False, bounds: bool = False, edges: bool = False
) -> list[str]:
    """Names the flags that bring back the rule, the bounds and the edges, where they are lost."""
    kind, board = pattern.alphabet.kind, pattern.region.bounds
    flags = {}
    if kind not in KINDS and not rule_of(kind):  # a file never names code to import
        flags["rule"] = f"--cell {kind.__module__}:{kind.__name__}"
    elif rule:
        flags["rule"] = f"--cell {name_of(kind)}"
    if bounds:
        flags["bounds"] = f"--height {board.rows} --width {board.columns}"
    if edges:
        flags["edges"] = f"--edges {pattern.edges}"
    if not flags:
        return []
    lost, remedy = " or ".join(flags), " ".join(flags.values())
    return [f"{form} cannot hold the {lost}: read it back with {remedy}"]


def spelled(pattern: Pattern, symbols: str) -> list[str]:
    """The rows, with the symbol of each state. An empty plane is one blank square."""
    box = pattern.region.bounds
    if pattern.edges == "open":
        counts = pattern.region.counts()
        population = sum(counts[state] for state in counts if pattern.alphabet.alive[state])
        check_spellable(box, pattern.generation, population)
    check_extent(box.rows, box.columns)
    distinct = "".join(dict.fromkeys(symbols))
    numbers = pattern.region.window(box, table=[distinct.index(symbol) for symbol in symbols])
    return rows_of(numbers.decode("latin-1").translate(distinct), box.columns) or ["."]


def credits_of(pattern: Pattern, name: str, author: str, comment: str) -> Iterator[tuple[str, str]]:
    """Each text that there is to write, after the tag that is given for it."""
    if pattern.name:
        yield name, _cleaned(pattern.name)
    if pattern.author:
        yield author, _cleaned(pattern.author)
    for text in filter(None, pattern.comments):
        yield comment, _cleaned(text)


def comment_lines(pattern: Pattern) -> list[str]:
    """The reverse of `described`. Long lines are folded, but a link is never split."""
    lines = []
    for tag, text in credits_of(pattern, "#N ", "#O ", "#C "):
        parts = wrap(text, WIDTH - len(tag), break_long_words=False, break_on_hyphens=False)
        lines += [tag + part for part in parts]
    return lines


def lost_credits(pattern: Pattern) -> list[str]:
    """A sentence, if writing the credits changes more than white space."""
    letters = set().union(pattern.name, pattern.author, *pattern.comments)
    if all(_is_kept(letter) or letter.isspace() for letter in letters):
        return []
    return ["the comments have unprintable characters, which are written as spaces"]


def _cleaned(text: str) -> str:
    """A text that can neither end its line nor command a terminal."""
    return text.translate({ord(letter): " " for letter in set(text) if not _is_kept(letter)})


def _is_kept(letter: str) -> bool:
    """The range stands for bytes that aren't UTF-8, but are letters in encodings like Latin-1."""
    return letter.isprintable() or "\udca0" <= letter <= "\udcff"
