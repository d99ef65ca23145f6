"""Many cases on several cores at once, printed in their order.

Machine code releases Python's global lock, so threads can run it side by side. Without a compiler
the cases need processes. A worker hands in each case whole, and shows no progress meanwhile. So
this is only for cases that are short and print little, like those of the course.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Literal

from life.cells import KINDS
from life.engine import Engine
from life.engine.automaton import Automaton, automaton_for
from life.engine.board import cost_on_bits
from life.engine.choice import COMPILING, kernels_for, work_ahead
from life.kinds import alphabet_of
from life.plumbing import Progress, cores

from .case import Case
from .runner import Runner

MOST_WORKERS = 4  # each reserves memory, and a judge allows 512 MB
MOST_OUTPUT = 4_000_000  # squares that one case prints
# Amounts of work, in the unit that `engine.choice` explains.
A_SECOND_IN_PYTHON, A_SECOND_IN_C = 2e9, 5e10
LEAST_FOR_A_CASE = 3e6  # with less, handing a case to a worker costs more than it saves
LEAST_FOR_A_FRAME = 2e6  # with less, threads mostly wait for their turn to print


def transcript(cases: Sequence[Case], engine: Engine, progress: Progress) -> Iterator[bytes]:
    """What a `Runner` prints for the cases."""
    size = min(cores(), len(cases), MOST_WORKERS)
    workers = _workers_for(cases, engine) if size > 1 else None
    if not workers:
        yield from Runner(cases, engine).transcript(progress)
        return
    from life.plumbing.pool import in_order

    with ExitStack() as stack:
        solve: Callable[[Case], list[bytes]] = partial(_solved, engine)
        if workers == "processes":
            from life.plumbing.processes import in_processes

            solve = stack.enter_context(in_processes(solve, size))
        for number, pieces in enumerate(in_order(solve, cases, size)):
            progress(cases[number].updates())
            if number:
                yield b"\n"
            yield from pieces


def _solved(engine: Engine, case: Case) -> list[bytes]:
    return list(Runner([case], engine).transcript())


def _workers_for(cases: Sequence[Case], engine: Engine) -> Literal["threads", "processes"] | None:
    """The kind of worker that would speed the cases up, if any.

    That depends on whether there is machine code, so this loads it for each rule that repays it.
    """
    total = sum(map(_work, cases))
    if engine == "objects" or total < max(COMPILING, LEAST_FOR_A_CASE * len(cases)):
        return None
    work_by_rule: dict[Automaton, float] = defaultdict(float)
    for case in cases:
        automaton = _automaton_of(case)
        if not automaton or case.squares() * case.frames() > MOST_OUTPUT:
            return None
        work_by_rule[automaton] += _work(case)
    kernels = [kernels_for(rule, "dead", engine, work) for rule, work in work_by_rule.items()]
    longest = max(cost_on_bits(case.squares()) * case.steps() for case in cases)
    if any(kernels):
        mostly_steps = total > LEAST_FOR_A_FRAME * sum(case.frames() for case in cases)
        return "threads" if mostly_steps and longest <= A_SECOND_IN_C else None
    is_built_in = all(case.kind in KINDS for case in cases)  # so another process can import it
    return "processes" if is_built_in and longest <= A_SECOND_IN_PYTHON else None


def _work(case: Case) -> float:
    return work_ahead(case.squares(), case.steps(), case.frames())


def _automaton_of(case: Case) -> Automaton | None:
    alphabet = alphabet_of(case.kind)
    used = [state for state, symbol in enumerate(alphabet.symbols) if symbol in case.grid]
    return automaton_for(alphabet, used)
