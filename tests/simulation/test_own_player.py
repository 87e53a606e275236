import itertools
import traceback
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastsweep as fs

MODES = [
    {"guesses_only": guesses_only, "batched": batched}
    for guesses_only, batched in itertools.product((False, True), repeat=2)
]


def whimsical(view, mines):
    """A safe cell if there is one. Else one of the safer, by all that the view shows."""
    if view.ndim == 3:
        return np.array([whimsical(one, mines) for one in view])
    risks = fs.mine_probabilities(view, mines)
    cells = np.flatnonzero(risks <= 1.3 * np.nanmin(risks))
    return divmod(cells[zlib.crc32(view) % len(cells)], view.shape[1])


@pytest.mark.parametrize(
    ("level", "games", "settings"),
    [
        ((4, 5, 4), 270, {}),
        ((1, 9, 2), 30, {"first_click": "any"}),
        ((5, 4, 5), 30, {"first_click": "windows", "click": (2, 2)}),
        ("expert", 3, {"first_click": "opening"}),
        ((6, 6, 7), 5, {"no_guess": True}),
        ((2, 2, 0), 2, {}),
        ((2, 2, 3), 2, {}),
    ],
)
def test_every_mode_meets_the_same_guesses_and_wins_the_same_games(level, games, settings):
    def run(mode):
        seen = []

        def player(view, mines):
            assert view.dtype == np.int8 and view.ndim == 2 + mode["batched"] and view.size
            seen.extend(view if mode["batched"] else [view])
            return whimsical(view, mines)

        result = fs.simulate(level, games, player=player, seed=2, keep=True, **mode, **settings)
        mines = fs.Game(level).level.mines
        if seen and not mode["guesses_only"]:
            seen = np.array(seen)[(fs.mine_probabilities(seen, mines) != 0).all(axis=(1, 2))]
        return result.won.tolist(), sorted(view.tobytes() for view in seen)

    plain, *others = map(run, MODES)
    assert others == [plain] * 3


@pytest.mark.parametrize("mode", MODES[1:])
def test_an_executor_keeps_the_games_in_order(mode):
    expected = fs.simulate((4, 4, 3), 600, seed=1, keep=True, **mode)
    with ThreadPoolExecutor(3) as pool:
        result = fs.simulate(
            (4, 4, 3), 600, player=fs.best_move, seed=1, keep=True, executor=pool, **mode
        )
    assert result == expected and result.won.tolist() == expected.won.tolist()


@pytest.mark.parametrize(("level", "games", "size"), [((4, 4, 3), 300, 256), ((1, 2**19, 1), 3, 2)])
def test_a_stack_is_full_from_the_first_call_unless_the_boards_are_huge(level, games, size):
    def player(views, mines):
        raise KeyError(len(views))

    with pytest.raises(KeyError) as caught:
        fs.simulate(level, games, player=player, batched=True, first_click="safe", seed=4)
    assert 0.6 * size < caught.value.args[0] <= size
    assert f"games 0 to {size - 1} of seed 4" in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("mode", MODES[1:])
def test_a_player_may_write_on_what_it_is_given(mode):
    def player(view, mines):
        move = fs.best_move(view, mines)
        view[...] = 8
        return move

    result = fs.simulate((5, 5, 6), 40, player=player, seed=1, **mode)
    assert result == fs.simulate((5, 5, 6), 40, seed=1)


@pytest.mark.parametrize("mode", MODES[1:])
@pytest.mark.parametrize(
    ("move", "error", "message"),
    [((0, 0), ValueError, "open"), ((9, 9), IndexError, "outside"), (7, TypeError, "pair")],
)
def test_a_bad_move_names_its_game(mode, move, error, message):
    def player(view, mines):
        return [move] * len(view) if mode["batched"] else move

    with pytest.raises(error, match=f"game 0 of seed 3: .*{message}"):
        fs.simulate((9, 9, 60), 10, player=player, seed=3, **mode)


@pytest.mark.parametrize("answer", [None, (5, 5), np.ones((2, 10), int), np.int64(3)])
def test_a_batched_player_is_told_the_shape_to_return(answer):
    with pytest.raises(ValueError, match=r"for each view, here of shape \(10, 2\), not"):
        fs.simulate((9, 9, 60), 10, player=lambda views, mines: answer, batched=True, seed=3)


@pytest.mark.parametrize("mode", MODES)
def test_a_player_that_runs_out_of_cells_is_named_with_its_game(mode):
    with pytest.raises(RuntimeError, match="the player raised StopIteration") as caught:
        fs.simulate((9, 9, 60), 1, player=lambda view, mines: next(iter(())), seed=3, **mode)
    assert caught.value.__notes__[0].endswith("0 of seed 3")
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "<lambda>"


def test_a_guess_on_a_certain_mine_loses():
    calls = []

    def player(view, mines):  # In a row, what is open ends at a mine.
        calls.append(np.argwhere(fs.mine_probabilities(view, mines) == 1)[0])
        return calls[-1]

    wins = fs.simulate((1, 9, 4), 20, player=player, guesses_only=True, seed=0).wins
    assert wins == 20 - len(calls) < 5
