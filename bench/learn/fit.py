"""Fits the player's weights, or its network, to the guesses that collect.py has measured.

    python bench/learn/fit.py weights build/guesses/10[0-2]?.pickle
    python bench/learn/fit.py network build/guesses/*.pickle

`weights` takes one step from those in tuning.py, and prints the lines to put there. `network`
writes network.txt, and is to be run after any change of the weights, the inputs or the search.
"""

import argparse
from pathlib import Path

import numpy as np
from measured import Measured

import fastsweep as fs
from fastsweep._player.kernel import FEATURE_NAMES, GLANCE_COUNT, INPUT_NAMES, inputs_of
from fastsweep._player.tuning import LOOKING_AHEAD, NETWORK, PLAYERS

WEIGHTS = np.array([LOOKING_AHEAD[name] for name in FEATURE_NAMES])
GUESS = [INPUT_NAMES.index(f"guess.{name}") for name in FEATURE_NAMES]
NO_SEARCH, SHORT_SEARCH = np.inf, 0.15  # as least chances
NUDGE = 1e-6
SPREAD = 0.002  # a step is not expected to move a feature's part of the score by more than this

# These grow with the board, so the network sees only their changes.
UNSEEN = [INPUT_NAMES.index(f"guess.{name}") for name in ("doubt", "dead_doubt", "density")]
HIDDEN_UNITS, MOST_DEVIATIONS = 64, 5  # as in network.pxi
UNIT = 0.02  # of a correction, so that the network learns numbers near 1
STEPS, BATCH, RATE, DECAY = 30_000, 128, 5e-3, 0.1


def options_of(guess, least_chance, weights=WEIGHTS):
    """For each option of a guess, the inputs of its outcomes."""
    cells = [divmod(cell, guess.level[1]) for cell in guess.cells]
    named = dict(zip(FEATURE_NAMES, weights, strict=True))
    return list(inputs_of(guess.view, guess.level[2], cells, named, least_chance))


def scores_of(options, weights=WEIGHTS):
    features = np.array([inputs[0, GUESS] for inputs in options])
    return np.log1p(-features[:, 0]) + features @ weights


def centred(values):
    return values - values.mean(axis=0)


def fit_weights(data):
    """A Gauss-Newton step. The search scores each click with the same weights, so their effect on
    a guess's score is found by nudging them."""
    moments = pulls = spreads = 0
    for guess, leads, precision in zip(data.guesses, data.leads, data.precisions, strict=True):
        for least_chance, share in [(SHORT_SEARCH, 1), (NO_SEARCH, 0.2)]:
            scores, *nudged = (
                centred(scores_of(options_of(guess, least_chance, weights), weights))
                for weights in [WEIGHTS, *(WEIGHTS + NUDGE * np.eye(len(WEIGHTS)))]
            )
            slopes = (nudged - scores) / NUDGE
            if abs(slopes).max() < 30:  # or a nudge has tipped a tie
                moments += share * precision * slopes @ slopes.T
                pulls += share * precision * slopes @ (leads[: len(scores)] - scores)
                spreads += share * (slopes**2).mean(axis=1) / len(data.guesses)
    weights = WEIGHTS + np.linalg.solve(moments + np.diag(spreads / SPREAD**2 + 1e-6), pulls)
    glance = weights_at_a_glance(data.guesses[:: len(data.guesses) // 3000 + 1], weights)
    for name, first, weight in zip(FEATURE_NAMES, glance, weights, strict=True):
        print(f'    "{name}": ({first:.4f}, {weight:.4f}),')


def weights_at_a_glance(guesses, weights):
    """Those that best foretell the full score, among the 24 best cells of each position."""
    rows = []
    for guess in guesses:
        risks = fs.mine_probabilities(guess.view, guess.level[2])
        cells = sorted({*guess.cells, *np.flatnonzero(risks < min(np.nanmin(risks) + 0.15, 1))})
        live = [it for it in options_of(guess._replace(cells=cells), NO_SEARCH) if len(it) > 1]
        best = np.argsort(-scores_of(live, weights))[:24]
        rows.append(centred(np.array([live[i][0, GUESS] for i in best])))
    features = np.concatenate(rows)
    glance = np.linalg.lstsq(features[:, :GLANCE_COUNT], features @ weights, rcond=None)[0]
    return np.pad(glance, (0, len(weights) - GLANCE_COUNT))


class Examples:
    """Every guess, as seen by each search that a player makes."""

    def __init__(self, data):
        searches = {heat.least_chance for player in PLAYERS.values() for heat in player.rounds}
        self.mask = np.tile(data.mask, (len(searches), 1))
        self.odds = np.tile(data.precisions, len(searches))
        self.scores, options = np.zeros(self.mask.shape), []
        for n, (least_chance, guess) in enumerate(
            (least_chance, guess) for least_chance in sorted(searches) for guess in data.guesses
        ):
            found = options_of(guess, least_chance)
            self.scores[n, : len(found)] = centred(scores_of(found))
            options += [inputs.astype(np.float32) for inputs in found]
        self.errors = np.tile(data.leads, (len(searches), 1)) - self.scores
        self.inputs = np.concatenate(options)
        examples, self.options = np.repeat(np.nonzero(self.mask), list(map(len, options)), axis=1)
        self.starts = np.searchsorted(examples, np.arange(len(self.mask) + 1))
        self.chances = self.inputs[:, INPUT_NAMES.index("chance")].copy()
        self.mean = self.inputs[::7].mean(axis=0, dtype=float)
        self.scale = 1 / (self.inputs[::7].std(axis=0, dtype=float) + 1e-3)
        self.scale[UNSEEN] = 0
        self.inputs -= self.mean
        self.inputs *= self.scale
        self.inputs.clip(-MOST_DEVIATIONS, MOST_DEVIATIONS, out=self.inputs)

    def corrections(self, layers, batch):
        """What the network adds to the options' leads, and a function for the gradient."""
        counts, mask = np.diff(self.starts)[batch], self.mask[batch]
        rows = np.arange(counts.sum()) + np.repeat(self.starts[batch + 1] - counts.cumsum(), counts)
        places = np.repeat(np.arange(len(batch)), counts) * mask.shape[1] + self.options[rows]
        inputs, chances = self.inputs[rows], self.chances[rows]
        hidden = np.maximum(inputs @ layers[:-2] + layers[-2], 0)
        sums = np.bincount(places, hidden @ layers[-1] * chances, mask.size).reshape(mask.shape)

        def gradient(misses):
            outer = misses.ravel()[places].astype(np.float32) * chances
            inner = (hidden > 0) * layers[-1] * outer[:, None]
            return np.vstack([inputs.T @ inner, inner.sum(axis=0), outer @ hidden])

        return mask * (sums - sums.sum(axis=1, keepdims=True) / mask.sum(axis=1)[:, None]), gradient


def trained(examples, rng):
    """The layers, by Adam with weight decay. An example is drawn as often as it is precise."""
    layers = rng.normal(0, 0.06, (len(INPUT_NAMES) + 2, HIDDEN_UNITS)).astype(np.float32)
    speed, power = np.zeros_like(layers), np.zeros_like(layers)
    shares = examples.odds / examples.odds.sum()
    for step, batch in enumerate(rng.choice(len(shares), (STEPS, BATCH), p=shares), 1):
        corrections, gradient = examples.corrections(layers, batch)
        slope = gradient(corrections - examples.errors[batch] / UNIT)
        speed += (slope - speed) * 0.1
        power += (slope**2 - power) * max(1e-3, 1 / step)
        rate = RATE * min(10 * step / STEPS, 1 - step / STEPS)
        layers -= rate * (speed / (power**0.5 + 1e-8) + DECAY * layers)
    return layers


def write_network(examples, layers):
    layers = np.vstack([layers[:-1], UNIT * layers[-1]])
    rows = np.column_stack([np.pad([examples.mean, examples.scale], ((0, 0), (0, 2))).T, layers])
    lines = [
        " ".join(f"{value:.4g}" for value in row.round(5)) + f"  # {name}\n"
        for row, name in zip(rows, [*INPUT_NAMES, "bias", "output"], strict=True)
    ]
    header = "# Written by bench/learn/fit.py. network.pxi says what the rows are.\n"
    NETWORK.write_text(header + "".join(lines))


def fit_network(data):
    examples = Examples(data)
    write_network(examples, trained(examples, np.random.default_rng(0)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["weights", "network"])
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    (fit_weights if arguments.what == "weights" else fit_network)(Measured(arguments.files))
