"""`updateBoard` on lists of lists, beside pure Python."""

import functools

import boards
import numpy as np
import pytest
import python_peers

import fastsweep as fs

CONTENDERS = {
    "fastsweep": fs.updateBoard,
    "textbook function": python_peers.textbook,
    "tuned Python BFS": python_peers.tuned_bfs,
}
each_contender = pytest.mark.parametrize("who", CONTENDERS)


def lists(layout):
    return fs.to_lists(fs.to_board(layout))


def race_clicks(race, work, who, games, *, rounds):
    """Time the clicks of each (board, clicks) in `games`, on new copies every round."""

    def fresh():
        copies = [([row[:] for row in board], clicks) for board, clicks in games]
        return [(board, click) for board, clicks in copies for click in clicks]

    def play(moves, update=CONTENDERS[who]):
        for board, click in moves:
            update(board, click)
        return moves

    def boards_after(update):
        return list({id(board): board for board, _ in play(fresh(), update)}.values())

    assert boards_after(CONTENDERS[who]) == boards_after(python_peers.tuned_bfs)
    units = sum(len(clicks) for _, clicks in games)
    race(work, who, play, fresh=fresh, rounds=rounds, units=units)


@each_contender
def test_one_cell_of_a_small_board(race, who):
    games = [([list(row) for row in ("EEEEE", "EEMEE", "EEEEE", "EEEEE")], [[2, 2]])] * 500
    race_clicks(race, "lists, one cell, 4x5", who, games, rounds=200)


@functools.cache
def numbered_cells_of_a_large_board():
    layout = boards.random_layout(2000, 20)
    numbered = np.argwhere(~layout & (fs.neighbour_counts(layout) > 0))
    return lists(layout), numbered[len(numbered) // 2 :][:1000].tolist()


@each_contender
def test_one_cell_of_a_large_board(race, who):
    games = [numbered_cells_of_a_large_board()]
    race_clicks(race, "lists, one cell, 2000x2000", who, games, rounds=20)


@each_contender
def test_expert_openings(race, who):
    games = [(lists(layout), [[8, 15]]) for layout in boards.expert_openings(200, (8, 15))]
    race_clicks(race, "lists, expert openings", who, games, rounds=40)


@each_contender
@pytest.mark.parametrize("size", [50, 500])
def test_sparse_board(race, who, size):
    layout = boards.random_layout(size, 1)
    games = [(lists(layout), [boards.largest_opening(layout)])]
    rounds = 100 if size == 50 or who == "fastsweep" else 3
    race_clicks(race, f"lists, {size}x{size}, 1% mines", who, games, rounds=rounds)
