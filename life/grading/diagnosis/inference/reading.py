"""A generation 0 that isn't the input, and symbols that are printed in place of others."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from life.course.case import Case
from life.grading.diagnosis.evidence import Evidence, Rows, agrees, is_whole
from life.grading.diagnosis.findings import Cause, Claim
from life.grading.diagnosis.inference.differences import times_of
from life.grading.diagnosis.mistakes.counting import AGES
from life.grading.diagnosis.mistakes.misreading import with_live
from life.grading.diagnosis.mistakes.places import BANDS, SQUARES, Place, mask_of
from life.grading.diagnosis.replay import first_rows, replayed, start_of
from life.kinds.alphabet import BACKGROUND, alphabet_of
from life.plumbing.text import counted
from life.space.box import Square

Swaps = Counter[tuple[str, str]]  # how often a symbol was due, and another or the same was printed
_AT_START = "in generation 0, {due} of the input is printed as {found!r}"
_EVERYWHERE = "in every frame, what should be {due} is printed as {found!r}"


def _moved(down: int, right: int) -> Callable[[Case], Iterable[Square]]:
    return lambda case: [(y + down, x + right) for y, x in case.live()]


_PAIRS: dict[str, Callable[[Case], Iterable[Square]]] = {
    "the last pair of a case is left out": lambda case: case.live()[:-1],
    "the first pair of a case is left out": lambda case: case.live()[1:],
    "only the last pair of a case is kept": lambda case: case.live()[-1:],
    "a repeated pair switches its cell off again": lambda case: [
        pair for pair, times in Counter(case.live()).items() if times % 2
    ],
    "each cell is put a row higher and a column to the left": _moved(-1, -1),
    "each cell is put a row lower and a column to the right": _moved(1, 1),
    "each cell is put a row higher": _moved(-1, 0),
    "each cell is put a row lower": _moved(1, 0),
    "each cell is put a column to the left": _moved(0, -1),
    "each cell is put a column to the right": _moved(0, 1),
}
_MIRRORS: dict[str, Callable[[Rows], Rows]] = {
    "the board is upside down": lambda rows: rows[::-1],
    "each row is backwards": lambda rows: tuple(row[::-1] for row in rows),
}


def starts_wrong(evidence: Evidence) -> bool:
    """Whether generation 0 has the right size, and wrong cells."""
    return _has_start(evidence) and evidence.fault == 0


def misread(evidence: Sequence[Evidence]) -> list[Cause]:
    """How the first frames differ from the input, given that some do."""
    firsts = [(each.case, each.frames[0].rows) for each in evidence if _has_start(each)]
    inputs = [first_rows(case) for case, _ in firsts]
    printed = [rows for _, rows in firsts]
    swaps = _swaps(inputs, printed)
    if _is_consistent(swaps):
        return _sentences(swaps, Claim.RULE, _AT_START)
    support = f"that fits {len(firsts):,} of {counted(len(firsts), 'case')}"
    for text, live in _PAIRS.items():
        if all(first_rows(with_live(case, live(case))) == rows for case, rows in firsts):
            return [Cause(Claim.RULE, text, support)]
    for text, mirrored in _MIRRORS.items():
        if list(map(mirrored, inputs)) == printed:
            return [Cause(Claim.RULE, text, support)]
    for place in SQUARES + BANDS:
        if all(_is_blank_in(place, case, rows) for case, rows in firsts):
            text = f"in generation 0, only in {place.name}, as if nothing there were read"
            return [Cause(Claim.WHERE, text, support)]
    return _sentences(swaps, Claim.OFTEN, _AT_START)[:2]


def misprinted(evidence: Sequence[Evidence]) -> list[Cause]:
    """The symbols that stand for others in every frame, if that is all that is wrong."""
    swaps: Swaps = Counter()
    for each in sorted(evidence, key=lambda each: (not each.is_wrong(), each.updates())):
        rights = replayed(start_of(each.case), each.generations)
        for right, frame in zip(rights, each.frames, strict=True):
            if is_whole(frame.rows, each.case):
                swaps += _swaps([right.rows], [frame.rows])
            elif not agrees(frame.rows, right.rows):
                return []
            # A '+' stands for many ages, so a program may print it in many ways.
            if not _is_consistent([swap for swap in swaps if swap[0] != "+"]):
                return []
    if not _is_consistent(swaps):
        if any(due not in (found, "+") for due, found in swaps):
            return []
        found = "".join(sorted(found for due, found in swaps if due == "+"))
        text = f"only in printing a cell of age 10 or more, which is shown as any of {found!r}"
        return [Cause(Claim.WHERE, text, "every other square of every frame is right")]
    return _sentences(swaps, Claim.RULE, _EVERYWHERE)


def restarted(evidence: Sequence[Evidence]) -> list[Evidence]:
    """The cases as if each one's input were the generation 0 that was printed.

    What is wrong then comes of another fault. A case whose symbols can't be read is left out.
    """
    cases = []
    for each in evidence:
        if starts_wrong(each):
            grid = "\n".join(each.frames[0].rows)
            if not set(grid) <= {"\n", *alphabet_of(each.case.kind).symbols}:
                continue
            each = each._replace(case=each.case._replace(grid=grid, pairs=()))
            pairs = enumerate(zip(each.frames, each.right_frames(), strict=True))
            faults = (n for n, (frame, right) in pairs if not agrees(frame.rows, right.rows))
            each = each._replace(fault=next(faults, None))
        cases.append(each)
    return cases


def _has_start(evidence: Evidence) -> bool:
    return 0 in evidence.generations[:1] and is_whole(evidence.frames[0].rows, evidence.case)


def _is_blank_in(place: Place, case: Case, printed: Rows) -> bool:
    blank = alphabet_of(case.kind).symbols[BACKGROUND]
    squares = zip("".join(first_rows(case)), mask_of(place, case.rows, case.columns), strict=True)
    return "".join(blank if inside else symbol for symbol, inside in squares) == "".join(printed)


def _swaps(due: Sequence[Rows], found: Sequence[Rows]) -> Swaps:
    return Counter(zip("".join(map("".join, due)), "".join(map("".join, found)), strict=True))


def _is_consistent(swaps: Collection[tuple[str, str]]) -> bool:
    return len(swaps) == len({due for due, _ in swaps})


def _sentences(swaps: Swaps, claim: Claim, form: str) -> list[Cause]:
    """One for each symbol that is printed wrongly, the most frequent first."""
    sources: dict[str, list[str]] = {}
    for (due, found), _ in swaps.most_common():
        if due != found:
            sources.setdefault(found, []).append(due)
    causes = []
    for found, dues in sources.items():
        times = sum(swaps[due, found] for due in dues)
        of = sum(count for (due, _), count in swaps.items() if due in dues)
        listed = "".join(sorted(dues, key=AGES.find))
        what = f"a {listed!r}" if len(dues) == 1 else f"any of {listed!r}"
        text = form.format(due=what, found=found)
        if claim is Claim.RULE and form is _AT_START and set(dues) <= set(AGES[1:]):
            text = f"starting ages are misread: {text}"
        causes.append(Cause(claim, text, times_of(times, of)))
    return causes
