"""Guesses whose options have been measured, as collect.py writes them and fit.py reads them."""

import pickle
from typing import NamedTuple

import numpy as np

MOST_OPTIONS = 7
LEAST_ERROR = 0.003  # that any model is left with, however precise a measurement


class Guess(NamedTuple):
    level: tuple
    rule: str
    view: np.ndarray
    cells: list  # the options, as flat cells
    times: int  # that it was met
    layouts: int
    wins: np.ndarray  # the chance to win, for each option
    noise: float  # the variance that one layout adds to an option's lead over the others


def pooled(old, new):
    layouts = old.layouts + new.layouts
    return new._replace(
        times=old.times + new.times,
        layouts=layouts,
        wins=(old.layouts * old.wins + new.layouts * new.wins) / layouts,
        noise=(old.layouts * old.noise + new.layouts * new.noise) / layouts,
    )


class Measured:
    """An option's *lead* is its chance to win over the mean of the position's options, less 1. That
    is what the player's scores stand for."""

    def __init__(self, paths):
        found = {}
        for path in paths:
            for guess in map(Guess._make, pickle.loads(path.read_bytes())):
                key = guess.level, guess.view.tobytes(), tuple(guess.cells)
                found[key] = pooled(found[key], guess) if key in found else guess
        self.guesses = list(found.values())
        counts, means, noises, layouts = np.transpose(
            [(len(it.cells), it.wins.mean(), it.noise, it.layouts) for it in self.guesses]
        )
        self.mask = np.arange(MOST_OPTIONS) < counts[:, None]
        self.leads = np.zeros(self.mask.shape)
        self.leads[self.mask] = np.concatenate([it.wins - it.wins.mean() for it in self.guesses])
        means = means.clip(0.05)
        self.leads /= means[:, None]
        noises = 0.7 * noises + 0.3 * noises.mean()  # since each is itself an estimate
        self.precisions = 1 / (noises / layouts / means**2 + LEAST_ERROR**2)
