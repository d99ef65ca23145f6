"""A student's solver, `solver.py KIND [MISTAKE]`, written apart from the package."""

import sys

KIND = BUG = ""


class Square:
    def __init__(self, symbol):
        self.conway = symbol in ".*"
        self.alive = symbol not in ".-"
        self.age = 10 if symbol == "+" else int(symbol) if symbol.isdigit() else 0
        self.mutated = False

    def symbol(self):
        if self.conway:
            return "*" if self.alive else "."
        if not self.alive:
            return "-"
        if BUG == "two-digits":
            return str(self.age)
        if BUG == "past-nine":
            return chr(ord("0") + self.age)
        return "+" if self.age >= (9 if BUG == "early-plus" else 10) else str(self.age)

    def update(self, kind, sides, corners):
        was_alive = self.alive
        if self.conway:
            self.alive = sides + corners == 3 or (was_alive and sides + corners == 2)
            self.alive |= BUG == "immortal" and self.mutated
            return
        self.alive = sides + (corners if BUG in ("diagonals", "push") else 0) in (1, 3)
        if not self.alive:
            self.age = 0 if BUG == "age-reset" else self.age
            return
        aged = was_alive or BUG == "birth-age"
        self.age += aged
        due = aged and self.age == (3 if BUG == "late" else 2)
        due |= BUG == "old-mutates" and self.age >= 2
        if due and (BUG != "never" if kind == "Cell" else BUG == "fredkin-mutates"):
            self.conway = self.mutated = True


def step(kind, board):
    height, width = len(board), len(board[0])
    seen = [[(square.alive, square.conway) for square in row] for row in board]
    for y in range(height):
        for x in range(width):
            counts = [0, 0]
            for dy, dx in [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]:
                ny, nx = (
                    ((y + dy) % height, (x + dx) % width) if BUG == "wrap" else (y + dy, x + dx)
                )
                if 0 <= ny < height and 0 <= nx < width:
                    alive, conway = seen[ny][nx]
                    corner = bool(dy and dx)
                    counts[corner] += alive and not (
                        BUG in ("blind", "push") and corner and not conway
                    )
            board[y][x].update(kind, *counts)
            if BUG == "in-place":
                seen[y][x] = board[y][x].alive, board[y][x].conway


def cases(words):
    if not words[0].isdigit():
        while words:
            kind, rows, _, generations, frequency = words[:5]
            yield kind, words[5 : 5 + int(rows)], int(generations), int(frequency), 0
            words = words[5 + int(rows) :]
        return
    numbers = map(int, words)
    dead, alive = ".*" if KIND == "ConwayCell" else "-0"
    for _ in range(next(numbers)):
        rows, columns = next(numbers), next(numbers)
        pairs = [(next(numbers), next(numbers)) for _ in range(next(numbers))]
        grid = [[alive if (y, x) in pairs else dead for x in range(columns)] for y in range(rows)]
        yield KIND, grid, next(numbers), next(numbers), len(pairs) - len(set(pairs))


def solve(text, own_kind, bug=""):
    global KIND, BUG
    KIND, BUG = own_kind, bug
    blocks = []
    for kind, grid, generations, frequency, repeats in cases(text.split()):
        if BUG == "swapped":
            grid = list(zip(*grid, strict=True))
        if BUG == "crash" and len(grid) == 1 and len(grid[0]) > 2:
            sys.exit("index \x1b[31mout\0 of range")
        board = [[Square(symbol) for symbol in row] for row in grid]
        blocks.append(f"*** Life<{kind}> {len(board)}x{len(board[0])} ***")
        for number in range(generations + 1):
            if number % frequency == 0 or (BUG == "last-frame" and number == generations):
                counted = board[1:] if BUG == "population" else board
                population = sum(square.alive for row in counted for square in row)
                population += repeats * (BUG == "repeats" and number == 0)
                lines = ["".join(square.symbol() for square in row) for row in board]
                blocks.append(
                    "\n".join([f"Generation = {number}, Population = {population}.", *lines])
                )
            step(kind, board)
    return "\n\n".join(blocks) + ("\n\n" if BUG == "blank-line" else "\n")


if __name__ == "__main__":
    print(solve(sys.stdin.read(), *sys.argv[1:]), end="")
