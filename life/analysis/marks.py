"""Under a History rule a ship's trail grows for ever, so fates are found without the marks."""

from life.cells.history import BOUNDARY, HistoryCell
from life.engine import Timeline
from life.kinds import alphabet_of


def without_marks(timeline: Timeline) -> Timeline | None:
    """The run of the live cells under the plain rule, or None if the rule leaves no marks.

    A boundary is the one mark that affects what lives, so a pattern that has one gets None too.
    """
    alphabet = timeline.board.alphabet
    if not issubclass(alphabet.kind, HistoryCell) or alphabet != alphabet.named:
        return None
    region = timeline.board.region()
    if alphabet.symbols.index(BOUNDARY) in region.counts():
        return None
    plain = alphabet_of(type(alphabet.kind.plain_cells[0]))
    return timeline.as_proof(plain, region.renumbered(alphabet.alive))
