"""From outcomes to a verdict and a score."""

from collections.abc import Sequence
from statistics import fmean

from .outcome import Outcome, Verdict


def verdict_on(outcomes: Sequence[Outcome]) -> Verdict:
    """A program's verdict is that of its first failure."""
    return next((each.verdict for each in outcomes if each.status == "failed"), Verdict.AC)


def scored(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The outcomes that count for the score. That of the timed input doesn't."""
    return [outcome for outcome in outcomes if outcome.cases]


def shares(outcomes: Sequence[Outcome]) -> tuple[float, float]:
    """The share of a program's cases that are right, and the share with the right cells."""
    outcomes = scored(outcomes)
    cases = sum(each.cases for each in outcomes)
    right, partial = sum(each.right for each in outcomes), sum(each.partial for each in outcomes)
    return right / cases, partial / cases


def scores(*programs: Sequence[Outcome]) -> tuple[str, str]:
    """The score and the partial score, in which each program weighs the same."""
    right, partial = zip(*map(shares, programs), strict=True)
    return _percent(fmean(right)), _percent(fmean(partial))


def score_line(*programs: Sequence[Outcome]) -> str:
    """Both scores, for a text report."""
    return "Score: {}. Ignoring layout: {}.".format(*scores(*programs))


def _percent(share: float) -> str:
    """A share as a percentage with one decimal. It is never rounded up to 100."""
    return "100" if share == 1 else f"{min(round(100 * share, 1), 99.9):g}"
