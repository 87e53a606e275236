"""Whole expert games on one thread, beside a Python loop that plays by ms-toollib's probabilities.

The loop opens every safe cell that a count finds before it counts again, and uses our `Game` for
the moves, so that nearly all of its time is the peer's own.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastsweep as fs

ms_toollib = pytest.importorskip("ms_toollib")
PEER = "ms-toollib loop"
BY_CHANCE = 'fastsweep, "chance"'
RIM = np.add.outer(np.isin(np.arange(16), (0, 15)) * 1, np.isin(np.arange(30), (0, 29)))


def peer_wins(index):
    game = fs.Game("expert", seed=0, index=index)
    game.reveal((0, 0))
    while game.status == "playing":
        view = game.view
        risks, _ = ms_toollib.cal_probability_onboard(np.where(view < 0, 10, view).tolist(), 99)
        risks = np.where(view < 0, risks, 2)
        safest = risks < risks.min() + 1e-12
        if risks.min() > 1e-12:
            game.reveal(divmod(np.where(safest, RIM, -1).argmax(), 30))
            continue
        for cell in np.argwhere(safest).tolist():
            if game.status == "playing":
                game.reveal(cell)
    return game.status == "won"


def readme_game(index, guesses="chance"):
    game = fs.Game("expert", guesses=guesses, seed=0, index=index)
    game.reveal((0, 0))
    while game.status == "playing":
        game.reveal(fs.best_move(game.view, 99))
    return game


def readme_wins(index):
    return readme_game(index).status == "won"


def simulated_wins(player, games):
    with ThreadPoolExecutor(1) as pool:
        return fs.simulate("expert", games, player=player, seed=0, executor=pool).wins


def lowest(view, mines):
    """The peer's own choice of a guess, for one view or a stack."""
    risks = np.fmin(fs.mine_probabilities(view, mines), 2).reshape(*view.shape[:-2], -1)
    safest = risks < risks.min(axis=-1, keepdims=True) + 1e-12
    return np.transpose(np.divmod(np.where(safest, RIM.ravel(), -1).argmax(axis=-1), 30))


def race_peer(race, work):
    """The peer plays as "safest" does, so it must win the same number of games."""
    wins = race(work, PEER, lambda: sum(map(peer_wins, range(100))), rounds=2, units=100)
    assert wins == simulated_wins("safest", 100)


@pytest.mark.parametrize("who", ["fastsweep", PEER])
@pytest.mark.parametrize(("player", "games"), [("safest", 3000), ("best", 500), ("deep", 150)])
def test_whole_games(race, who, player, games):
    work = f'a game of expert, "{player}"'
    if who == PEER:
        race_peer(race, work)
    else:
        assert race(work, who, lambda: simulated_wins(player, games), rounds=4, units=games)


@pytest.mark.parametrize("who", ["fastsweep", PEER])
def test_the_loop_of_the_readme(race, who):
    """A call of `best_move` and one of `reveal` for every click, in the peer's 100 games."""
    work = "a game of expert, by best_move and reveal"
    if who == PEER:
        race_peer(race, work)
    else:
        wins = race(work, who, lambda: sum(map(readme_wins, range(100))), rounds=10, units=100)
        assert wins == simulated_wins("best", 100)


@pytest.mark.parametrize("who", ["fastsweep", BY_CHANCE])
@pytest.mark.parametrize("rule", ["forgiven", "strict"])
def test_the_same_loop_without_luck(race, who, rule):
    """The time of a move. These games are all won, so they are longer than those left to chance."""
    rule_played = rule if who == "fastsweep" else "chance"
    games = [readme_game(index, rule_played) for index in range(100)]
    wins = race(
        f'a move by best_move and reveal, "{rule}"',
        who,
        lambda: sum(readme_game(index, rule_played).status == "won" for index in range(100)),
        rounds=10,
        units=sum(len(game.moves) for game in games),
    )
    assert wins == (100 if who == "fastsweep" else simulated_wins("best", 100))


@pytest.mark.parametrize("who", ["fastsweep", PEER])
@pytest.mark.parametrize("batched", [False, True])
def test_a_python_player_that_is_asked_for_guesses_only(race, who, batched):
    work = "a game of expert, guesses by Python" + ", batched" * batched
    if who == PEER:
        race_peer(race, work)
    else:
        settings = {"player": lowest, "guesses_only": True, "batched": batched, "seed": 0}
        result = race(
            work, who, lambda: fs.simulate("expert", 2000, **settings), rounds=4, units=2000
        )
        assert result.wins == simulated_wins("safest", 2000)
