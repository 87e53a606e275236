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


@pytest.mark.parametrize("who", ["fastsweep", PEER])
@pytest.mark.parametrize(("player", "games"), [("safest", 5000), ("best", 1500)])
def test_whole_games(race, who, player, games):
    with ThreadPoolExecutor(1) as pool:

        def ours(player=player, games=games):
            return fs.simulate("expert", games, player=player, seed=0, executor=pool).wins

        def theirs():
            return sum(peer_wins(index) for index in range(100))

        run, units = (theirs, 100) if who == PEER else (ours, games)
        work = f'a game of expert, "{player}"'
        wins = race(work, who, run, rounds=1 if who == PEER else 2, units=units)
        if who == PEER:
            assert wins == ours("safest", 100)
