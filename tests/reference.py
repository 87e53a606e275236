"""The rules in plain Python, as short as they can be said. Every kernel is tested against these."""

import functools
import itertools

import numpy as np


@functools.lru_cache(1 << 16)
def around(cell, rows, cols):
    row, col = cell
    down = range(max(row - 1, 0), min(row + 2, rows))
    across = range(max(col - 1, 0), min(col + 2, cols))
    return tuple(it for it in itertools.product(down, across) if it != cell)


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
            count = [board[r][c] for r, c in near].count("M")
            board[row][col] = str(count) if count else "B"
            todo += [] if count else near
    return board


def counts(layout):
    (rows, cols), mines = np.shape(layout), np.asarray(layout, bool).tolist()
    return [
        [sum([mines[r][c] for r, c in around((row, col), rows, cols)]) for col in range(cols)]
        for row in range(rows)
    ]


def layout_of(*rows):
    """A layout from a picture, in which `*` is a mine."""
    return np.array([[cell == "*" for cell in row] for row in rows])


def fitting_layouts(view, mines):
    """Every layout that fits a view, as a stack. Flags are hidden cells."""
    view = np.asarray(view)
    hidden = np.flatnonzero((view == -1) | (view == -2))
    shown = (view == -3) | (view == -4)
    choices = (
        list(itertools.combinations(hidden, mines - shown.sum())) if mines >= shown.sum() else []
    )
    layouts = np.repeat(shown.reshape(1, -1), len(choices), axis=0)
    for layout, choice in zip(layouts, choices, strict=True):
        layout[list(choice)] = True
    layouts = layouts.reshape(-1, *view.shape)
    return layouts[((stack_counts(layouts) == view) | (view < 0)).all(axis=(1, 2))]


def stack_counts(layouts):
    count, rows, cols = layouts.shape
    padded = np.zeros((count, rows + 2, cols + 2), int)
    padded[:, 1:-1, 1:-1] = layouts
    return sum(padded[:, r : r + rows, c : c + cols] for r in range(3) for c in range(3)) - layouts


def view_of(*rows):
    """A view from a picture: `#` hidden, `F` flag, `*` mine, `X` exploded, `/` void, `.` blank."""
    values = {"#": -1, "F": -2, "*": -3, "X": -4, "/": -5, ".": 0}
    return np.array([[int(values.get(cell, cell)) for cell in row] for row in rows], np.int8)


def random_position(rng, most_hidden=14):
    """A small view with any safe cells open, and its number of mines."""
    shape = rng.integers(1, 7, 2)
    layout = rng.random(shape) < rng.uniform(0.1, 0.5)
    view = np.where(layout | (rng.random(shape) < rng.uniform(0.1, 0.8)), -1, counts(layout))
    if (view < 0).sum() > most_hidden:
        return random_position(rng, most_hidden)
    return view.astype(np.int8), int(layout.sum())


def lattice(rows, cols, mines, seed=0):
    """A view with every cell of odd row and column open."""
    layout = np.zeros((rows, cols), bool)
    is_open = np.zeros_like(layout)
    is_open[1::2, 1::2] = True
    layout[~is_open] = np.random.default_rng(seed).permutation((~is_open).sum()) < mines
    return np.where(is_open, stack_counts(layout[None])[0], -1).astype(np.int8)


def weighted_layouts(view, uncounted):
    """For a view with no total: every fitting layout, with a line of unseen cells past each cut
    edge; the chance of each; and the slices that take the view's own cells out of a layout."""
    top, bottom, left, right = (it in uncounted.cut for it in ("top", "bottom", "left", "right"))
    whole = np.pad(view, np.array([(top, bottom), (left, right)], int), constant_values=-1)
    hidden = np.flatnonzero((whole == -1) | (whole == -2))
    choices = np.arange(2 ** len(hidden))[:, None] >> np.arange(len(hidden)) & 1
    layouts = np.repeat(np.isin(whole, (-3, -4)).reshape(1, -1), len(choices), axis=0)
    layouts[:, hidden] = choices
    layouts = layouts.reshape(-1, *whole.shape)
    fit = ((stack_counts(layouts) == whole) | (whole < 0)).all(axis=(1, 2))
    weights = (uncounted.density / (1 - uncounted.density)) ** choices[fit].sum(1)
    window = np.s_[int(top) : top + len(view), int(left) : left + len(view[0])]
    return layouts[fit], weights / (weights.sum() or 1), window


def random_part(rng, most_hidden=12):
    """A part of a small position, with holes in it, and the edges that are cut."""
    view, _ = random_position(rng, 30)
    (top, left), (bottom, right) = rng.integers(2, size=2), view.shape - rng.integers(2, size=2)
    part = view[top:bottom, left:right].copy()
    part[(part >= 0) & (rng.random(part.shape) < 0.15)] = -5
    are_cut = top, bottom < view.shape[0], left, right < view.shape[1]
    unseen = (len(part) + sum(are_cut[:2])) * (part.shape[1] + sum(are_cut[2:])) - part.size
    if not part.size or (part == -1).sum() + unseen > most_hidden:
        return random_part(rng, most_hidden)
    return part, list(itertools.compress(("top", "bottom", "left", "right"), are_cut))
