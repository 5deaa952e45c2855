#!/usr/bin/env python3
"""Writes a .pg file for an empty board of Hex, or for tic-tac-toe in a cube.

python3 examples/classic_game.py hex 6
python3 examples/classic_game.py cube 4     # Qubic
"""

import argparse
from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase

Cell = tuple[int, ...]


def name(cell: Cell) -> str:
    """A letter for the column, the row's number, and in a cube a letter for the layer."""
    return f"{ascii_lowercase[cell[0]]}{cell[1] + 1}" + "".join(ascii_lowercase[z] for z in cell[2:])


def hex_goal(size: int) -> Iterator[str]:
    """Black joins the first row to the last."""
    for section, y in (("#startboarder", 0), ("#endboarder", size - 1)):
        yield section
        yield " ".join(name((x, y)) for x in range(size))
    yield "#neighbours"
    for x, y in product(range(size), repeat=2):
        around = [(x, y), (x + 1, y), (x, y + 1), (x - 1, y + 1)]
        yield " ".join(name(cell) for cell in around if all(0 <= i < size for i in cell))


def cube_goal(size: int) -> Iterator[str]:
    """Either player wins with a whole line. Along it, each coordinate stays, rises or falls."""
    courses = [[i] * size for i in range(size)] + [list(range(size)), list(reversed(range(size)))]
    lines = {frozenset(zip(*axes, strict=True)) for axes in product(courses, repeat=3)}
    for section in ("#blackwins", "#whitewins"):
        yield section
        yield from sorted(" ".join(sorted(map(name, line))) for line in lines if len(line) == size)


def main() -> None:
    """Prints the file."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=["hex", "cube"])
    parser.add_argument("size", type=int, choices=range(2, len(ascii_lowercase) + 1), metavar="size")
    options = parser.parse_args()

    is_hex = options.game == "hex"
    cells = [cell[::-1] for cell in product(range(options.size), repeat=2 if is_hex else 3)]
    times = [f"t{i + 1}" for i in range(len(cells))]
    print("#positions", " ".join(map(name, cells)), sep="\n")
    print("#times", " ".join(times), "#blackturns", " ".join(times[::2]), sep="\n")
    print(*(hex_goal if is_hex else cube_goal)(options.size), sep="\n")


if __name__ == "__main__":
    main()
