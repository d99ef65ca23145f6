"""What can be said of wrong cells that follow no one rule: where they are, or how often."""

from life.grading.diagnosis.findings import Cause, Claim
from life.grading.diagnosis.inference.conditions import Condition, conditions
from life.grading.diagnosis.inference.differences import differences
from life.grading.diagnosis.inference.observations import Observations
from life.grading.diagnosis.inference.steps import Seen, Table, interpreted, is_consistent, table_of

FEWEST = 3  # wrong transitions that make a place
CHANCE = 0.001  # that they would all meet a condition that has no part in them
MOST_OFTEN = 3


def located(seen: Observations) -> list[Cause]:
    """The condition under which cells go wrong, or else the most frequent wrong transitions."""
    condition = _best_condition(seen)
    if not condition:
        return _most_often(seen, seen.table)
    inside = seen.within(condition.mask)
    outside = table_of(seen.seen - inside)
    # A situation that goes the same way everywhere is a matter of the rule, and not of the place.
    general = seen.sentences({s: r for s, r in seen.table.items() if len(r) == 1 and s in outside})
    local = {
        s: r for s, r in table_of(inside).items() if s not in outside or len(seen.table[s]) > 1
    }
    count = sum(each.times for each in differences(seen.kind, local))
    if general:
        where = f"otherwise only {condition.text}", f"all {count:,} other wrong transitions"
    else:
        where = f"only {condition.text}", f"all {count:,} wrong transitions"
    there = seen.sentences(local) if is_consistent(local) else _most_often(seen, local)
    return [*general, Cause(Claim.WHERE, *where), *(c._replace(claim=Claim.THERE) for c in there)]


def _most_often(seen: Observations, table: Table) -> list[Cause]:
    return seen.sentences(table, Claim.OFTEN)[:MOST_OFTEN]


def _best_condition(seen: Observations) -> Condition | None:
    """The plainest under which cells follow one table or, failing that, the narrowest."""
    erratic = {each for each in seen.seen if len(seen.table[interpreted(*each)[0]]) > 1}
    strays = list(seen.squares(erratic & seen.wrong))
    if len(strays) < FEWEST:
        return None
    steps = len({id(step) for step, _ in strays})
    best, least = None, seen.seen.total()
    tried: dict[str, Seen] = {}
    for condition in conditions(strays):
        inside = tried[condition.text] = seen.within(condition.mask)
        around = tried[condition.scope.text] if condition.scope else seen.seen
        chances = sum(inside[each] for each in erratic)
        share = chances / sum(around[each] for each in erratic)
        if is_consistent(table_of(inside)) and share ** len(strays) < CHANCE:
            return condition
        # Where errors are rare even so, those of one step may well have one reason.
        is_usual = 2 * len(strays) > chances
        is_telling = share ** (len(strays) if is_usual else steps / 2) < CHANCE
        if condition.scope:  # worth the longer sentence only if it leaves out much that is right
            narrows_best = best and condition.text.startswith(f"{best.text},")
            is_telling = 2 * chances < least and (is_telling or bool(is_usual and narrows_best))
        if is_telling and chances < least and not condition.is_loose:
            best, least = condition, chances
    return best
