"""Plays the same layouts with several players, and prints win rates and paired differences.

    python bench/win_rates.py expert --seed 7 --games 200000 --players best deep best:breadth=0

A player is a built-in one, with any changes to its tuning after a colon. Each is compared with
the first. Results are kept piece by piece under build/, so a run can be stopped and resumed; delete
them when the player's code changes.
"""

import argparse
import ast
import hashlib
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fastsweep as fs
from fastsweep._cli import options
from fastsweep._deal.kernel import Dealer
from fastsweep._files.atomic import write_atomically
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.kernel import Autoplay
from fastsweep._simulation.pieces import Job
from fastsweep._simulation.result import kept

PIECE = 5_000


def tuning_of(player):
    name, *changes = player.split(":")
    pairs = (change.split("=") for change in changes)
    return PLAYERS[name]._replace(**{key: ast.literal_eval(value) for key, value in pairs})


def play(job, arguments):
    tuning = tuning_of(job.player)
    settings = repr((job.level, job.first_click, job.click, job.seed, tuning))
    folder = arguments.folder / hashlib.sha256(settings.encode()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)

    def piece(start):
        if not (path := folder / str(start)).exists():
            dealer = Dealer(job.level, job.first_click, job.no_guess)
            write_atomically(path, Autoplay(dealer, job.click, job.seed, tuning).play(start, PIECE))
        return path.read_bytes()

    with ThreadPoolExecutor(arguments.threads) as pool:
        won = b"".join(pool.map(piece, range(0, arguments.games, PIECE)))[: arguments.games]
    return kept(fs.Result(len(won), won.count(1), job.seed, job.click), job, won)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    options.add_level(parser)
    parser.add_argument("--players", nargs="+", default=["best"])
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--games", type=int, required=True)
    options.add_cell(parser, "--click", "the first click (default: the best known for the rule)")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--folder", type=Path, default=Path("build/win-rates"))
    arguments = parser.parse_args()
    level, rule = options.level(arguments), arguments.first_click
    click = fs.simulate(level, 1, first_click=rule, click=arguments.click).click
    first = None
    for player in arguments.players:
        began = time.process_time()
        result = play(Job(level, rule, False, click, arguments.seed, player), arguments)
        line = f"{player[:48]:<48} {result}"
        if first is None:
            first = result
        else:
            line += ", {:+.3%} ({:+.3%} to {:+.3%})".format(*result.compare(first))
        print(f"{line}; {time.process_time() - began:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
