"""A `@TREE`: each node has a branch for each state, and each level looks at one square."""

from life.cells.neighbors import CORNERS, SIDES, Offset
from life.plumbing.text import LineError

from ..rulestring import MAX_STATES
from .lines import Lines, number_in, on_line

_SETTINGS = {"num_states": (2, MAX_STATES), "num_neighbors": (4, 8), "num_nodes": (1, 10**8)}


class RuleTree:
    """The last node is the root. The nodes of depth 1 look at the cell itself, and give states."""

    neighborhood: tuple[Offset, ...]

    def __init__(self, lines: Lines) -> None:
        self._settings: dict[str, int] = {}
        self._depths: list[int] = []
        self._nodes: list[list[int]] = []
        for number, line in lines[1:]:
            with on_line(number):
                if "=" in line:
                    self._read_setting(line)
                else:
                    self._read_node(line)
        last_line, _ = lines[-1]
        if len(self._nodes) != self._settings.get("num_nodes"):
            promised = self._settings.get("num_nodes", "missing")
            raise LineError(last_line, f"num_nodes is {promised}, but {len(self._nodes)} follow")
        self.states = self._settings["num_states"]
        self.neighborhood = SIDES if self._settings["num_neighbors"] == 4 else CORNERS + SIDES
        if self._depths[-1] != len(self.neighborhood) + 1:
            raise LineError(last_line, f"the last node needs depth {len(self.neighborhood) + 1}")

    def next_state(self, state: int, around: tuple[int, ...]) -> int:
        node = self._nodes[-1]
        for neighbor in around:
            node = self._nodes[node[neighbor]]
        return node[state]

    def _read_setting(self, line: str) -> None:
        name, _, value = map(str.strip, line.lower().partition("="))
        if name not in _SETTINGS or name in self._settings:
            raise ValueError(f"expected each of {', '.join(_SETTINGS)} once")
        self._settings[name] = number_in(value, *_SETTINGS[name], name)
        if self._settings.get("num_neighbors", 4) not in (4, 8):
            raise ValueError("num_neighbors must be 4 or 8")

    def _read_node(self, line: str) -> None:
        if missing := [name for name in _SETTINGS if name not in self._settings]:
            raise ValueError(f"{missing[0]} must come before the first node")
        states, (first, *words) = self._settings["num_states"], line.split()
        depth = number_in(first, 1, self._settings["num_neighbors"] + 1, "a depth")
        if len(words) != states:
            raise ValueError(f"expected {states} numbers after the depth, but found {len(words)}")
        if depth == 1:
            branches = [number_in(word, 0, states - 1, "a state") for word in words]
        else:
            latest = len(self._nodes) - 1
            branches = [number_in(word, 0, latest, "an earlier node") for word in words]
            if any(self._depths[branch] != depth - 1 for branch in branches):
                raise ValueError(f"a node of depth {depth} must lead to nodes of depth {depth - 1}")
        self._depths.append(depth)
        self._nodes.append(branches)
