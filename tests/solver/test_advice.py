import functools

import numpy as np
import pytest
from reference import fitting_layouts, random_position, stack_counts, view_of

import fastsweep as fs
from fastsweep._solver.advice import advise


def perfect_play(view, mines):
    """For each hidden cell, the chance to win by clicking it and then playing perfectly."""
    layouts = fitting_layouts(view, mines)
    shown = np.where(layouts, -1, stack_counts(layouts))[:, view < 0].tolist()

    def wins_by(group, cell):
        numbers = {shown[i][cell] for i in group} - {-1}
        return sum(wins(tuple(i for i in group if shown[i][cell] == n)) for n in numbers)

    @functools.cache
    def wins(group):
        useful = [c for c in range(len(shown[0])) if len({shown[i][c] for i in group}) > 1]
        return max((wins_by(group, cell) for cell in useful), default=1)

    chances = np.zeros(view.shape)
    everything = tuple(range(len(shown)))
    chances[view < 0] = [wins_by(everything, cell) / len(shown) for cell in range(len(shown[0]))]
    return chances


def test_the_endgame_is_perfect(rng):
    guesses = 0
    while guesses < 400:
        view, mines = random_position(rng, 9)
        risks = fs.mine_probabilities(view, mines)
        if not (risks < 1).any():
            continue
        advice = advise(view, mines)
        assert advice.safety == pytest.approx(1 - risks[advice.cell])
        if (risks == 0).any():
            assert advice[1:] == (1, None, "certainly safe")
            continue
        guesses += 1
        chances = perfect_play(view, mines)
        assert advice.win_chance == pytest.approx(chances.max())
        assert chances[advice.cell] == pytest.approx(chances.max())


def test_a_safe_cell_with_a_flag_on_it_comes_last():
    assert fs.best_move(view_of("F.#", "...", "11.", "#1."), 1) == (0, 2)
    assert fs.best_move(view_of("F..", "...", "11.", "#1."), 1) == (0, 0)


def test_a_forced_guess_is_taken_at_once():
    view = np.full((16, 30), fs.HIDDEN, np.int8)
    view[:3, :3] = view_of("##F", "36F", "FFF")
    advice = advise(view, 99, trust_flags=True)
    assert advice.cell in [(0, 0), (0, 1)]
    assert advice[1:] == (0.5, None, "a forced guess")


def test_an_untouched_expert_board_starts_in_a_corner():
    assert fs.best_move(np.full((16, 30), fs.HIDDEN), 99) == (0, 0)


def test_a_position_too_hard_to_count_still_gets_a_move(rng):
    layout = rng.random((81, 81)) < 0.5
    layout[1::2, 1::2] = False
    view = np.full(layout.shape, fs.HIDDEN, np.int8)
    view[1::2, 1::2] = fs.neighbour_counts(layout)[1::2, 1::2].clip(2, 6)
    advice = advise(view, layout.sum())
    assert view[advice.cell] == fs.HIDDEN
    assert advice.safety == 0.75 and "estimate" in advice.reason


def test_a_large_board(rng):
    game = fs.Game((60, 60, 700), first_click="opening", seed=3)
    game.reveal((30, 30))
    for cell in rng.choice(np.argwhere(~game.layout), 20):
        game.reveal(cell)
    while (safe := np.argwhere(fs.analyse(game.view, 700).safe)).size:
        for cell in safe:
            game.reveal(cell)
    risks = fs.mine_probabilities(game.view, 700)
    advice = advise(game.view, 700)
    assert advice.safety == pytest.approx(1 - risks[advice.cell])
    assert advice.reason == "a forced guess" or risks[advice.cell] < 0.51


@pytest.mark.parametrize(
    ("picture", "mines", "error", "message"),
    [
        ("X1#", 1, ValueError, "lost"),
        ("#1.", 1, ValueError, "won"),
        ("#3#", 2, fs.ImpossiblePosition, r"\(0, 1\)"),
        ("#1#", 2, fs.ImpossiblePosition, "mine count"),
    ],
)
def test_no_move_is_an_error(picture, mines, error, message):
    with pytest.raises(error, match=message):
        fs.best_move(view_of(picture), mines)
