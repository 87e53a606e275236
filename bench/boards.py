"""The seeded boards that the benchmarks click on."""

import functools

import numpy as np
from scipy import ndimage

import fastsweep as fs

BLOCK = np.ones((3, 3), bool)


def random_layout(size, percent):
    return np.random.default_rng(size + percent).random((size, size)) < percent / 100


def largest_opening(layout):
    """The blank cell of the largest opening that is nearest to the centre."""
    labels, _ = ndimage.label(~ndimage.binary_dilation(layout, BLOCK), BLOCK)
    cells = np.argwhere(labels == np.bincount(labels.ravel())[1:].argmax() + 1)
    return tuple(cells[np.abs(cells - np.array(layout.shape) // 2).sum(1).argmin()].tolist())


def expert_openings(count, click):
    """Random expert layouts, of those on which `click` is a blank cell."""
    rng = np.random.default_rng(0)
    found = []
    while len(found) < count:
        layout = rng.permutation(480).reshape(16, 30) < 99
        if not ndimage.binary_dilation(layout, BLOCK)[click]:
            found.append(layout)
    return found


def spiral(size):
    """A corridor one cell wide that winds inwards, between walls of cells already open."""
    board = np.full((size, size), ord("B"), np.uint8)
    for near in range(0, size // 2, 2):
        far = size - 1 - near
        board[near, max(near - 2, 0) : far + 1] = board[near:far, far] = ord("E")
        board[far, near : far + 1] = board[near + 2 : far, near] = ord("E")
    return board


def maze(size):
    """A corridor one cell wide that runs down and up: each word gives one cell a visit."""
    board = np.full((size, size), ord("E"), np.uint8)
    board[:-1, 1::4] = board[1:, 3::4] = ord("B")
    return board


def one_row(size):
    return fs.to_board(np.zeros((1, size * size), bool))


def one_column(size):
    return one_row(size).reshape(-1, 1)


@functools.cache
def positions_of_expert_games():
    views = []
    for index in range(100):
        game = fs.Game("expert", seed=0, index=index)
        game.reveal((0, 0))
        while game.status == "playing":
            views.append(game.view)
            risks = fs.mine_probabilities(views[-1], 99)
            safest = np.argwhere(risks == np.nanmin(risks))
            for cell in safest[:1] if np.nanmin(risks) else safest:
                if game.status == "playing":
                    game.reveal(cell)
    return [views[i] for i in np.random.default_rng(0).permutation(len(views))]
