"""Plays the same layouts with several players, and prints win rates and paired differences.

    python bench/win_rates.py expert safe --seed 7 --games 200000 best deep best:breadth=0

A player is a built-in one, with any changes to its tuning after a colon. Each is compared with
the first. Results are kept piece by piece under build/, so a run can be stopped and resumed; delete
them when the player's code changes.
"""

import argparse
import ast
import hashlib
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import fastsweep as fs
from fastsweep._deal.dealer import Dealer
from fastsweep._files.atomic import write_atomically
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.autoplay import Autoplay

PIECE = 5_000


def level_of(text):
    return fs.LEVELS.get(text) or fs.Level(*map(int, re.split("[x/]", text)))


def tuning_of(player):
    name, *changes = player.split(":")
    pairs = (change.split("=") for change in changes)
    return PLAYERS[name]._replace(**{key: ast.literal_eval(value) for key, value in pairs})


def play(arguments, click, tuning):
    """Whether each game was won."""
    settings = repr((arguments.level, arguments.rule, click, arguments.seed, tuning))
    folder = arguments.folder / hashlib.sha256(settings.encode()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)

    def piece(start):
        if not (path := folder / str(start)).exists():
            dealer = Dealer(arguments.level, arguments.rule, False)
            write_atomically(
                path, Autoplay(dealer, click, arguments.seed, tuning).play(start, PIECE)
            )
        return path.read_bytes()

    with ThreadPoolExecutor(arguments.threads) as pool:
        results = b"".join(pool.map(piece, range(0, arguments.games, PIECE)))
    return np.frombuffer(results, np.int8)[: arguments.games]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", type=level_of, help="a preset, or as in 20x30/130")
    parser.add_argument("rule")
    parser.add_argument("players", nargs="+")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--click", type=int, nargs=2)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--folder", type=Path, default=Path("build/win-rates"))
    arguments = parser.parse_args()
    default = fs.simulate(arguments.level, 1, first_click=arguments.rule, click=arguments.click)
    first = None
    for player in arguments.players:
        began = time.process_time()
        won = play(arguments, default.click, tuning_of(player))
        line = f"{player[:48]:<48} {fs.Result(len(won), int(won.sum()), 0, default.click)}"
        if first is None:
            first = won
        else:
            gain = 100.0 * (won - first)
            line += f", {gain.mean():+.3f} ± {1.96 * gain.std() / len(gain) ** 0.5:.3f} points"
        print(f"{line}; {time.process_time() - began:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
