"""The rules in plain Python, as short as they can be said. Every kernel is tested against these."""

import numpy as np


def around(cell, rows, cols):
    row, col = cell
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
        if (r, c) != (row, col)
    ]


def update_board(board, click):
    """The board after a click, as new lists."""
    board = [list(row) for row in board]
    if board[click[0]][click[1]] == "M":
        board[click[0]][click[1]] = "X"
    todo = [tuple(click)]
    while todo:
        row, col = todo.pop()
        if board[row][col] == "E":
            near = around((row, col), len(board), len(board[0]))
            count = sum(board[r][c] == "M" for r, c in near)
            board[row][col] = str(count) if count else "B"
            todo += [] if count else near
    return board


def counts(layout):
    rows, cols = np.shape(layout)
    return [
        [sum(bool(layout[r][c]) for r, c in around((row, col), rows, cols)) for col in range(cols)]
        for row in range(rows)
    ]


def layout_of(*rows):
    """A layout from a picture, in which `*` is a mine."""
    return np.array([[cell == "*" for cell in row] for row in rows])
