"""Reading a `@TABLE`: three settings, and then variables and transitions.

    n_states:4
    neighborhood:vonNeumann
    symmetries:rotate4
    var a={2,3}
    0,a,0,1,0,a

A transition lists the cell, its neighbors clockwise from the north, and the cell's next state.
"""

import re
from collections import Counter

from life.cells.neighbors import CLOCKWISE
from life.plumbing.text import LineError, quoted

from ..rulestring import MAX_STATES
from .lines import Lines, number_in, on_line
from .matching import RuleTable, Transition

N, NE, E, SE, S, SW, W, NW = CLOCKWISE
# Each neighborhood's squares, and the symmetries that it has besides none and permute.
_NEIGHBORHOODS = {
    "vonNeumann": ((N, E, S, W), "rotate4 rotate4reflect reflect_horizontal"),
    "Moore": (CLOCKWISE, "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal"),
    "hexagonal": ((N, E, SE, S, W, NW), "rotate2 rotate3 rotate6 rotate6reflect"),
    "oneDimensional": ((W, E), "reflect"),
}
_SETTINGS = "n_states", "neighborhood", "symmetries"


def read_table(lines: Lines) -> RuleTable:
    """The lines of a section, of which the first is its heading."""
    reader = _Reader(_settings(lines))
    for number, line in lines[1 + len(_SETTINGS) :]:
        with on_line(number):
            reader.read(line)
    return RuleTable(reader.states, reader.neighborhood, reader.symmetries, reader.transitions)


def _settings(lines: Lines) -> dict[str, tuple[int, str]]:
    """The line number and value of each of a table's settings, which come first, in any order."""
    settings = {}
    for number, line in lines[1 : 1 + len(_SETTINGS)]:
        name, _, value = map(str.strip, line.partition(":"))
        if name.lower() not in _SETTINGS:
            missing = next(setting for setting in _SETTINGS if setting not in settings)
            raise LineError(number, f"expected '{missing}:', but found {quoted(line)}")
        settings[name.lower()] = number, value
    if len(settings) < len(_SETTINGS):
        raise LineError(lines[0][0], f"a table must start with {', '.join(_SETTINGS)}")
    return settings


def _one_of(choices: list[str], number: int, word: str) -> str:
    for choice in choices:
        if choice.lower() == word.lower():
            return choice
    raise LineError(number, f"expected one of {', '.join(choices)}, but found {quoted(word)}")


class _Reader:
    def __init__(self, settings: dict[str, tuple[int, str]]) -> None:
        number, states = settings["n_states"]
        with on_line(number):
            self.states = number_in(states, 2, MAX_STATES, "n_states")
        self._shape = _one_of(list(_NEIGHBORHOODS), *settings["neighborhood"])
        self.neighborhood, symmetries = _NEIGHBORHOODS[self._shape]
        self.symmetries = _one_of(["none", *symmetries.split(), "permute"], *settings["symmetries"])
        self.transitions: list[Transition] = []
        # The states that each word stands for, in the order in which they were listed.
        self._meanings = {str(state): bytes([state]) for state in range(self.states)}

    def read(self, line: str) -> None:
        words = re.findall(r"[^\s,;={}]+", line)
        if words and words[0].lower() == "var":
            if len(words) < 3 or words[1].isdecimal() or line.partition("}")[2].strip(" ;"):
                raise ValueError("expected a variable such as var a={1,2}, alone on its line")
            states = b"".join(map(self._meaning, dict.fromkeys(words[2:])))
            self._meanings[words[1]] = bytes(dict.fromkeys(states))
        elif ":" in line:
            raise ValueError(f"{quoted(line)} must come once, before variables and transitions")
        elif "{" in line or "=" in line:
            raise ValueError("a set of states needs a line of its own, such as var a={1,2}")
        else:
            has_no_commas = line.isdecimal() and self.states <= 10
            self._read_transition(list(line) if has_no_commas else words)

    def _read_transition(self, words: list[str]) -> None:
        if len(words) != len(self.neighborhood) + 2:
            raise ValueError(
                f"expected {len(self.neighborhood) + 2} entries in a {self._shape} transition, "
                f"but found {len(words)}"
            )
        *inputs, outputs = map(self._meaning, words)
        repeated = [word for word, count in Counter(words).items() if count > 1]
        bound = [word for word in repeated if len(self._meaning(word)) > 1]
        if len(outputs) > 1 and words[-1] not in bound:
            raise ValueError(f"the next state {quoted(words[-1])} must be among the inputs too")
        # As in Golly, the alphabetically last variable varies slowest.
        places = [
            [place for place, word in enumerate(words) if word == name]
            for name in sorted(bound, reverse=True)
        ]
        self.transitions.append(Transition([*inputs, outputs], places))

    def _meaning(self, word: str) -> bytes:
        if word in self._meanings:
            return self._meanings[word]
        return bytes([number_in(word, 0, self.states - 1, "a known variable or a state")])
