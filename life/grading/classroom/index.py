"""The page for a whole class. It is made from the gradebook, so it has earlier runs' grades too."""

import re
from collections.abc import Sequence
from statistics import fmean, median

from life.pages.rendering import rendered

from ..outcome import Verdict
from ..views import GRAVEST_FIRST
from .reports import Entry

# Semicolons part both the faults and their causes, and a wrong rule has one of its own.
_NEXT_FAULT = re.compile(rf"; (?=(?:{'|'.join(GRAVEST_FIRST)})(?:: |; |$))")
_NEXT_CAUSE = re.compile("; (?!it should )")


def class_page(title: str, entries: Sequence[Entry]) -> bytes:
    """The table, the spread of scores, and the students with each cause."""
    scores = [float(each.score) for each in entries if re.fullmatch(r"\d+(\.\d*)?", each.score)]
    spread = {"100": sum(score >= 100 for score in scores)}
    for least in range(90, -1, -10):
        spread[f"{least} to under {least + 10}"] = sum(least <= s < least + 10 for s in scores)
    page = rendered(
        "index.html",
        title=title,
        entries=entries,
        spread=spread,
        averages=f"Median {median(scores):.4g}, mean {fmean(scores):.3g}." if scores else "",
        verdicts=Verdict,
        groups=_by_cause(entries),
    )
    return page.encode()


def _by_cause(entries: Sequence[Entry]) -> list[tuple[tuple[str, str], list[Entry]]]:
    """Each category and cause with its students, the commonest first."""
    groups: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        own = []
        for text in filter(None, entry.causes.values()):
            for fault in _NEXT_FAULT.split(text):
                category, _, causes = fault.partition(": ")
                own += [(category, cause) for cause in _NEXT_CAUSE.split(causes)]
        for key in dict.fromkeys(own):
            groups.setdefault(key, []).append(entry)
    return sorted(groups.items(), key=lambda group: -len(group[1]))
