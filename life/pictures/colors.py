"""The colors of cells, which pictures and the terminal share. An *ink* is an index into `COLORS`.

Living cells have the highest inks, since a dot that stands for many squares prefers a high one.
"""

from life.kinds.alphabet import Alphabet, alphabet_of

COLORS: list[tuple[int, ...]] = []


def _inks(colors: str) -> range:
    """Add colors, given in hexadecimal, and return their inks."""
    first = len(COLORS)
    COLORS.extend(tuple(bytes.fromhex(color)) for color in colors.split())
    return range(first, len(COLORS))


(BACKGROUND,) = _inks("10141c")
(FAINT,) = _inks("1b2a26")  # dead, and of another kind than the background
(LINE,) = _inks("1c2230")  # between cells
(OUTSIDE,) = _inks("05070a")  # beyond the board's edges
(GLOW,) = _inks("1f4a3a")  # around the dots of a sparse picture
(DEAD,) = _inks("5a6478")  # dead, with a symbol of its own
FADING = _inks(  # dying, from the last gasp up to the first
    "241f3a 2a2144 30234e 372558 3e2862 452a6d 4b2d78 513183 "
    "55368f 583c9b 5943a8 584bb5 5554c2 505ecf 4869dc 3d74e8"
)
(ALIVE,) = _inks("5fe08b")
(SPARK,) = _inks("ffa245")  # alive, under a rule in which nothing survives
(FIRING,) = _inks("eaf7ff")  # alive, among dying cells
_AGES = _inks("fff3a3 ffd84d ffb02e ff8534 ff5c4d f0437c d23fb0 a94fe0 7f6bf5 5c8dff 4fb7ff")
AGES = dict(zip("0123456789+", _AGES, strict=True))  # by the symbol that prints the age
_SPARE = _inks("ff7eb6 4dd0e1 ffd166 b39dff 9ccc65 ff9e64")  # alive, with any other symbol
(CURSOR,) = _inks("ff4d6d")


def inks_of(alphabet: Alphabet, zoom: int = 0) -> list[int]:
    """The ink of each state. Where several squares share a dot, a faint one must hide no other."""
    named = alphabet_of(alphabet.kind)
    dying = _dying_symbols(named)
    inks = []
    for symbol, alive in zip(alphabet.symbols, alphabet.alive, strict=True):
        if alive:
            inks.append(_live_ink(symbol, named))
        elif symbol == named.symbols[0]:
            inks.append(BACKGROUND)
        elif symbol in dying:
            faded = dying.index(symbol) * len(FADING) // len(dying)
            inks.append(FADING[-1 - faded])
        elif symbol in ".-":
            inks.append(BACKGROUND if zoom else FAINT)
        else:
            inks.append(DEAD)
    return inks


def _dying_symbols(named: Alphabet) -> str:
    """In a kind with one way to live, any further states are the stages of dying, in order."""
    return "" if any(named.alive[2:]) else named.symbols[2:]


def _live_ink(symbol: str, named: Alphabet) -> int:
    if symbol != "*":
        return AGES.get(symbol, _SPARE[ord(symbol) % len(_SPARE)])
    if _dying_symbols(named):
        return FIRING
    return SPARK if named.rule == "B2/S" else ALIVE
