import _thread
import threading

import numpy as np
import pytest
from perfect import perfect_play
from reference import random_position, view_of

import fastsweep as fs


def untouched(rows, cols):
    return np.full((rows, cols), fs.HIDDEN, np.int8)


def assert_perfect(view, mines):
    expected = np.where(view < 0, perfect_play(view, mines), np.nan)
    np.testing.assert_array_equal(fs.win_chances(view, mines), expected)


def test_every_click_has_the_chance_of_plain_perfect_play(rng):
    for _ in range(250):
        view, mines = random_position(rng, 10)
        if (view < 0).sum() > mines:
            assert_perfect(view, mines)


def test_sets_that_are_split_by_many_safe_cells_in_a_row():
    assert_perfect(untouched(2, 6), 2)
    assert_perfect(view_of("######", "#1####"), 3)


def test_the_published_optima():
    """From question 34276 of codegolf.stackexchange.com."""
    chances = fs.win_chances(untouched(4, 4), 4)
    assert chances.max() == chances[0, 1] == chances[2, 3] == 961 / 1820 > chances[0, 0]
    chances = fs.win_chances(view_of("#####", "#1###", "#3###", "#####"), 5)
    assert np.nanmax(chances) == chances[0, 2] == 285 / 360


def test_more_cells_in_doubt_than_a_word_has_bits():
    """One mine in a row is found after any click that misses it."""
    assert fs.win_chances(untouched(1, 150), 1).tolist() == [[149 / 150] * 150]


def test_far_cells_are_searched_as_near_ones_are():
    """Upside down, the same position has its cells in another order."""
    view = untouched(9, 10)
    view[0, 1] = 1
    chances = fs.win_chances(view, 2)
    np.testing.assert_array_equal(fs.win_chances(view[::-1], 2)[::-1], chances)
    assert len(np.unique(chances)) > 5


def test_each_forced_pair_halves_the_chance_and_is_not_searched():
    view = view_of("#1" + "1#1" * 20, "#1" + "1#1" * 20)
    chances = fs.win_chances(view, 21)
    assert (chances[view < 0] == 0.5**21).all()


def test_any_number_of_certain_mines():
    layout = np.zeros((3, 300), bool)
    layout[0] = layout[1, 0] = True
    view = np.where(layout, fs.HIDDEN, fs.neighbour_counts(layout).astype(np.int8))
    view[2, 0] = fs.HIDDEN
    chances = fs.win_chances(view, 301)
    assert chances[1:, 0].tolist() == [0.5, 0.5] and not chances[0].any()


def test_play_outs_are_the_games_of_best_move_on_the_sampled_layouts(rng):
    for seed in range(25):
        view, mines = random_position(rng, 16)
        if (view < 0).sum() == mines:
            continue
        wins = np.where(view < 0, 0, np.nan)
        for layout in fs.sample_layouts(view, mines, 8, seed=seed):
            for cell in np.argwhere(view < 0):
                game = fs.Game.from_layout(layout, view)
                game.reveal(cell)
                while game.status == "playing":
                    game.reveal(fs.best_move(game.view, mines))
                wins[tuple(cell)] += game.status == "won"
        for threads in 1, 3:
            found = fs.win_chances(view, mines, games=8, seed=seed, threads=threads)
            np.testing.assert_array_equal(found, wins / 8)


@pytest.mark.parametrize("settings", [{}, {"games": 20, "seed": 1}])
def test_only_the_hidden_cells_asked_for_get_a_chance(settings):
    view, cells = view_of("F1###", "#####"), [(0, 1), (1, 4), (0, 0), (1, 4)]
    mask = np.zeros(view.shape, bool)
    mask[tuple(zip(*cells, strict=True))] = True
    expected = np.where(mask, fs.win_chances(view.clip(fs.HIDDEN), 2, **settings), np.nan)
    for asked in cells, iter(cells), np.array(cells), mask, mask.tolist():
        np.testing.assert_array_equal(fs.win_chances(view, 2, cells=asked, **settings), expected)
    assert np.isfinite(expected).sum() == 2
    assert np.isnan(fs.win_chances(view, 2, cells=[], **settings)).all()


def test_a_mask_of_two_columns_is_not_read_as_cells():
    chances = fs.win_chances(untouched(2, 2), 1, cells=[[True, False], [False, True]])
    np.testing.assert_array_equal(chances, [[0.25, np.nan], [np.nan, 0.25]])


@pytest.mark.parametrize(
    ("view", "mines", "settings", "error", "message"),
    [
        (untouched(16, 30), 99, {}, fs.BudgetExceeded, "65,535 layouts.*games="),
        (untouched(50, 50), 1, {}, fs.BudgetExceeded, "2,048 cells"),
        (untouched(4, 4), 4, {"budget": 10**7}, fs.BudgetExceeded, "1,820 layouts.*10,000,000"),
        ([untouched(2, 2)] * 3, 1, {}, ValueError, "one view of the stack at a time"),
        (untouched(2, 2), 1, {"budget": 0}, ValueError, "budget must be"),
        (untouched(2, 2), 1, {"games": 0}, ValueError, "games must be"),
        (untouched(2, 2), 1, {"cells": (0, 1)}, TypeError, "cells is a list of"),
        (untouched(2, 2), 1, {"cells": [(0, 2)]}, IndexError, r"\(0, 2\) is outside"),
        (untouched(2, 2), 1, {"cells": np.ones(4, bool)}, ValueError, "shape"),
        (view_of("X1#"), 1, {}, ValueError, "lost"),
        (view_of("#1."), 1, {"games": 5}, ValueError, "won"),
        (view_of("#3#"), 2, {}, fs.ImpossiblePosition, r"\(0, 1\)"),
    ],
)
def test_refusals(view, mines, settings, error, message):
    with pytest.raises(error, match=message):
        fs.win_chances(view, mines, **settings)


@pytest.mark.parametrize("settings", [{"budget": 10**30}, {"games": 10**15, "threads": 2}])
def test_ctrl_c_is_answered(settings):
    timer = threading.Timer(0.1, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        fs.win_chances(untouched(1, 360), 2, **settings)
    timer.join()
