"""Writes the table of docs/benchmarks.md, and its chart, from the ratios that `make bench` left.

python bench/report.py build/ratios.json

Given the files of several runs, it takes each row from the run with the middle ratio.
"""

import json
import re
import sys
from pathlib import Path

from conftest import duration
from matplotlib.figure import Figure

DOCS = Path(__file__).resolve().parents[1] / "docs"
COUNTER, LOOP = "cal_probability_onboard", "ms-toollib loop"
# The manual's label for each row, and the names of its work and its peer in the benchmarks.
SHOWN = {
    "starting Python, importing updateBoard and clicking": (
        "import updateBoard, and click",
        "import numpy",
    ),
    "starting Python and importing Game": ("import Game", "import numpy"),
    "updateBoard on lists, opening one cell": ("lists, one cell, 4x5", "textbook function"),
    "updateBoard on lists, opening an area of expert": (
        "lists, expert openings",
        "textbook function",
    ),
    "updateBoard on lists, 500x500": ("lists, 500x500, 1% mines", "textbook function"),
    "reveal, mean of eight large boards": ("reveal, geometric mean of 8", "OpenCV"),
    "reveal with threads=2, mean of three 4096x4096 boards": (
        "reveal, two threads, geometric mean of 3",
        "fastsweep, one thread",
    ),
    "neighbour_counts, expert": ("counts, expert", "cv2.boxFilter"),
    "neighbour_counts, 4096x4096": ("counts, 4096x4096", "cv2.boxFilter"),
    "a new expert game and its first click": (
        "a new game and its first click, expert",
        "laymine + refresh_board",
    ),
    "bbbv, each expert layout in a stack": ("3BV, expert", "ms_toollib.cal_bbbv"),
    "mine_probabilities, an expert position": ("probabilities, 100 expert games", COUNTER),
    "mine_probabilities, each expert position in a stack": ("probabilities, as one stack", COUNTER),
    "explain, an expert position's easiest safe cell": ("explain, 100 expert games", COUNTER),
    "judge, a random cell of an expert position": ("judge, 100 expert games", COUNTER),
    "an expert game by best_move and reveal": ("a game of expert, by best_move and reveal", LOOP),
    'a move of that game, with guesses="strict"': (
        'a move by best_move and reveal, "strict"',
        'fastsweep, "chance"',
    ),
    "an expert game by simulate": ('a game of expert, "best"', LOOP),
    'an expert game by simulate, with the player "deep"': ('a game of expert, "deep"', LOOP),
    "an expert game by a Python player, safe moves made for it": (
        "a game of expert, guesses by Python",
        LOOP,
    ),
    "an expert game by that Python player, batched": (
        "a game of expert, guesses by Python, batched",
        LOOP,
    ),
    "dealing a no-guess expert board": ("no-guess board, 16x30/99", "sgt-mines"),
    'dealing an "easy" no-guess expert board': ("no-guess board, 16x30/99, easy", "sgt-mines"),
    'dealing a "hard" no-guess expert board': ("no-guess board, 16x30/99, hard", "sgt-mines"),
    "measure, each expert layout in a stack": ("both ZiNis, expert", "ms_toollib.cal_zini+hzini"),
    "read_replay, an expert AVF file": ("reading an expert AVF replay", "ms_toollib.AvfVideo"),
    "a step of one expert environment": ("expert, a step of the single environment", "CartPole"),
    "each move in a vector of 1,024 games, 10x10/10": ("10x10/10, random play", "Jumanji"),
    "each move in a vector of 1,024 games, expert": ("expert, random play", "Jumanji"),
}


def times(ratio):
    return f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.1f}x"


def table(rows):
    lines = [["work", "fastsweep's time", "compared with", "its time", "ratio"], ["---"] * 5]
    for work, row in rows.items():
        ours, theirs = duration(row["ours"]), duration(row["theirs"])
        lines.append([work, ours, row["peer"], theirs, times(row["ratio"])])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def chart(rows):
    figure = Figure(figsize=(8, 0.3 * len(rows) + 0.7), layout="constrained")
    axes = figure.subplots()
    ratios = [row["ratio"] for row in rows.values()]
    bars = axes.barh(list(rows), ratios, color="#2563eb", height=0.7)
    axes.bar_label(bars, list(map(times, ratios)), padding=3, fontsize=9)
    axes.set(xscale="log", xlim=(0.5, 3 * max(ratios)), ylim=(len(rows) - 0.4, -0.6))
    axes.set(xlabel="times as fast as the peer")
    axes.tick_params(labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(DOCS / "images" / "ratios.png", dpi=110)


def main(*runs):
    measured = [row for path in runs for row in json.loads(Path(path).read_text())]
    measured.sort(key=lambda row: row["ratio"])
    rows = {
        name: [row for row in measured if (row["work"], row["peer"]) == key][(len(runs) - 1) // 2]
        for name, key in SHOWN.items()
    }
    page = DOCS / "benchmarks.md"
    text = re.sub(r"(?s)(?<=<!-- table -->\n).*?(?=<!-- end -->)", table(rows), page.read_text())
    page.write_text(text)
    chart(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
