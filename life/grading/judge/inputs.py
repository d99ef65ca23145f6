"""The inputs that a program is judged on."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from life.cells import Kind
from life.course import Case
from life.course.reading import kind_in_name

from ..files import OLDER_FORMAT, Files, SkipError, cases_in, is_older_format, read_input
from ..limits import GENERATIONS, MAX_OUTPUT, SIDE, answer_size
from ..outcome import Outcome
from ..recipes import USUAL, generate, probes

GENERATED = 3  # inputs, when none are given
PATIENCE = 30  # times the time limit, for the case that is only there to be timed


class Input(NamedTuple):
    """Some cases, which the program reads as `data` if that is given."""

    name: str
    cases: list[Case]
    data: bytes | None = None
    test: str = ""  # its name in JUnit, if `name` changes from run to run
    patience: int = 1  # times the time limit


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
    return Input(f"one largest legal case, {size}", cases, patience=PATIENCE)


def from_files(found: Sequence[Files], kind: Kind | None) -> tuple[list[Input], list[Outcome]]:
    """The inputs among these files, and the outcomes of those that are skipped."""
    inputs, skipped = [], []
    for files in found:
        if files.output and not files.input:
            continue
        path, data = files.input or files.link, b""
        try:
            data = read_input(path, files.piped)
            cases = cases_in(path, data, kind, select=True)
            if answer_size(cases) > MAX_OUTPUT:
                raise SkipError(f"its answer is over {MAX_OUTPUT // 10**6} MB")
            inputs.append(Input(path, cases, data))
        except SkipError as error:
            skipped.append(Outcome(path, "skipped", str(error)))
        except OSError as error:
            skipped.append(Outcome(path, "skipped", "unreadable", [f"{path}: {error.strerror}"]))
        except ValueError as error:
            if is_older_format(data):
                skipped.append(Outcome(path, "skipped", OLDER_FORMAT, is_older=True))
            else:
                skipped.append(Outcome(path, "skipped", "invalid input", [str(error)]))
    return inputs, skipped


def by_kind(
    found: Sequence[Files], kinds: Sequence[Kind]
) -> tuple[dict[Kind, list[Input]], list[Outcome]]:
    """The inputs for each kind's program, and the files that no program can be given.

    A grid file with several kinds is split. A coordinate file that names none is for all.
    """
    inputs: dict[Kind, list[Input]] = {kind: [] for kind in kinds}
    unusable = []
    for files in found:
        usable, skipped = from_files([files], None)
        unusable += skipped
        for given, kind in product(usable, kinds):
            own = [case for case in given.cases if case.kind is kind]
            if given.cases and not given.cases[0].is_grid and not kind_in_name(given.name):
                own = [case._replace(kind=kind) for case in given.cases]
            if own:
                data = given.data if len(own) == len(given.cases) else None
                inputs[kind].append(Input(given.name, own, data))
    return {kind: given for kind, given in inputs.items() if given}, unusable
