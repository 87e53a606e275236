"""Collects the guesses of self-play, and measures each one's options by playing on from them.

    cythonize --inplace bench/learn/playouts.pyx
    python bench/learn/collect.py build/guesses --seeds 1000 1100

Each seed gives one file, so a run can be stopped and resumed.
"""

import argparse
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from measured import MOST_OPTIONS, Guess
from playouts import Playouts

import fastsweep as fs
from fastsweep._files.atomic import write_atomically
from fastsweep._player.tuning import PLAYERS

# The games of one seed, which take about 20 seconds.
GAMES = [
    ("expert", "safe", 260),
    ("intermediate", "safe", 260),
    ("expert", "opening", 40),
    ("beginner", "safe", 60),
    ((20, 24, 115), "safe", 20),
]
MARGIN = 0.04  # of the best score, for a cell to be an option
LAYOUTS = 64
REPEATS = 0.7  # a position met n times gets n to this power times the layouts

LISTING = PLAYERS["best"]._replace(rounds=(), breadth=16)
PLAYING_ON = PLAYERS["best"]._replace(rounds=(), breadth=4, margin=0.04, endgame_layouts=200)


def measured(level, rule, games, seed):
    level = fs.LEVELS.get(level) or fs.Level(*level)
    click = fs.simulate(level, 1, first_click=rule).click
    listing, playing_on = Playouts(level, LISTING), Playouts(level, PLAYING_ON)
    met = Counter(
        (view.tobytes(), tuple(cells[:MOST_OPTIONS]))
        for layout in fs.deal(level, click, first_click=rule, seed=seed, count=games)
        for view, cells in listing.guesses(layout.view(np.uint8), click, MARGIN)
        if len(cells) > 1
    )
    for n, ((view, cells), times) in enumerate(met.items()):
        view, cells = np.frombuffer(view, np.int8).reshape(level[:2]), list(cells)
        count = round(LAYOUTS * times**REPEATS)
        layouts = fs.sample_layouts(view, level.mines, count, seed=seed << 20 | n)
        worths = playing_on.worths(view, cells, layouts.view(np.uint8))
        # The cells' own risks are known, so their luck is taken out too.
        usual = np.nanmean(worths)
        leads = np.nan_to_num(worths - usual)
        safety = 1 - fs.mine_probabilities(view, level.mines).flat[cells]
        wins, noise = leads.mean(axis=0) + safety * usual, leads.var(axis=1, ddof=1).mean()
        yield Guess(tuple(level), rule, view, cells, times, count, wins, noise)


def collect_piece(folder, seed):
    if not (path := folder / f"{seed}.pickle").exists():
        guesses = [tuple(guess) for kind in GAMES for guess in measured(*kind, seed)]
        write_atomically(path, pickle.dumps(guesses))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, required=True, metavar=("START", "STOP"))
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(collect_piece, arguments.folder), range(*arguments.seeds)))
