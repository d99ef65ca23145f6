"""The colors of cells, which pictures and the terminal share. An ink is an index into `COLORS`."""

from life.kinds.alphabet import Alphabet, alphabet_of

_AGES = "0123456789+"
_AGE_COLORS = "fff3a3 ffd84d ffb02e ff8534 ff5c4d f0437c d23fb0 a94fe0 7f6bf5 5c8dff 4fb7ff"
_SPARE_COLORS = "ff7eb6 4dd0e1 ffd166 b39dff 9ccc65 ff9e64"
_NAMED = {
    "background": "10141c",
    "faint": "1b2a26",  # dead, and of another kind than the background
    "line": "1c2230",
    "outside": "05070a",  # beyond the board's edges
    "dead": "5a6478",
    "*": "5fe08b",
    "spark": "ffa245",  # alive, under a rule in which nothing survives
    "firing": "eaf7ff",  # alive, among dying cells
    "o": "3d74e8",
    **dict(zip(_AGES, _AGE_COLORS.split(), strict=True)),
}
COLORS = [tuple(bytes.fromhex(color)) for color in (*_NAMED.values(), *_SPARE_COLORS.split())]
BACKGROUND, FAINT, LINE, OUTSIDE, DEAD = range(5)
INKS = {name: ink for ink, name in enumerate(_NAMED)}


def inks_of(alphabet: Alphabet, zoom: int = 0) -> list[int]:
    """The ink of each state. Where several squares share a dot, a faint one must hide no other."""
    named = alphabet_of(alphabet.kind)
    inks = []
    for symbol, alive in zip(alphabet.symbols, alphabet.alive, strict=True):
        if alive:
            inks.append(_live_ink(symbol, named))
        elif symbol == named.symbols[0]:
            inks.append(BACKGROUND)
        elif symbol in ".-":
            inks.append(BACKGROUND if zoom else FAINT)
        else:
            inks.append(INKS["o"] if symbol == "o" else DEAD)
    return inks


def _live_ink(symbol: str, named: Alphabet) -> int:
    if symbol == "*" and "o" in named.symbols:
        return INKS["firing"]
    if symbol == "*" and named.rule == "B2/S":
        return INKS["spark"]
    spare = len(_NAMED) + ord(symbol) % (len(COLORS) - len(_NAMED))
    return INKS.get(symbol, spare)
