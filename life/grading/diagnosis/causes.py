"""Why cells and populations are wrong. A cause must fit all the evidence, right cases too."""

from collections.abc import Sequence

from life.cells.handle import Kind
from life.grading import COURSE_KINDS
from life.grading.diagnosis.evidence import Evidence
from life.grading.diagnosis.findings import Cause, Claim
from life.grading.diagnosis.inference.infer import inferred, rival, shared_miscounting
from life.grading.diagnosis.inference.locate import located
from life.grading.diagnosis.inference.observations import Observations
from life.grading.diagnosis.inference.populations import miscounted
from life.grading.diagnosis.inference.reading import misprinted, misread, restarted, starts_wrong
from life.grading.diagnosis.mistakes.known import MISTAKES
from life.grading.diagnosis.mistakes.search import CONVINCING, Search, reproduces

SAMPLE = 8  # wrong cases to explain one by one, when nothing explains them all


def causes_of(evidence: Sequence[Evidence]) -> list[Cause]:
    """The known mistakes that fit or, for each kind of cell, what can be inferred."""
    return _of_cells(evidence) + miscounted(evidence)


def _of_cells(evidence: Sequence[Evidence]) -> list[Cause]:
    kinds = list(dict.fromkeys(each.case.kind for each in evidence if each.is_wrong()))
    if not kinds:
        return []
    if known := _known(evidence, kinds):
        return known
    is_mixed = len({each.case.kind for each in evidence}) > 1
    by_kind = {kind: [each for each in evidence if each.case.kind is kind] for kind in kinds}
    seen = {kind: Observations(by_kind[kind]) for kind in kinds if kind in COURSE_KINDS}
    may_share = len(seen) == len(kinds) > 1 and not any(map(starts_wrong, evidence))
    if may_share and (shared := shared_miscounting(list(seen.values()))):
        return shared
    causes = []
    for kind, own in by_kind.items():
        found = _known(own, [kind]) if len(kinds) > 1 else []
        if found and (numbers := [each.number for each in own if each.is_wrong() and each.number]):
            found = [cause._replace(claim=Claim.PARTLY, cases=numbers) for cause in found]
        found = found or (_inferred(seen[kind]) if kind in seen else _partly(own))
        causes += [cause._replace(kind=kind if is_mixed else None) for cause in found]
    return causes


def _known(evidence: Sequence[Evidence], kinds: Sequence[Kind]) -> list[Cause]:
    """One mistake or two that give every case of these kinds."""
    search = Search(each for each in evidence if each.case.kind in kinds)
    others = [each for each in evidence if each.case.kind not in kinds]
    alone = search.mistakes()
    causes = []
    for name, ways in (alone or search.pair()).items():
        cause = Cause(Claim.KNOWN, name, "" if alone else "one of two that fit together")
        # A program may have separate code for each kind, and be right in the others.
        if all(reproduces(ways, each) for each in others):
            causes.append(cause)
        else:
            causes += [cause._replace(kind=kind) for kind in kinds]
    return causes + rival(search) if causes else []


def _inferred(seen: Observations) -> list[Cause]:
    """For cases of one kind, which no known mistake gives."""
    evidence, kind = seen.evidence, seen.kind
    if not any(map(starts_wrong, evidence)):
        if causes := inferred(seen) or _confined(evidence):
            return causes
        return _partly(evidence) + located(seen)
    rest = restarted(evidence)
    if len(rest) == len(evidence) and not any(each.is_wrong() for each in rest):
        return misread(evidence)
    if swapped := misprinted(evidence):
        return swapped
    if not any(each.is_wrong() for each in rest):
        return misread(evidence)
    return misread(evidence) + (_known(rest, [kind]) or _inferred(Observations(rest)))


def _confined(evidence: Sequence[Evidence]) -> list[Cause]:
    """The mistakes that give every wrong case, though they would have spoiled a right one too.

    Some files are pieced together from several runs. So say which cases have the mistake, if they
    have so many wrong squares that it can't fit by chance.
    """
    wrong = [each for each in evidence if each.is_wrong()]
    if len(wrong) == len(evidence) or not wrong[0].number:
        return []
    search = Search(wrong)
    names = search.mistakes()
    if not names or search.wrong_squares() < CONVINCING:
        return []
    support = "the other cases of that kind are right, and it would show in some"
    return [Cause(Claim.KNOWN, name, support, cases=[e.number for e in wrong]) for name in names]


def _partly(evidence: Sequence[Evidence]) -> list[Cause]:
    """The mistakes that give some of the wrong cases, and that no right case rules out."""
    wrong = [each for each in evidence if each.is_wrong() and each.number][:SAMPLE]
    right = [each for each in evidence if not each.is_wrong()]
    searches = {each.number: Search([each]) for each in wrong}
    causes = []
    for name, ways in MISTAKES.items() if len(wrong) > 1 else ():
        for way in ways:
            cases = [number for number, search in searches.items() if search.fits(way)]
            squares = sum(searches[number].wrong_squares() for number in cases)
            if squares >= CONVINCING and all(reproduces([way], each) for each in right):
                causes.append(Cause(Claim.PARTLY, name, cases=cases))
                break
    return sorted(causes, key=lambda cause: -len(cause.cases))
