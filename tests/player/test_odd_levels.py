"""The solver and the players on the levels where an edge case would hide, for the checked build."""

import numpy as np
import pytest

import fastsweep as fs
from fastsweep._player.tuning import PLAYERS

SHAPES = [(1, 1), (1, 2), (2, 2), (3, 3), (1, 70), (70, 1), (2, 33), (5, 6)]
LEVELS = sorted(
    {
        (rows, cols, mines)
        for rows, cols in SHAPES
        for mines in (0, 1, rows * cols // 4, rows * cols - 2, rows * cols - 1)
        if 0 <= mines < rows * cols
    }
)


@pytest.mark.parametrize("level", LEVELS, ids=str)
def test_the_solver_is_sound_and_the_player_moves_until_the_end(level):
    for index in range(2):
        game = fs.Game(level, seed=0, index=index)
        game.reveal((0, 0))
        while game.status == "playing":
            analysis, move = fs.analyse(game.view, level[2]), fs.best_move(game.view, level[2])
            assert np.nansum(analysis.probabilities) == pytest.approx(level[2])
            assert not game.layout[analysis.safe].any()
            assert game.layout[analysis.certain_mines].all()
            assert analysis.safe[move] or not analysis.safe.any()
            assert len(game.reveal(move))


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("shape", [*SHAPES, (100, 100)], ids=str)
def test_a_level_with_no_mine_or_one_safe_cell_is_always_won(shape, player):
    for mines in (0, shape[0] * shape[1] - 1):
        assert fs.simulate((*shape, mines), 3, player=player, seed=0).wins == 3
