"""The rules and the transcript, written naively. Shares no code with the package.

A cell is (species, alive, memory), where memory is a Fredkin age or a Brian's Brain "dying".
"""

SYMBOLS = {
    "ConwayCell": ".*",
    "FredkinCell": "-0123456789+",
    "Cell": "-0123456789+.*",
    "ModifiedFredkinCell": "-0123456789+.*",
    "SeedsCell": ".*",
    "BriansBrainCell": ".*o",
}
SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def read(kind, symbol):
    if symbol in ".*o":
        species = {"SeedsCell": "seeds", "BriansBrainCell": "brain"}.get(kind, "conway")
        return species, symbol == "*", int(symbol == "o")
    return "fredkin", symbol != "-", 10 if symbol == "+" else 0 if symbol == "-" else int(symbol)


def show(cell):
    species, alive, memory = cell
    if species == "fredkin":
        return "-" if not alive else str(memory) if memory < 10 else "+"
    return "*" if alive else "o" if memory else "."


def fate(kind, cell, sides, corners):
    species, alive, memory = cell
    around = sides + corners
    if species == "conway":
        return species, around == 3 or (alive and around == 2), 0
    if species == "seeds":
        return species, around == 2 and not alive, 0
    if species == "brain":
        return species, around == 2 and not alive and not memory, int(alive)
    if sides % 2 == 0:
        return species, False, memory
    if alive and memory == 1 and kind != "FredkinCell":
        return "conway", True, 0
    return species, True, memory + 1 if alive else memory


def generations_fate(survives, born, states, state, count):
    """The next state under a Generations rule: 0 is dead, 1 alive, and the others are dying."""
    if state == 0:
        return int(count in born)
    if state == 1 and count in survives:
        return 1
    return state + 1 if state + 1 < states else 0


def step(board, rule, lives, wrap=False):
    """One generation of any board, given `rule(cell, sides, corners)` and `lives(cell)`."""
    height, width = len(board), len(board[0])

    def count(y, x, offsets):
        places = [(y + dy, x + dx) for dy, dx in offsets]
        if wrap:
            places = [(py % height, px % width) for py, px in places]
        return sum(
            lives(board[py][px]) for py, px in places if 0 <= py < height and 0 <= px < width
        )

    return [
        [rule(board[y][x], count(y, x, SIDES), count(y, x, CORNERS)) for x in range(width)]
        for y in range(height)
    ]


def history(kind, rows, generations, wrap=False):
    """The cells of generations 0 to `generations`."""
    boards = [[[read(kind, symbol) for symbol in row] for row in rows]]
    for _ in range(generations):
        boards.append(step(boards[-1], lambda *seen: fate(kind, *seen), lambda c: c[1], wrap))
    return boards


def rows_of(board):
    return tuple("".join(map(show, row)) for row in board)


def population(board):
    return sum(cell[1] for row in board for cell in row)


def transcript(cases):
    """The output for cases, each (kind, rows, generations, frequency)."""
    blocks = []
    for kind, rows, generations, frequency in cases:
        blocks.append(f"*** Life<{kind}> {len(rows)}x{len(rows[0])} ***\n")
        for number, board in enumerate(history(kind, rows, generations)):
            if number % frequency == 0:
                heading = f"Generation = {number}, Population = {population(board)}."
                blocks.append("\n".join([heading, *rows_of(board), ""]))
    return "\n".join(blocks)


def grid_cases(text):
    """The cases of a tidy grid file."""
    blocks = [block.split() for block in text.strip().split("\n\n")]
    return [(kind, rows, int(n), int(every)) for kind, _, _, n, every, *rows in blocks]


def grid_text(cases):
    """A tidy grid file of these cases."""
    return "\n".join(
        "\n".join(map(str, [kind, len(rows), len(rows[0]), generations, frequency, *rows, ""]))
        for kind, rows, generations, frequency in cases
    )
