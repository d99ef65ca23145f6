"""From the evidence to its causes: what is searched for, and in which order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..findings import POPULATIONS, Cause, Claim, Evidence, is_often, kinds_of, of_kinds
from .edits import GUESSES, MISTAKES
from .observed import observe, other_kinds, other_table
from .populations import MISCOUNTS, countable, miscounts, tendency
from .program import Hypothesis, Program, program_of, right_rows
from .search import Fits, Search
from .simulator import Prediction, predictions
from .where import located, most_often

# Work is counted in squares stepped.
OVERHEAD = 1500  # of any step, however small the board
REACH = 50_000_000  # for one run of all the cases
OBSERVED = 2_000_000  # for the frames whose transitions are counted
SINGLED_OUT = 8  # wrong cases that are tried one by one, when nothing gives them all
RIVALS = 2


def causes_of(evidence: Sequence[Evidence]) -> list[Cause]:
    """The causes of wrong cells and populations, as far as the evidence supports any."""
    within = _within(REACH, evidence)
    wrong = [each for each in within if each.first_wrong is not None]
    causes, is_reproduced = _of_cells(wrong, within) if wrong else ([], True)
    if any(each.miscount for each in evidence):
        # A formula is tried on the printed grids, so it is a cause only if those are reproduced.
        counted = list(map(countable, evidence))
        search = Search(miscounts, counted, (), [each for each in counted if each.miscount])
        fits = search.shortest([lambda _: MISCOUNTS], 1)
        told = _told(fits, search) if fits and is_reproduced else tendency(counted)
        causes += [cause._replace(category=POPULATIONS) for cause in told]
    if not any(cause.explains() or cause.cases for cause in causes):
        causes.insert(0, Cause(Claim.PLAIN, "no known mistake reproduces this"))
    return _what_is_right(evidence) + causes


def mistakes_in(evidence: Sequence[Evidence]) -> set[str]:
    """The known mistakes that reproduce all these cases, however weak that evidence is."""
    search = _search([], _within(REACH, evidence))
    return {
        edit.causes[0].text
        for edit in MISTAKES
        if all(search.gives((edit,), each) for each in search.evidence)
    }


def _of_cells(wrong: list[Evidence], evidence: list[Evidence]) -> tuple[list[Cause], bool]:
    """The causes, and whether they reproduce all these wrong cases."""
    kinds, search = kinds_of(wrong), _search(wrong, evidence)
    watched = _within(OBSERVED, of_kinds(kinds, evidence))

    def frames(hypothesis: Hypothesis) -> list[Prediction]:
        programs = {kind: program_of(hypothesis, kind) for kind in kinds}  # type: ignore[arg-type]
        return [frame for each in watched for frame in predictions(programs[each.case.kind], each)]

    lists = [
        lambda hypothesis: [other_kinds(evidence), *MISTAKES],
        lambda hypothesis: GUESSES,
        lambda hypothesis: [other_table(frames(hypothesis))],
    ]
    # Several kinds can share a cause only if it is run on all their wrong cases.
    can_share = len(kinds) == 1 or not any(each.is_cut for each in wrong)
    if can_share and (fits := search.shortest(lists)):
        return _told(fits, search), True
    if len(kinds) > 1:
        causes, are_reproduced = [], True
        for kind in kinds:
            own, is_reproduced = _of_cells(of_kinds([kind], wrong), evidence)
            causes += own or [Cause(Claim.DOUBT, "no cause was found", kinds=[kind])]
            are_reproduced &= is_reproduced
        return causes, are_reproduced
    causes = _where(frames(()), search.closest, frames(search.closest))
    if kinds != kinds_of(evidence):
        causes = [cause._replace(kinds=kinds) for cause in causes]
    small = [each for each in watched if each.cell and not each.is_cut]
    return _singled_out(small, evidence) + causes, False


def _singled_out(wrong: list[Evidence], evidence: list[Evidence]) -> list[Cause]:
    """The known mistakes that give some of these wrong cases."""
    cases = {}
    for each in wrong[:SINGLED_OUT]:
        for (edit,), given in _search([each], evidence).shortest([lambda _: MISTAKES], 1).items():
            cases[edit.causes[0].text] = [case.number for case in set(wrong) & set(given)]
    return [Cause(Claim.PARTLY, text, cases=numbers) for text, numbers in cases.items()]


def _where(frames: list[Prediction], closest: Hypothesis, rest: list[Prediction]) -> list[Cause]:
    """The causes when nothing fits exactly. `rest` is what the closest hypothesis predicts.

    It is named if it leaves under a quarter of the misses, and those are then looked into.
    """
    before, after = (sum(frame.misses for frame in each) for each in (frames, rest))
    if 4 * after >= before or not is_often(before - after, before):
        return located(frames) or most_often(observe(frames))
    support = f"{before - after:,} of {before:,} wrong squares"
    causes = [Cause(Claim.OFTEN, cause.text, support) for cause in closest[0].causes]
    return causes + (located(rest, "otherwise ") or most_often(observe(rest)))


def _what_is_right(evidence: Sequence[Evidence]) -> list[Cause]:
    others = kinds_of(each for each in evidence if not each.lives_rightly)
    wrong = kinds_of(each for each in evidence if each.first_wrong is not None)
    if kinds := [kind for kind in wrong if kind not in others]:
        text = "the right cells live in every frame, and only their ages are wrong"
        return [Cause(Claim.PLAIN, text, kinds=kinds if others else [])]
    return [] if others else [Cause(Claim.PLAIN, "every grid is right")]


def _told(fits: Fits, search: Search) -> list[Cause]:
    """The sentences of the hypothesis that gives the most cases, and then those of its rivals."""
    hypothesis = max(fits, key=lambda hypothesis: len(fits[hypothesis]))
    given, kinds = fits[hypothesis], kinds_of(search.targets)
    causes = [cause for edit in hypothesis for cause in edit.causes]
    remark = "With the other causes, it fits" if causes[1:] else "It fits"
    if given == search.evidence:
        remark += " every case"
    elif set(of_kinds(kinds, search.evidence)) <= set(given):
        causes = [cause._replace(kinds=kinds) for cause in causes]
        remark += " every case of that kind"
    else:
        causes = [
            cause._replace(cases=[each.number for each in search.targets]) for cause in causes
        ]
        remark = "The other cases of that kind are right, though it would show in some"
    doubts = []
    if cut := [
        e.number for e in given if e.is_cut and any(s.applies(e.case.kind) for s in hypothesis)
    ]:
        remark += ", as far as it was run"
        doubts.append(Cause(Claim.DOUBT, "some frames could not be run", cases=cut))
    rivals = [text for text in dict.fromkeys(map(_text, fits)) if text != _text(hypothesis)]
    doubts += [
        Cause(Claim.DOUBT, f"another fault fits as well: {text}") for text in rivals[:RIVALS]
    ]
    return [cause._replace(remark=remark) for cause in causes] + doubts


def _text(hypothesis: Hypothesis) -> str:
    return ", and ".join(sorted(cause.text for edit in hypothesis for cause in edit.causes))


def _search(wrong: list[Evidence], evidence: list[Evidence]) -> Search:
    return Search(_run, evidence, {each for each in evidence if each.first_wrong is None}, wrong)


def _run(program: Program, evidence: Evidence) -> Iterator[tuple[int, int]]:
    for frame in predictions(program, evidence):
        yield frame.misses, max(1, frame.steps) * _step_cost(evidence)


def _step_cost(each: Evidence) -> int:
    return each.case.rows * each.case.columns + OVERHEAD


def _within(work: int, evidence: Sequence[Evidence]) -> list[Evidence]:
    """The cases, sorted by the cost of reaching a fault, with frames cut to fit the budget."""
    cases = []
    for each in sorted(
        evidence, key=lambda e: (e.first_wrong is None, _step_cost(e) * (1 + (e.first_wrong or 0)))
    ):
        steps = work // _step_cost(each) if right_rows(each.case.kind) else 0  # type: ignore[arg-type]
        frames = [frame for frame in each.frames if frame.generation < steps]
        work -= _step_cost(each) * (frames[-1].generation + 1) if frames else 0
        cases.append(each if frames == each.frames else replace(each, frames=frames, is_cut=True))
    return cases
