#!/usr/bin/env python3
"""Writes a .pg file for a game of making a shape on a grid.

python3 examples/grid_game.py 3x3 --row 3 --both        # tic-tac-toe
python3 examples/grid_game.py 4x4 --shape '###/#..'     # Black wants an L
"""

import argparse
import re
from collections.abc import Iterator
from string import ascii_lowercase

Cell = tuple[int, int]
Shape = frozenset[Cell]


def board(text: str) -> Cell:
    """Reads WxH."""
    match = re.fullmatch(r"([1-9]\d*)x([1-9]\d*)", text.lower())
    if not match or int(match[1]) > len(ascii_lowercase):
        raise argparse.ArgumentTypeError("write the board as 5x4, with at most 26 columns")
    return int(match[1]), int(match[2])


def shape(text: str) -> Shape:
    """Reads rows of # and ., split by slashes."""
    if "#" not in text or set(text) - set("#./"):
        raise argparse.ArgumentTypeError("write the shape as rows of # and ., such as '##./.##'")
    rows = enumerate(text.split("/"))
    return frozenset((x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#")


def positive(text: str) -> int:
    """Reads a whole number from 1."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def placements(cells: Shape, width: int, height: int) -> Iterator[Shape]:
    """Every copy of the shape on the board, turned and reflected."""
    for image in range(8):
        cells = frozenset((y, x) if image == 4 else (-y, x) for x, y in cells)
        xs, ys = [x for x, _ in cells], [y for _, y in cells]
        for dx in range(-min(xs), width - max(xs)):
            for dy in range(-min(ys), height - max(ys)):
                yield frozenset((x + dx, y + dy) for x, y in cells)


def name(cell: Cell) -> str:
    """As on a chessboard, so that synth draws the game as a grid."""
    return f"{ascii_lowercase[cell[0]]}{cell[1] + 1}"


def main() -> None:
    """Prints the file."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("board", type=board, help="columns and rows, such as 5x4")
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("--row", type=positive, help="so many in a row, column or diagonal")
    goal.add_argument("--shape", type=shape, help="a polyomino, such as '##./.##'")
    parser.add_argument("--both", action="store_true", help="White can win with the shape too")
    parser.add_argument("--stones", type=positive, help="stones of both sides (default: a full board)")
    options = parser.parse_args()

    width, height = options.board
    shapes = (
        [options.shape]
        if options.shape
        else [frozenset((i, i * slope) for i in range(options.row)) for slope in (0, 1)]
    )
    sets = sorted({tuple(sorted(copy)) for one in shapes for copy in placements(one, width, height)})
    times = [f"t{i + 1}" for i in range(options.stones or width * height)]
    print("#positions")
    for y in range(height):
        print(*(name((x, y)) for x in range(width)))
    print("#times", " ".join(times), "#blackturns", " ".join(times[::2]), sep="\n")
    for section in ["#blackwins", "#whitewins"] if options.both else ["#blackwins"]:
        print(section)
        for cells in sets:
            print(*map(name, cells))


if __name__ == "__main__":
    main()
