"""Macrocell, Golly's format for huge patterns: a quadtree with a line for each distinct node.

Lines are numbered from 1, and the last is the root. `5 1 0 0 2` is a node of level 5 whose
quarters are line 1, two blank ones, and line 2. The smallest nodes come in two forms: 8x8 squares
such as `.*$..*$***$` under a two-state rule, and else 2x2 states such as `1 0 2 0 1`.

A file that is truncated after a whole subtree is still valid. To detect that, ours begin by
quoting their last line.
"""

import re
from functools import cache
from itertools import islice
from operator import add

from life.cells import Kind
from life.plumbing import LineError, quoted
from life.space import Box, Dense, Region, forest
from life.space.forest import MAX_LEVEL, Node
from life.space.raster import rows_of
from life.space.region import LEAF, SIDE
from life.space.tree import Tree

from ..pattern import Pattern
from .carried import COMMENT, carried_lines
from .remarks import credit_lines, read_remarks
from .ruleline import RuleLine, rule_line_of
from .source import Source
from .states import is_multi_state, numbers_of
from .writing import lost_cells

NAME = "macrocell"
EXTENSIONS: tuple[str, ...] = (".mc", ".mc.gz")
_Patch = tuple[bytes, ...]  # a square of states that is no larger than one of our leaves
_Piece = Node | _Patch  # what one line stands for

_SIGNATURE = "[M2] (life)"
_LAST_LINE = "#L The last line is: "
_ROOT_MIDDLE = 1, 0  # in Golly, the root's south-east quarter starts at row 1 and column 0
_NUMBERS = re.compile(r"\s++".join(["([0-9]{1,18})"] * 5))
_PICTURE = re.compile(r"(?:[.*]{0,8}\$){1,8}|(?:[.*]{0,8}\$){0,7}[.*]{1,8}")
_STATES, _SYMBOLS = bytes.maketrans(b".*", b"\0\1"), bytes.maketrans(b"\0\1", b".*")


def recognizes(source: Source) -> bool:
    """A macrocell file has a first line such as `[M2] (golly 3.3)`."""
    return source.first_row()[:4].upper() == "[M2]"


def read(source: Source, kind: Kind | None) -> Pattern:
    """The tree as it stands: moving it would cost time, and make fewer of its nodes equal."""
    if any(source.find_comments("#FRAME")):
        raise ValueError("this is a timeline of many patterns, which is not supported")
    comments = [line for line in source.comments() if not line.startswith(_LAST_LINE)]
    is_ours = source.first_row() == _SIGNATURE
    remarks = read_remarks(comments)._replace(may_be_inverted=not is_ours)
    rule = RuleLine(remarks, kind, source.rules)
    pieces: list[_Piece] = []
    number, line = 1, ""
    for number, line in islice(source.rows(), 1, None):
        try:
            pieces.append(_piece(line, pieces, rule))
        except ValueError as error:
            raise LineError(number, str(error)) from None
    lacks_its_end = line.endswith((".", "*")) or (is_ours and not _ends_as_promised(source, line))
    if lacks_its_end or not (pieces or remarks.rule):
        raise LineError(number, "the file is cut short")
    root = pieces.pop() if pieces else forest.blank(LEAF)
    if max(map(_level, pieces), default=0) >= _level(root):
        raise LineError(number, "the last node must be the largest: is the file cut short?")
    return rule.pattern(_region(root), _ROOT_MIDDLE if rule.board.area else (0, 0))


def write(pattern: Pattern) -> list[str]:
    """The lines of a file, with each distinct node once and its children before it."""
    region = pattern.region.renumbered(numbers_of(pattern))
    if pattern.edges != "open":
        row, column = region.bounds.middle
        region = region.moved(-row - _ROOT_MIDDLE[0], -column)
    nodes = _node_lines(Tree.of(region).root, is_multi_state(pattern.alphabet.kind, region))
    lines = [_SIGNATURE, _LAST_LINE + nodes[-1]] if nodes else [_SIGNATURE]
    lines.append(f"#R {rule_line_of(pattern)}")
    if pattern.generation:
        lines.append(f"#G {pattern.generation}")
    rule = [COMMENT + line for line in carried_lines(pattern.alphabet.kind)]
    return lines + credit_lines(pattern.credits) + nodes + rule


def losses(pattern: Pattern) -> list[str]:
    """The only thing that is lost is a cell that has no state number."""
    return lost_cells(pattern, numbers_of(pattern))


def _ends_as_promised(source: Source, last_line: str) -> bool:
    promises = source.find_comments(f"{_LAST_LINE}(.*)")
    return all(promise[1].split() == last_line.split() for promise in promises)


def _piece(line: str, earlier: list[_Piece], rule: RuleLine) -> _Piece:
    if line[0] in ".*$":
        if not _PICTURE.fullmatch(line):
            raise ValueError(f"expected up to 8 rows of up to 8 . or *, but found {quoted(line)}")
        return tuple(map(_row_of_eight, (line + "$" * 8).split("$")[:8]))
    if not (match := _NUMBERS.fullmatch(line)):
        raise ValueError(f"expected a level and four nodes, but found {quoted(line)}")
    level, *numbers = map(int, match.groups())
    if not 1 <= level <= MAX_LEVEL:
        raise ValueError(f"expected a level from 1 to {MAX_LEVEL}, but found {level}")
    if level == 1:
        if max(numbers) >= rule.states:
            raise ValueError(rule.too_many_states(str(max(numbers))))
        return bytes(numbers[:2]), bytes(numbers[2:])
    return _joined([_child(number, level - 1, earlier) for number in numbers])


@cache
def _row_of_eight(symbols: str) -> bytes:
    return symbols.ljust(8, ".").encode().translate(_STATES)


def _child(number: int, level: int, earlier: list[_Piece]) -> _Piece:
    if not number:
        return forest.blank(level) if level >= LEAF else (bytes(1 << level),) * (1 << level)
    if number > len(earlier):
        raise ValueError(
            f"node {number} is used before it is defined; this is node {len(earlier) + 1}"
        )
    child = earlier[number - 1]
    if _level(child) != level:
        raise ValueError(
            f"expected a child of level {level}, but node {number} has {_level(child)}"
        )
    return child


def _joined(quarters: list[_Piece]) -> _Piece:
    """Join four quarters of one level, which are all nodes or all rows."""
    if children := [quarter for quarter in quarters if isinstance(quarter, Node)]:
        return forest.join(*children)
    nw, ne, sw, se = (quarter for quarter in quarters if isinstance(quarter, tuple))
    rows = tuple(map(add, nw + sw, ne + se))
    return forest.leaf(b"".join(rows)) if len(rows) == SIDE else rows


def _level(piece: _Piece) -> int:
    return piece.level if isinstance(piece, Node) else len(piece).bit_length() - 1


def _region(root: _Piece) -> Region:
    if isinstance(root, Node) and root.children:
        return Tree(root)
    side = 1 << _level(root)
    states = root.tile if isinstance(root, Node) else b"".join(root)
    return Dense(Box(-side // 2, -side // 2, side, side), states).cropped()


def _node_lines(root: Node, multi_state: bool) -> list[str]:
    numbers: dict[str, int] = {}  # of the lines so far

    def number_of_line(line: str) -> int:
        return numbers.setdefault(line, len(numbers) + 1)

    @cache
    def number_of_node(node: Node) -> int:
        if node.is_blank():
            return 0
        if not node.children:
            return number_of_rows(tuple(rows_of(node.tile, SIDE)))
        nw, ne, sw, se = map(number_of_node, node.children)
        return number_of_line(f"{node.level} {nw} {ne} {sw} {se}")

    def number_of_rows(rows: _Patch) -> int:
        if not any(b"".join(rows)):
            return 0
        if len(rows) == 8 and not multi_state:
            picture = b"$".join([row.rstrip(b"\0") for row in rows]).rstrip(b"$") + b"$"
            return number_of_line(picture.translate(_SYMBOLS).decode())
        if len(rows) == 2:
            nw, ne, sw, se = rows[0] + rows[1]
        else:
            nw, ne, sw, se = map(number_of_rows, _quarters(rows))
        return number_of_line(f"{_level(rows)} {nw} {ne} {sw} {se}")

    number_of_node(root)
    return list(numbers)


def _quarters(rows: _Patch) -> tuple[_Patch, ...]:
    half = len(rows) // 2
    west, east = tuple([row[:half] for row in rows]), tuple([row[half:] for row in rows])
    return west[:half], east[:half], west[half:], east[half:]
