"""Train a small network to play 6x6 Minesweeper with 4 mines, from its own rewards alone.

The network sees the 5x5 window round a cell, and learns whether a click there loses the game. The
agent clicks the hidden cell that looks safest. Run: python train_agent.py [STEPS]
"""

import sys

import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import fastsweep.env

LEVEL = (6, 6, 4)
OUTSIDE = fastsweep.FLAG  # no view of the environment holds a flag, so the value is free
ONE_HOT = np.eye(13, dtype=np.float32)  # a row for each value; negative ones count from the end


def windows(views):
    """The 5x5 window round each cell, as (games, cells, 25)."""
    padded = np.pad(views, ((0, 0), (2, 2), (2, 2)), constant_values=OUTSIDE)
    return sliding_window_view(padded, (5, 5), axis=(1, 2)).reshape(len(views), -1, 25)


class Network:
    """One hidden layer, from a window to the log-odds of a loss."""

    def __init__(self, rng, width=64):
        self.first = rng.normal(0, 0.1, (25 * 13, width)).astype(np.float32)
        self.second = rng.normal(0, 0.1, width).astype(np.float32)

    def forward(self, seen):
        inputs = ONE_HOT.take(seen, axis=0).reshape(len(seen), -1)
        hidden = np.maximum(inputs @ self.first, 0)
        return inputs, hidden, hidden @ self.second

    def learn(self, seen, lost, rate):
        """One step of gradient descent on the cross-entropy."""
        inputs, hidden, odds = self.forward(seen)
        error = rate * ((1 + np.tanh(odds / 2)) / 2 - lost) / max(len(seen), 1)
        self.first -= inputs.T @ (np.outer(error, self.second) * (hidden > 0))
        self.second -= error @ hidden

    def danger(self, views, masks):
        danger = np.zeros(masks.shape, np.float32)
        danger[masks] = self.forward(windows(views)[masks])[2]
        return danger


def safest(danger, masks):
    return np.where(masks, danger, np.inf).argmin(axis=1)


def train(steps, rng, games=128):
    network = Network(rng)
    envs = gymnasium.make_vec("fastsweep/Minesweeper-v0", games, level=LEVEL)
    views, _ = envs.reset(seed=0)
    playing = np.ones(games, bool)
    for step in range(steps):
        masks = envs.action_masks()
        noise = rng.normal(0, 1, masks.shape)  # to explore
        actions = safest(network.danger(views, masks) + noise, masks)
        seen = windows(views)[np.arange(games), actions]
        views, rewards, terminated, truncated, _ = envs.step(actions)
        network.learn(seen[playing], rewards[playing] < 0, rate=1 - step / steps)
        playing = ~(terminated | truncated)  # the next step only restarts the others
    return network


def win_rate(danger, games):
    """Count the first game of each environment: the first games to end would be the short ones."""
    envs = gymnasium.make_vec("fastsweep/Minesweeper-v0", games, level=LEVEL)
    views, _ = envs.reset(seed=1)
    playing, wins = np.ones(games, bool), 0
    while playing.any():
        masks = envs.action_masks()
        views, _, terminated, truncated, info = envs.step(safest(danger(views, masks), masks))
        wins += np.sum(playing & info.get("is_success", False))
        playing &= ~(terminated | truncated)
    return wins / games


def main(steps=6_000, games=5_000):
    rng = np.random.default_rng(0)
    chance = win_rate(lambda views, masks: rng.random(masks.shape), games)
    print(f"random clicks on hidden cells win {chance:.1%} of {games:,} games")
    trained = win_rate(train(steps, rng).danger, games)
    print(f"after {steps:,} steps the agent wins {trained:.1%}")
    return chance, trained


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
