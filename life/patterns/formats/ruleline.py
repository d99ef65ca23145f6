"""The rule that a file states, such as `B3/S23:T78,45`: a kind of cell, and perhaps a board."""

import re

from life.cells import KINDS, ConwayCell, Kind
from life.kinds import Alphabet, alphabet_of, kind_named
from life.kinds.rules import rule_of
from life.kinds.rulestring import MAX_STATES
from life.plumbing import quoted
from life.space import Box, Edges, Region, Square
from life.space.raster import check_extent

from ..pattern import Pattern
from ..placing import centered, placed

_LIFE_HISTORY = (0, 1, 0, 1, 0, 1, 0)  # for each of that rule's states, whether it lives
_BOUNDARY = 6  # its state that kills the neighbors
# A word that is no name, but may be meant as the rest of a rule: `B3/S 23:T8,6`, or `B2/S34 H`.
_MORE_OF_A_RULE = re.compile(r"\S*[0-9/:]|[-aceijknqrtwyzvh]+\b", re.IGNORECASE)


class RuleLine:
    """Says what a file's states and positions mean. A kind that the user chose overrides it."""

    def __init__(self, text: str, chosen: Kind | None) -> None:
        rule, self._ignored = _first_rule(text)
        self.name, _, board = rule.partition(":")
        self.board, self._edges = _board(board)
        self._chosen = chosen
        own = self._own_kind()
        self._is_history = own is ConwayCell and self.name.lower() == "lifehistory"
        self.alphabet = alphabet_of(chosen or own)
        # How many states the file may use.
        self.states = len(_LIFE_HISTORY) if self._is_history else states_of(own)

    def pattern(self, region: Region, origin: Square = (0, 0)) -> Pattern:
        """The pattern that these states mean, at the origin of the plane or on the rule's board.

        `origin` is where their row 0 and column 0 lie, from the middle of a board as in Golly.
        """
        pattern = self.pattern_in_place(region, origin)
        if pattern.edges == "open":
            return pattern._replace(region=pattern.region.at_origin())
        return pattern

    def pattern_in_place(self, region: Region, origin: Square) -> Pattern:
        """As `pattern`, but on the plane the cells stay where they are."""
        pattern = self._as_cells(region)
        if _MORE_OF_A_RULE.match(self._ignored):
            ignored = quoted(self._ignored)
            pattern = pattern.with_note(f"a rule ends at white space, so {ignored} is ignored")
        return self._on_board(pattern, origin) if self.board.area else pattern

    def too_many_states(self, state: str) -> str:
        """The message for a state that the rule lacks."""
        name = quoted(self.name or self.alphabet.kind.__name__)
        return f"{state} is a state of a multi-state rule, but {name} has {self.states} states here"

    def _own_kind(self) -> Kind:
        """The kind that the file's states belong to."""
        if self._chosen and self.name in ("", self._chosen.__name__):
            return self._chosen
        if self.name.lower() in ("", "lifehistory"):
            return ConwayCell
        try:
            return kind_named(self.name)
        except ValueError:
            if not self._chosen:
                raise
            return self._chosen  # the user's class may well be a rule that is unknown here

    def _as_cells(self, region: Region) -> Pattern:
        highest = max(region.counts(), default=0)
        if self._is_history:
            if highest == _BOUNDARY and not self._chosen:
                raise ValueError(
                    "LifeHistory's state 6 (F) kills its neighbors, so this pattern isn't Life; "
                    "--cell conway runs it without those squares"
                )
            living, note = _LIFE_HISTORY, "LifeHistory is read as Life, without its markings"
            return self._only_living(region, living, note)
        if highest >= states_of(self.alphabet.kind):
            name = self.alphabet.kind.__name__
            note = f"{name} lacks the pattern's dying states, so only which cells live is kept"
            return self._only_living(region, tuple(int(n == 1) for n in range(highest + 1)), note)
        return Pattern(self.alphabet, region, two_state=highest < 2)

    def _only_living(self, region: Region, living: tuple[int, ...], note: str) -> Pattern:
        region = region.renumbered(living).cropped()
        return Pattern(self.alphabet, region, notes=(note,), two_state=True)

    def _on_board(self, pattern: Pattern, origin: Square) -> Pattern:
        region, board = pattern.region, self.board
        whole = placed(region, region.bounds.moved(*origin).moved(*board.middle), board)
        if not whole and region.bounds.area:
            note = f"the pattern's position is partly off its {board} board, so it is centered"
            pattern = pattern.with_note(note)
        return pattern._replace(region=whole or centered(region, board), edges=self._edges)


def rule_line_of(pattern: Pattern) -> str:
    """What a file says for a pattern's kind and board."""
    rule, board = name_of(pattern.alphabet.kind), pattern.region.bounds
    if pattern.edges == "open":
        return rule
    return f"{rule}:{'T' if pattern.edges == 'wrap' else 'P'}{board.columns},{board.rows}"


def name_of(kind: Kind) -> str:
    """A kind's rule string, or else its name."""
    return str(rule_of(kind) or kind.__name__)


def states_of(kind: Kind) -> int:
    """How many states a file can give to a kind. Fredkin's ages are no states of Golly's."""
    if kind in KINDS and not rule_of(kind):
        return 2
    return min(len(alphabet_of(kind).cells), MAX_STATES)


def golly_states(alphabet: Alphabet) -> list[int]:
    """Each state's number in RLE and macrocell files. One that has none is only dead or alive."""
    numbered = alphabet.named.symbols[: states_of(alphabet.kind)]
    cells = zip(alphabet.symbols, alphabet.alive, strict=True)
    return [numbered.index(symbol) if symbol in numbered else int(alive) for symbol, alive in cells]


def _first_rule(text: str) -> tuple[str, str]:
    """The rule that a text starts with, and what follows it.

    As in Golly, `B36/S23 HighLife` ends at the space, less a final comma. But spaces are allowed
    where the rule plainly goes on: `B3 / S23`, `B3 S23`, `:T78, 45`, `Brian's Brain`.
    """
    text = " ".join(text[:1000].split())
    text = re.sub(r" ?(:[TPtp](?= [0-9])|[/:]|,(?= ?[0-9])) ?", r"\1", text)
    first, _, rest = text.partition(" ")
    if re.search(r"[/:,]|[0-9][BbSs]|^MAP", first):
        return first.rstrip(",;"), rest
    return text.rstrip(",; "), ""


def _board(text: str) -> tuple[Box, Edges]:
    """The board in a text such as `T78,45`, which gives the width first."""
    if not text:
        return Box(), "open"
    match = re.fullmatch(r"([TP])([0-9]{1,18})(?:,([0-9]{1,18}))?", text.upper())
    if not match:
        raise ValueError(f"the board {quoted(text)} is not supported; only :T and :P boards are")
    columns, rows = int(match[2]), int(match[3] or match[2])
    if bool(rows) != bool(columns):
        raise ValueError(f"the board {quoted(text)} is half-infinite, which is not supported")
    check_extent(rows, columns)
    return Box(0, 0, rows, columns), "wrap" if match[1] == "T" else "dead"
