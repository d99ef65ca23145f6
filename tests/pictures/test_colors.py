from life import BriansBrainCell, Cell, ConwayCell, SeedsCell
from life.kinds.alphabet import alphabet_of
from life.pictures.colors import COLORS, inks_of
from tests.support import table_kind


def test_kinds_and_ages_have_their_own_colors():
    mine = table_kind([None] * 3, [False, True, False], "_@x")
    inks = [
        ink
        for kind in (Cell, SeedsCell, BriansBrainCell, mine)
        for ink in inks_of(alphabet_of(kind))[1:]
    ]
    assert len(inks) == 18
    assert len({COLORS[0], *(COLORS[ink] for ink in inks)}) == len(inks) + 1


def test_a_color_follows_the_rule_and_not_the_name_of_the_class():
    impostor = type("SeedsCell", (ConwayCell,), {})
    assert inks_of(alphabet_of(impostor)) == inks_of(alphabet_of(ConwayCell))
