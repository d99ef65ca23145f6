"""A student's solver, `solver.py KIND [BUG+BUG...]`, written apart from the package."""

import sys
from functools import cache
from operator import itemgetter
from typing import NamedTuple


class Square(NamedTuple):
    conway: bool
    alive: bool
    age: int = 0
    mutated: bool = False


def read(symbol, bugs):
    age = 10 if symbol == "+" else int(symbol) if symbol.isdigit() else 0
    if age and "age-crash" in bugs:
        sys.exit("unknown symbol")
    return Square(symbol in ".*", symbol not in ".-", 0 if "no-ages" in bugs else age)


@cache
def show(square, bugs):
    if square.conway:
        return "*" if square.alive else "."
    if not square.alive:
        return "." if "dots" in bugs else "-"
    if "two-digits" in bugs:
        return str(square.age)
    if "past-nine" in bugs:
        return chr(ord("0") + square.age)
    if "last-digit" in bugs:
        return str(square.age % 10)
    return "+" if square.age >= (9 if "early-plus" in bugs else 10) else str(square.age)


@cache
def update(square, sides, corners, kind, bugs):
    if square.conway:
        total = sides + (0 if "no-corners" in bugs else corners)
        alive = total == 3 or (square.alive and total == 2 and "lonely" not in bugs)
        alive |= "immortal" in bugs and square.mutated
        alive |= "crowded" in bugs and square.alive and total == 8
        if "revert" in bugs and square.mutated and not alive:
            return Square(False, False)
        return square._replace(alive=alive)
    count = sides + (corners if bugs & {"diagonals", "push"} else 0)
    if count in (0, 2, 4) if square.alive and "as-worded" in bugs else count not in (1, 3):
        age = square.age + (("death-age" if square.alive else "grave-age") in bugs)
        return Square(False, False, 0 if "age-reset" in bugs else age)
    aged = square.alive or "birth-age" in bugs
    age = square.age + aged
    due = aged and age == (3 if "late" in bugs else 2)
    due |= "old-mutates" in bugs and age >= 2
    if due and ("never" not in bugs if kind == "Cell" else "fredkin-mutates" in bugs):
        return Square(True, "stillborn" not in bugs, mutated=True)
    return Square(False, True, age)


@cache
def neighbors(height, width, bugs):
    """For each square, what picks out those at its sides, and those at its corners."""
    around = []
    for y, x in (divmod(at, width) for at in range(height * width)):
        around.append(([-1, -1], [-1, -1]))  # the last square is beyond the edge, and dead
        for dy, dx in [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]:
            ny, nx = y + dy, x + (1 if "typo" in bugs and (dy, dx) == (1, -1) else dx)
            if "wrap" in bugs:
                ny, nx = ny % height, nx % width
            index = ny * width + nx
            inside = 0 <= nx < width or "flat" in bugs
            end = (height - ("short-bounds" in bugs)) * width
            if inside and (1 if "index" in bugs else 0) <= index < end:
                around[-1][bool(dy and dx)].append(index)
    return [(itemgetter(*sides), itemgetter(*corners)) for sides, corners in around]


def step(board, width, kind, bugs):
    blind, in_place = bool(bugs & {"blind", "push"}), "in-place" in bugs
    alive = [square.alive for square in board] + [False]
    at_corners = [square.alive and square.conway for square in board] + [False] if blind else alive
    around = neighbors(len(board) // width, width, bugs)
    for at, (sides, corners) in enumerate(around[: -width if "last-row" in bugs else None]):
        board[at] = update(board[at], sum(sides(alive)), sum(corners(at_corners)), kind, bugs)
        if in_place:
            alive[at] = board[at].alive


def cases(words, kind, bugs):
    if not words[0].isdigit():
        while words:
            kind, rows, _, generations, frequency = words[:5]
            yield kind, words[5 : 5 + int(rows)], int(generations), int(frequency), 0
            words = words[5 + int(rows) :]
        return
    numbers = map(int, words)
    dead, alive = ".*" if kind == "ConwayCell" else "-0"
    live = set()
    for _ in range(next(numbers)):
        rows, columns = next(numbers), next(numbers)
        pairs = [(next(numbers), next(numbers)) for _ in range(next(numbers))]
        live = set(pairs[: -1 if "last-pair" in bugs else None]) | (
            live if "keep" in bugs else set()
        )
        grid = [[alive if (y, x) in live else dead for x in range(columns)] for y in range(rows)]
        yield kind, grid, next(numbers), next(numbers), len(pairs) - len(set(pairs))


def frames(kind, grid, generations, frequency, repeats, bugs):
    width = len(grid[0])
    board = [read(symbol, bugs) for row in grid for symbol in row]
    if "ahead" in bugs:
        step(board, width, kind, bugs)
    for number in range(generations + 1):
        if number == 1 and "lost-ages" in bugs:
            board = [square._replace(age=0) for square in board]
        if number:
            step(board, width, kind, bugs)
        if number % frequency == 0 or ("last-frame" in bugs and number == generations):
            population = sum(square.alive for square in board[width * ("population" in bugs) :])
            population += repeats if "repeats" in bugs and number == 0 else 0
            symbols = [show(square, bugs) for square in board]
            lines = ["".join(symbols[at : at + width]) for at in range(0, len(board), width)]
            yield "\n".join([f"Generation = {number}, Population = {population}.", *lines])


@cache
def transcript(*case):
    return list(frames(*case))


def solve(text, own_kind, bug=""):
    bugs = frozenset(bug.split("+"))
    blocks = []
    for kind, grid, *run in cases(text.split(), own_kind, bugs):
        if "swapped" in bugs:
            grid = list(zip(*grid, strict=True))
        if "crash" in bugs and len(grid) == 1 and len(grid[0]) > 2:
            sys.exit("index \x1b[31mout\0 of range")
        blocks += [
            f"*** Life<{kind}> {len(grid)}x{len(grid[0])} ***",
            *transcript(kind, tuple(map(tuple, grid)), *run, bugs),
        ]
    return "\n\n".join(blocks) + ("\n\n" if "blank-line" in bugs else "\n")


if __name__ == "__main__":
    print(solve(sys.stdin.read(), *sys.argv[1:]), end="")
