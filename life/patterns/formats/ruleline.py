"""The rule that a file states, such as `B3/S23:T78,45`: a kind of cell, and perhaps a board."""

import os
import re
from contextlib import suppress

from life.cells import ConwayCell, Kind
from life.cells.neighbors import arranged
from life.kinds import kind_named
from life.kinds.alphabet import is_built_in
from life.kinds.rulefiles.search import RuleSearch
from life.kinds.rules import rule_of
from life.plumbing import quoted
from life.space import Box, Edges, Region, Square
from life.space.raster import check_extent

from ..pattern import Pattern
from ..placing import placed
from .remarks import Remarks
from .states import as_kind, numbered, pattern_of_numbers

# A word that is no name, but may be meant as the rest of a rule: `B3/S 23:T8,6`, or `B2/S34 H`.
_MORE_OF_A_RULE = re.compile(r"\S*[0-9/:]|[-aceijknqrtwyzvh]+\b", re.IGNORECASE)
_NAMES_OF_LIFE = re.compile(r"(?i)(Conway'?s )?(Game of )?Life( \(B3/S23\))?")
_UNSUPPORTED_BOARDS = {
    "K.*": "is a Klein bottle",
    "C.*": "is a cross-surface",
    "S.*": "is a sphere",
    "T.*[-+].*": "has a shift of its edges",
    "[TP](0+,0*[1-9].*|0*[1-9].*,0+)": "is half-infinite",
}


class RuleLine:
    """Says what a file's states and positions mean. A kind that the user chose overrides it."""

    def __init__(self, remarks: Remarks, chosen: Kind | None, rules: RuleSearch) -> None:
        name, _, board = _first_rule(remarks.rule).partition(":")
        self._name = name or rules.carried_name()
        self.board, self._edges = _board(board)
        self._remarks, self._chosen = remarks, chosen
        self._own = self._own_kind(rules)
        self.states = len(numbered(self._own).cells)  # how many the file may use
        if remarks.may_be_inverted and not chosen and has_b0(self._own):
            raise ValueError(
                f"the file is ambiguous: under a B0 rule Golly stores some generations inverted. "
                f"To take the cells as they are written, add --rule {name_of(self._own)}"
            )

    def pattern(self, region: Region, origin: Square | None = None) -> Pattern:
        """The pattern that these states mean, with the file's credits and generation.

        `origin` is where their row 0 and column 0 lie: on a board, from its middle as in Golly.
        Without one, a pattern on the plane has its top left at row 0 and column 0.
        """
        pattern = as_kind(pattern_of_numbers(self._own, region), self._chosen or self._own)
        cells = pattern.region.cropped()
        if self.board.area:
            cells = self._on_board(cells, origin or (0, 0))
        else:
            cells = cells.moved(*origin) if origin and cells.bounds.area else cells.at_origin()
        credits, generation = self._remarks.credits, self._remarks.generation
        return pattern._replace(
            region=cells, edges=self._edges, credits=credits, generation=generation
        )

    def too_many_states(self, state: str) -> str:
        """The message for a state that the rule lacks."""
        name = quoted(self._name or self._own.__name__)
        return f"{state} is a state of a multi-state rule, but {name} has {self.states} states here"

    def _own_kind(self, rules: RuleSearch) -> Kind:
        """The kind that the file's states belong to."""
        if self._chosen and self._name in ("", self._chosen.__name__, name_of(self._chosen)):
            return self._chosen
        try:
            return rules.kind(self._name, _kind_in_file)
        except ValueError:
            if not self._chosen:
                raise
            return self._chosen  # the user's class may well be a rule that is unknown here

    def _on_board(self, cells: Region, origin: Square) -> Region:
        place = cells.bounds.moved(*origin).moved(*self.board.middle)
        if whole := placed(cells, place, self.board):
            return whole
        raise ValueError(
            f"the pattern of {place} at row {place.top}, column {place.left} lies partly off its "
            f"board of {self.board}; correct its position or the board after the rule"
        )


def rule_line_of(pattern: Pattern) -> str:
    """What a file says for a pattern's kind and board."""
    rule, board = name_of(pattern.alphabet.kind), pattern.region.bounds
    if pattern.edges == "open":
        return rule
    return f"{rule}:{'T' if pattern.edges == 'wrap' else 'P'}{board.columns},{board.rows}"


def name_of(kind: Kind) -> str:
    """A kind's rule string, or else its name."""
    if rule := rule_of(kind):
        return str(rule)
    with suppress(ValueError):
        if not is_built_in(kind):  # a user's class with a known rule's name gets a prefix
            RuleSearch((os.curdir,)).kind(kind.__name__, _kind_in_file)
            return f"Own{kind.__name__}"
    return kind.__name__


def has_b0(kind: Kind) -> bool:
    """Whether it has a rule string under which a cell is born with no live neighbor."""
    rule = rule_of(kind)
    return bool(rule and rule.family(False)._situation(arranged(0)) in rule.born)


def _kind_in_file(name: str) -> Kind:
    return ConwayCell if not name or _NAMES_OF_LIFE.fullmatch(name) else kind_named(name)


def _first_rule(text: str) -> str:
    """The rule that a text starts with. A name may follow it, as in `B36/S23 HighLife`.

    Spaces are allowed where it plainly goes on: `B3 / S23`, `B3 S23`, `:T78, 45`, `Brian's Brain`.
    """
    text = " ".join(text[:1000].split())
    text = re.sub(r" ?(:[TPtp](?= [0-9])|[/:]|,(?= ?[0-9])) ?", r"\1", text)
    first, _, rest = text.partition(" ")
    if not re.search(r"[/:,]|[0-9][BbSs]|^MAP", first):
        return text.rstrip(",;. ")
    if _MORE_OF_A_RULE.match(rest):
        raise ValueError(
            f"the rule {quoted(text)} is ambiguous, since Golly ends it at the space; "
            f"remove the space, or what follows it"
        )
    return first.rstrip(",;.")


def _board(text: str) -> tuple[Box, Edges]:
    """The board in a text such as `T78,45`, which gives the width first."""
    if not text:
        return Box(), "open"
    for form, fault in _UNSUPPORTED_BOARDS.items():
        if re.fullmatch(form, text.upper()):
            raise ValueError(f"the board {quoted(text)} {fault}, which is not supported")
    match = re.fullmatch(r"([TP])([0-9]{1,18})(?:,([0-9]{1,18}))?", text.upper())
    if not match:
        raise ValueError(f"expected a board like T78,45 or P78,45, but found {quoted(text)}")
    columns, rows = int(match[2]), int(match[3] or match[2])
    if not rows:
        return Box(), "open"
    check_extent(rows, columns)
    return Box(0, 0, rows, columns), "wrap" if match[1] == "T" else "dead"
