from life import BriansBrainCell, Cell, ConwayCell, SeedsCell, SymbolCell
from life.kinds.alphabet import alphabet_of
from life.pictures.colors import COLORS, colors_of, inks_of
from tests.support import table_kind


def test_kinds_and_ages_have_their_own_colors():
    mine = table_kind([None] * 4, [False, True, False, True], "_@xA")
    inks = [
        ink
        for kind in (Cell, SeedsCell, BriansBrainCell, mine)
        for ink in inks_of(alphabet_of(kind))[1:]
    ]
    assert len(inks) == 19
    assert len({COLORS[0], *(COLORS[ink] for ink in inks)}) == len(inks) + 1


def test_a_color_follows_the_rule_and_not_the_name_of_the_class():
    impostor = type("SeedsCell", (ConwayCell,), {})
    assert inks_of(alphabet_of(impostor)) == inks_of(alphabet_of(ConwayCell))


def test_the_stages_of_dying_fade():
    symbols = ".*" + "".join(map(chr, range(0x100, 0x100 + 62)))
    kind = table_kind([None] * 64, [symbol == "*" for symbol in symbols], symbols)
    background, *brightness = (sum(COLORS[ink]) for ink in inks_of(alphabet_of(kind)))
    assert brightness == sorted(brightness, reverse=True)
    assert len(set(brightness)) > 12
    assert brightness[-1] > background


def test_a_color_too_many_is_shown_as_the_closest():
    symbols = "".join(map(chr, range(0x100, 0x200)))
    grays = [f"#{level:02x}{level:02x}{level:02x}" for level in range(0, 200, 2)]
    reds = [f"#ff00{level:02x}" for level in range(155)]
    colors = dict(zip(symbols[1:], [*grays, *reds], strict=True)) | {symbols[-1]: "#0a0a0b"}
    attributes = {"symbols": symbols, "colors": colors, "evolve": lambda self, neighbors: self}
    alphabet = alphabet_of(type("Colorful", (SymbolCell,), attributes))
    assert colors_of(alphabet)[inks_of(alphabet)[-1]] == (10, 10, 10)
