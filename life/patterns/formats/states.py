"""The numbers that RLE and macrocell files give to the cells of a kind.

First come the cells of the kind's `alphabet()`. Then come its hidden states, such as dead Fredkin
cells with an age, in the order of the kind's `Table`. Saved files depend on that order.
"""

from life.cells import Kind, SymbolCell
from life.kinds import BACKGROUND, NEWBORN, Alphabet, alphabet_of
from life.kinds.alphabet import is_built_in
from life.kinds.rules import rule_of
from life.kinds.rulestring import MAX_STATES
from life.kinds.table import table_of
from life.space import Region

from ..pattern import Pattern


def numbered(kind: Kind) -> Alphabet:
    """The cells that a file can hold, by their numbers there."""
    return Alphabet(kind, table_of(alphabet_of(kind)).cells[:MAX_STATES])


def pattern_of_numbers(kind: Kind, region: Region) -> Pattern:
    """The cells that a file's numbers stand for."""
    named, highest = alphabet_of(kind), max(region.counts(), default=0)
    alphabet = named if highest < len(named.cells) else numbered(kind)
    return Pattern(alphabet, region, two_state=highest <= NEWBORN)


def numbers_of(pattern: Pattern) -> list[int]:
    """Each state's number in a file. A cell without one gets that of a cell that looks the same."""
    alphabet, known = pattern.alphabet, numbered(pattern.alphabet.kind)
    numbers = []
    for cell, symbol, alive in zip(alphabet.cells, alphabet.symbols, alphabet.alive, strict=True):
        similar = known.symbols.index(symbol) if symbol in known.symbols else int(alive)
        numbers.append(known.states.get(cell, similar))
    if pattern.edges == "open":
        numbers[BACKGROUND] = BACKGROUND  # a file cannot fill the plane with anything else
    return numbers


def is_multi_state(kind: Kind, numbers: Region) -> bool:
    """Golly needs the multi-state form under such a rule, even if only two states occur."""
    rule = rule_of(kind)
    has_more_states = rule.states > 2 if rule else issubclass(kind, SymbolCell)
    return has_more_states or max(numbers.counts(), default=0) > NEWBORN


def as_kind(pattern: Pattern, kind: Kind) -> Pattern:
    """The pattern in another kind's cells. If that lacks a state, only life and death are kept."""
    old = pattern.alphabet
    if old.kind is kind:
        return pattern
    table = _counterparts(numbered(old.kind), numbered(kind))
    if pattern.region.counts().keys() <= table.keys():
        numbers = [table.get(state, BACKGROUND) for state in range(len(old.cells))]
        return pattern_of_numbers(kind, pattern.region.renumbered(numbers))
    living = pattern_of_numbers(kind, pattern.region.renumbered(list(map(int, old.alive))))
    return living.with_note(
        f"{kind.__name__} lacks some of the pattern's states, so only which cells live is kept"
    )


def _counterparts(old: Alphabet, new: Alphabet) -> dict[int, int]:
    """The nth named state becomes the nth named one, and the same for hidden states.

    That holds only where both are alive or both dead. Any kind has a background and a live cell.
    But as in Golly, a rule file or the like takes any state by its number, and so does a user's
    class that stands in for one.
    """
    stands_in = issubclass(old.kind, SymbolCell) and not is_built_in(new.kind)
    if stands_in or issubclass(new.kind, SymbolCell):
        return {state: state for state in range(len(new.cells))}
    named = zip(range(len(old.named.cells)), range(len(new.named.cells)), strict=False)
    hidden = zip(_hidden_states(old), _hidden_states(new), strict=False)
    pairs = [(one, other) for one, other in (*named, *hidden) if old.alive[one] == new.alive[other]]
    return dict(pairs) | {BACKGROUND: BACKGROUND, NEWBORN: NEWBORN}


def _hidden_states(alphabet: Alphabet) -> range:
    return range(len(alphabet.named.cells), len(alphabet.cells))
