"""The inputs that a program is judged on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from life.cells import Kind
from life.course import Case
from life.course.reading import kind_in_name
from life.course.runner import Runner

from .. import COURSE_KINDS
from ..files import OLDER_FORMAT, Files, SkipError, cases_in, is_older_format, read_input
from ..limits import GENERATIONS, MAX_OUTPUT, SIDE, answer_size
from ..outcome import Outcome
from ..recipes import USUAL, generate, probes

GENERATED = 3  # inputs, when none are given


@dataclass(frozen=True)
class Input:
    """Some cases. A program reads them in the course's layout, however a file had them."""

    name: str
    cases: list[Case]
    test: str = ""  # its name in JUnit, if `name` changes from run to run
    is_timed: bool = False  # it is there for its time, and counts for no score

    def outcome(self, **fields: Any) -> Outcome:
        """How a program did on it."""
        cases = 0 if self.is_timed else len(self.cases)
        return Outcome(self.name, test=self.test, cases=cases, **fields)

    @cached_property
    def digest(self) -> bytes:
        """The SHA-256 of the right output, so that the cases are solved once for a whole class."""
        digest = sha256()
        for piece in Runner(self.cases).transcript():
            digest.update(piece)
        return digest.digest()


def generated(kinds: Sequence[Kind], seed: int, grid: bool) -> list[Input]:
    """The last one has the probes too, so that a rule that is rarely used is still tried."""
    inputs = []
    for number in range(GENERATED):
        name = f"generated with --seed {seed + number}"
        cases = generate(kinds, USUAL, seed + number, grid)
        if number == GENERATED - 1:
            name += " plus probes"
            cases += [case for kind in kinds for case in probes(kind, grid)]
        test = f"generated {'grid' if grid else 'coordinate'} input {number + 1}"
        inputs.append(Input(name, cases, test=test))
    return inputs


def largest(kind: Kind, grid: bool) -> Input:
    """Always the same case, so that times can be compared."""
    size = f"{SIDE}x{SIDE} for {GENERATIONS} generations"
    cases = generate([kind], 1, 0, grid, "max")
    return Input(f"one largest legal case, {size}", cases, is_timed=True)


def from_files(found: Sequence[Files], kind: Kind | None) -> tuple[list[Input], list[Outcome]]:
    """The inputs among these files, and the outcomes of those that are skipped."""
    inputs, skipped = [], []
    for files in found:
        if path := files.input or files.link:
            try:
                inputs.append(Input(path, _cases(path, files.piped, kind)))
            except SkipError as error:
                skipped.append(Outcome(path, skipped=str(error)))
    return inputs, skipped


def _cases(path: str, piped: bytes | None, kind: Kind | None) -> list[Case]:
    data = b""
    try:
        data = read_input(path, piped)
        cases = cases_in(path, data, kind, select=True)
    except OSError as error:
        raise SkipError(f"unreadable: {error.strerror}") from None
    except ValueError as error:
        why = OLDER_FORMAT if is_older_format(data) else f"invalid input: {error}"
        raise SkipError(why) from None
    if not cases:
        raise SkipError("it has no cases")
    if answer_size(cases) > MAX_OUTPUT:
        raise SkipError(f"its answer is over {MAX_OUTPUT // 10**6} MB")
    return cases


def by_kind(found: Sequence[Files], kinds: Sequence[Kind]) -> dict[Kind, list[Input]]:
    """The inputs for each kind's program, the smallest first.

    A grid file with several kinds is split. A coordinate file that names none is for all.
    A file that can't be used is an error, since leaving it out would change the scores.
    """
    usable, skipped = from_files(found, None)
    if skipped:
        raise ValueError(f"cannot grade with {skipped[0].name}: {skipped[0].skipped}")
    inputs: dict[Kind, list[Input]] = {}
    for given in sorted(usable, key=_work):
        if others := [case.kind for case in given.cases if case.kind not in COURSE_KINDS]:
            raise ValueError(f"cannot grade with {given.name}: it has {others[0].__name__} cases")
        for kind in kinds:
            own = [case for case in given.cases if case.kind is kind]
            if not given.cases[0].is_grid and not kind_in_name(given.name):
                own = [case._replace(kind=kind) for case in given.cases]
            if own:
                inputs.setdefault(kind, []).append(Input(given.name, own))
    return {kind: inputs[kind] for kind in kinds if kind in inputs}


def _work(given: Input) -> int:
    return sum(case.squares() * (1 + case.generations) for case in given.cases)
