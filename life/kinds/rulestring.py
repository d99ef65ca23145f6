"""Rule strings: the situations that give birth, and those that give survival.

B3/S23 spells Life. A Generations rule such as 345/2/4 gives survival, birth and a number of states.
This module knows only the spelling. What a rule does is written in its *family*, a cell class.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Hashable
from itertools import product
from typing import NamedTuple

from life.cells.families import (
    LETTERS,
    HexagonalCell,
    HexagonalMapCell,
    IsotropicCell,
    MapCell,
    OrthogonalCell,
    OrthogonalMapCell,
    RuleCell,
)

MAX_STATES = 256  # as in Golly
SUPPORTED = "a rule such as B36/S23, B2-a/S12, B245/S3H, 345/2/4, WireWorld or LifeHistory"
Situations = frozenset[Hashable]

# The families that only count neighbors: the letter that ends their rules, and how many they count.
COUNTING = {RuleCell: ("", 8), OrthogonalCell: ("V", 4), HexagonalCell: ("H", 6)}
# The families of MAP rules, and their squares. Such a rule is a bit for each situation, in base64.
MAPS: dict[type[RuleCell], int] = {OrthogonalMapCell: 5, HexagonalMapCell: 7, MapCell: 9}

_COUNTS = r"(?:[0-9]-?[^BSGHV\W0-9]*+)*+"
_BORN, _SURVIVES = f"(?P<born>{_COUNTS})", f"(?P<survives>{_COUNTS})"
_HALVES = (
    f"B{_BORN}(?:/?S|/){_SURVIVES}",  # B3/S23
    f"S{_SURVIVES}B{_BORN}",  # S23B3
    f"S?{_SURVIVES}/B?{_BORN}",  # 23/3
    f"{_BORN}/S{_SURVIVES}",  # 3/S23
    f"B(?=.){_BORN}",  # B2
    f"S(?=.){_SURVIVES}",  # S23
)
_STATES = "(?P<states>[0-9]{1,9})"
_WHOLES = (f"HALVES(?:/[CG]?{_STATES})?", f"G{_STATES}/?HALVES")  # B2/S345/C4 and g4b2s345
_OTHER_FAMILIES = {"Larger than Life": r"R[0-9]+,C[0-9].*", "one-dimensional": r"W[0-9]+"}


class Rule(NamedTuple):
    """A rule string, whatever its spelling. `str` gives Golly's."""

    family: type[RuleCell]
    born: Situations
    survives: Situations
    states: int = 2  # state 0 is dead, state 1 is alive, and any others are the steps of dying

    def __str__(self) -> str:
        states = f"/{self.states}" if self.states > 2 else ""
        if self.family in MAPS:
            living, bits = self.born | self.survives, 0
            for situation in _situations_of_map(self.family, states):
                bits = bits << 1 | (situation in living)
            code = b64encode(bits.to_bytes(2 ** MAPS[self.family] // 8)).decode()
            return f"MAP{code.rstrip('=')}{states}"
        born, survives = _spelled(self.born), _spelled(self.survives)
        ending, _ = COUNTING.get(self.family, ("", 8))
        return f"{survives}/{born}{states}{ending}" if states else f"B{born}/S{survives}{ending}"


def parse(text: str) -> Rule | None:
    """The rule that a text spells, or None if it spells none. An unsupported rule is refused."""
    spelled = "".join(text.split())
    try:
        if re.search(r":[TPtp][0-9]", spelled):
            raise ValueError("includes a board; give the size and edges separately")
        rule = _map(spelled) if re.match("(?i:MAP).{6}", spelled) else _counts(spelled)
        if rule and not 2 <= rule.states <= MAX_STATES:
            raise ValueError(f"needs from 2 to {MAX_STATES} states")
    except ValueError as error:
        raise ValueError(f"rule {text[:60]!r} {error}") from None
    return rule


def _map(text: str) -> Rule:
    if text.islower():
        raise ValueError("has lost its capital letters, which matter in a MAP")
    for family, squares in MAPS.items():
        digits = 2**squares // 6 + 1
        if match := re.fullmatch(f"...([A-Za-z0-9+/]{{{digits}}})(?:==)?(?:/{_STATES})?", text):
            bits = "".join(f"{byte:08b}" for byte in b64decode(match[1] + "=="))
            situations = _situations_of_map(family, match["states"])
            living = frozenset(each for n, each in enumerate(situations) if bits[n] == "1")
            return Rule(family, living, living, int(match["states"] or 2))
    raise ValueError("needs 86, 22 or 6 digits of base64 after MAP")


def _situations_of_map(family: type[RuleCell], states: str | None) -> list[tuple[int, ...]]:
    """All situations, in the order of a MAP's bits.

    In a hexagonal MAP without a number of states, Golly reads the lower row first.
    """
    situations = list(product((0, 1), repeat=MAPS[family]))
    if family is HexagonalMapCell and not states:
        return [each[5:] + each[2:5] + each[:2] for each in situations]
    return situations


def _counts(text: str) -> Rule | None:
    spelled = text.upper().replace("_", "/")
    for whole, halves in product(_WHOLES, _HALVES):
        if match := re.fullmatch(whole.replace("HALVES", halves) + "(?P<ending>[VH]?)", spelled):
            if re.search(r"[0-9]C[0-9]+[VH]?$", text):
                raise ValueError("is ambiguous: write /C before the states, or c for a shape")
            return _rule(**{name: part for name, part in match.groupdict().items() if part})
    for family, form in _OTHER_FAMILIES.items():
        if re.fullmatch(form, spelled[:200]):
            raise ValueError(f"is a {family} rule, which needs another program, such as Golly")
    if re.fullmatch(r"[0-9/]+[HV][0-9/]+", spelled):
        raise ValueError("needs H or V last, after the number of states")
    if re.match("[BS][0-9]", spelled):
        raise ValueError(
            "needs B and S once each, H or V last, and no other letters but aceijknqrtwyz"
        )
    return None


def _rule(born: str = "", survives: str = "", states: str = "2", ending: str = "") -> Rule:
    family = next(family for family in COUNTING if COUNTING[family][0] == ending)
    counts, most = re.sub("[^0-9]", "", born + survives), COUNTING[family][1]
    if int(max(counts, default=0)) > most:
        raise ValueError(f"counts more than a cell's {most} neighbors")
    if counts == born + survives:
        return Rule(family, frozenset(map(int, born)), frozenset(map(int, survives)), int(states))
    if ending:
        raise ValueError(f"has letters after its counts, which is not supported with {ending}")
    return Rule(IsotropicCell, _shapes(born), _shapes(survives), int(states))


def _shapes(half: str) -> Situations:
    """The shapes in a text such as `2-a34q`: 2 in any shape but a, any 3, and 4 in the shape q."""
    shapes = {}
    for digit, minus, letters in re.findall("([0-9])(-?)([^0-9]*)", half.lower()):
        count, allowed = int(digit), LETTERS[int(digit)]
        if count in shapes:
            raise ValueError(f"has the count {count} twice in one half")
        if strangers := [letter for letter in letters if letter not in allowed]:
            choice = f"only {''.join(allowed)}" if any(allowed) else "no letter"
            raise ValueError(f"has the letter {strangers[0]!r} after {count}, which takes {choice}")
        named = set(letters)
        shapes[count] = set(allowed) - named if minus or not named else named
    return frozenset((count, letter) for count in shapes for letter in shapes[count])


def _spelled(situations: Situations) -> str:
    """Half of a rule string: each count in order, with the shorter way to give its letters."""
    text = ""
    for count, letters in enumerate(LETTERS):
        present = [letter for letter in letters if (count, letter) in situations]
        absent = [letter for letter in letters if letter not in present]
        if count in situations or not absent:
            text += str(count)
        elif present:
            text += str(count) + min("".join(present), "-" + "".join(absent), key=len)
    return text
