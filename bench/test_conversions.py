"""The conversions and `neighbour_counts` on expert, one call at a time, beside a line of numpy.

The peers check nothing, and get their constants as arrays, which numpy takes fastest. Ours check
every cell.
"""

import itertools
from collections import deque

import cv2
import numpy as np
import pytest

import fastsweep as fs

cv2.setNumThreads(1)
CLICK = (8, 15)
LAYOUTS = list(fs.deal("expert", CLICK, first_click="opening", seed=0, count=200))
BOARDS = [fs.to_board(layout) for layout in LAYOUTS]
for board in BOARDS:
    fs.reveal(board, CLICK)

M, E = np.array(ord("M"), np.uint8), np.array(ord("E"), np.uint8)
SEEN_AS = np.zeros(256, np.int8)
SEEN_AS[list(b"MEXB12345678")] = [fs.HIDDEN, fs.HIDDEN, fs.EXPLODED, *range(9)]


def joined(rows):
    return np.frombuffer("".join(map("".join, rows)).encode(), np.uint8).reshape(len(rows), -1)


def decoded(board):
    return [list(row.tobytes().decode()) for row in board]


# Each function of ours: its inputs, the peer's name, and the peer with its other arguments.
RACES = {
    "to_array": ([fs.to_lists(board) for board in BOARDS], "np.frombuffer", joined, []),
    "to_lists": (BOARDS, "list of each row", decoded, []),
    "to_view": (BOARDS, "table.take", SEEN_AS.take, []),
    "to_layout": (BOARDS, "==", np.equal, [M]),
    "to_board": (LAYOUTS, "np.where", np.where, [M, E]),
}


@pytest.mark.parametrize("ours", [True, False], ids=["fastsweep", "numpy"])
@pytest.mark.parametrize("name", RACES)
def test_conversion(race, name, ours):
    inputs, peer, convert, constants = RACES[name]
    assert all(np.array_equal(getattr(fs, name)(it), convert(it, *constants)) for it in inputs)
    if ours:
        peer, convert, constants = "fastsweep", getattr(fs, name), []

    def run():
        deque(map(convert, inputs, *map(itertools.repeat, constants)), maxlen=0)

    race(f"{name}, expert", peer, run, units=len(inputs))


@pytest.mark.parametrize("who", ["fastsweep", "cv2.boxFilter"])
def test_neighbour_counts_on_expert(race, who):
    """The filter counts a mine as its own neighbour, and is not charged for taking that off."""
    out = np.zeros((16, 30), np.uint8)
    as_bytes = [layout.view(np.uint8) for layout in LAYOUTS]

    def ours(count=fs.neighbour_counts):
        for layout in LAYOUTS:
            count(layout, out=out)

    def theirs(count=cv2.boxFilter, border=cv2.BORDER_CONSTANT):
        for mines in as_bytes:
            count(mines, -1, (3, 3), out, (-1, -1), False, border)

    theirs()
    assert np.array_equal(out - as_bytes[-1], fs.neighbour_counts(LAYOUTS[-1]))
    race("counts, expert", who, ours if who == "fastsweep" else theirs, units=len(LAYOUTS))
