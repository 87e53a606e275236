"""Fits the weights of the look-ahead to games that the player plays against the dealer.

    python bench/tune_player.py collect expert safe --seed 100 --games 500000 build/games
    python bench/tune_player.py fit build/games

`collect` plays with a little chance in each guess, and can be stopped and resumed. Since the choice
among a position's options is random, regressing the result on how the chosen option's features
differ from the options' mean measures what each feature *causes*. One run fits all the weights at
once, which comparing whole players, one weight at a time, could not do in a thousand runs.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import fastsweep as fs
from fastsweep._deal.dealer import Dealer
from fastsweep._player.features import FEATURE_NAMES, GLANCE_COUNT
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.autoplay import Autoplay

PIECE = 10_000
TEMPERATURE = 0.025
TUNING = PLAYERS["best"]
EXPLORING = TUNING._replace(endgame_layouts=300, finalists=4, final_margin=0.04)
WEIGHT = np.array([TUNING.weights[name] for name in FEATURE_NAMES])
SPREAD = 0.012  # before any data, a feature is thought to move the score by about this much


def as_array(options):
    return np.frombuffer(b"".join(options)).reshape(len(options), -1)


def sample_options(tuning):
    """The features of the options in some expert games, less the mean of each position."""
    autoplay, found = Autoplay(Dealer("expert", "safe", False), (0, 0), 99, tuning), []
    for index in range(3000):
        autoplay.trace(index, lambda *guess: found.append(guess[-1]))
    return np.concatenate(
        [(it := as_array(options)) - it.mean(axis=0) for options in found if options]
    )


def collect_piece(arguments, start):
    path = arguments.folder / f"{arguments.level}-{arguments.rule}-{arguments.seed}-{start}.npz"
    if path.exists():
        return
    click = fs.simulate(arguments.level, 1, first_click=arguments.rule).click
    dealer = Dealer(arguments.level, arguments.rule, False)
    autoplay = Autoplay(dealer, click, arguments.seed, EXPLORING)
    rng = np.random.default_rng([arguments.seed, start])
    guesses, chosen, means, worths = [], [], [], []
    nothing = np.zeros(len(WEIGHT))

    def pick(unknown, mines, risk, options):
        choice, features, mean = None, nothing, nothing
        if options:
            options = as_array(options)
            safety = 1 - options[:, 0]
            odds = np.exp((np.log(safety) + options @ WEIGHT) / TEMPERATURE)
            choice = int(odds.cumsum().searchsorted(rng.random() * odds.sum()))
            odds *= safety  # only guesses that survive are used
            features, mean, risk = options[choice], odds @ options / odds.sum(), options[choice, 0]
        guesses.append((len(worths), unknown, mines, risk))
        chosen.append(features)
        means.append(mean)
        return choice

    for index in range(start, start + PIECE):
        worths.append(autoplay.trace(index, pick))
    np.savez(
        path,
        guesses=guesses,
        chosen=np.float32(chosen),
        means=np.float32(means),
        worths=worths,
    )


def state_basis(unknown, mines, means):
    """Terms for a rough model of the chance to win after a guess. It only removes noise."""
    size = np.log(unknown)[:, None]
    bumps = np.maximum(1 - abs(size - np.linspace(0.5, 6.5, 13)) / 0.5, 0)
    density = (mines / unknown)[:, None]
    weighed = means.any(axis=1)[:, None]
    terms = [bumps, bumps * density, bumps * density**2, bumps * weighed, means, means * size]
    return np.hstack(terms, dtype=np.float32)


def least_squares(x, y):
    x = x.astype(float)
    return np.linalg.solve(x.T @ x + 1e-2 * np.eye(x.shape[1]), x.T @ y)


def observations(paths):
    """For each guess that survived: its features less the mean, and the result less the mean."""
    model = None
    for first in range(0, len(paths), 10):
        pieces = [np.load(path) for path in paths[first : first + 10]]
        guesses = np.concatenate(
            [p["guesses"] + (n * PIECE, 0, 0, 0) for n, p in enumerate(pieces)]
        )
        chosen, means, worths = (
            np.concatenate([p[key] for p in pieces]) for key in ("chosen", "means", "worths")
        )
        game, (unknown, mines, risk) = guesses[:, 0].astype(int), guesses[:, 1:].T
        last = np.searchsorted(game, game, "right") - 1
        survived = (last != np.arange(len(game))) | (worths[game] > 0)
        basis = state_basis(unknown, mines, means)
        if model is None:
            model = least_squares(basis[survived], worths[game][survived])
        value = np.clip(basis @ model, 0.02, 1)
        # The luck of each later guess is known, and averages 0, so it can be taken out.
        luck = np.cumsum((survived - (1 - risk)) * value)
        result = worths[game] - (luck[last] - luck)
        yield (value[:, None] * (chosen - means))[survived], (result - value)[survived]


def fit(folder, pattern):
    runs = {}
    for path in sorted(folder.glob(pattern + ".npz")):
        runs.setdefault(path.stem.rsplit("-", 1)[0], []).append(path)
    moments = targets = squares = guesses = 0
    for paths in runs.values():
        for x, y in observations(paths):
            moments, targets = moments + x.T @ x, targets + x.T @ y
            squares, guesses = squares + y @ y, guesses + len(y)
    noise = squares / guesses
    prior = np.diag((sample_options(EXPLORING).std(axis=0) / SPREAD) ** 2)
    covariance = np.linalg.inv(moments / noise + prior)
    weights = covariance @ (targets / noise + prior @ WEIGHT)
    # The weights at a glance are those that best foretell the full score.
    options = sample_options(EXPLORING._replace(breadth=32, margin=1, finalists=0))
    glance = least_squares(options[:, :GLANCE_COUNT], options @ weights)
    print(f"{guesses:,} guesses, noise {noise**0.5:.3f}")
    for n, name in enumerate(FEATURE_NAMES):
        first = glance[n] if n < GLANCE_COUNT else 0
        print(f'    "{name}": ({first:.4f}, {weights[n]:.4f}),  # ± {covariance[n, n] ** 0.5:.4f}')


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    collecting, fitting = commands.add_parser("collect"), commands.add_parser("fit")
    collecting.add_argument("level")
    collecting.add_argument("rule")
    collecting.add_argument("--seed", type=int, required=True)
    collecting.add_argument("--games", type=int, required=True)
    fitting.add_argument("--only", default="*", help="a pattern for the files to use")
    for command in (collecting, fitting):
        command.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "fit":
        return fit(arguments.folder, arguments.only)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(collect_piece, arguments), range(0, arguments.games, PIECE)))


if __name__ == "__main__":
    main()
