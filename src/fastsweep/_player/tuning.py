"""The settings of the built-in players. bench/learn/ makes the weights and the network."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NETWORK = Path(__file__).with_name("network.txt")

# For each feature in features.pxd: the weight at a glance, and after looking ahead.
WEIGHTS = {
    "risk": (0.3877, 0.1293),
    "in_pair": (0.4530, 0.6324),
    "in_block": (0.4784, 0.6298),
    "in_wall": (0.3206, 0.5119),
    "free": (-0.0139, -0.0034),
    "free_neighbours": (0.0138, 0.0028),
    "neighbours": (-0.0397, -0.0082),
    "all_safe": (0.0033, 0.0006),
    "free_safe": (0.0635, -0.0055),
    "edge": (-0.0102, -0.0003),
    "corner": (0.0042, 0.0014),
    "pocket": (-0.0219, 0.0100),
    "smallness": (-0.0896, -0.0477),
    "covers": (0.0141, 0.0004),
    "stuck": (0.0000, -0.0121),
    "stuck_risk": (0.0000, -0.4752),
    "stuck_second": (0.0000, -0.4700),
    "stuck_early": (0.0000, -0.0150),
    "stuck_density": (0.0000, -0.0233),
    "one_safe": (0.0000, -0.0258),
    "two_safe": (0.0000, -0.0126),
    "few_safe": (0.0000, -0.0047),
    "few_risk": (0.0000, -0.1447),
    "reach": (0.0000, -0.0537),
    "found_mines": (0.0000, -0.0048),
    "doubt": (0.0000, -0.0152),
    "dead_doubt": (0.0000, -0.0080),
    "density": (0.0000, 0.0147),
    "information": (0.0000, -0.0074),
    "safe_followed": (0.0000, 0.0003),
    "safe_gain": (0.0000, 0.8326),
    "guess_followed": (0.0000, 0.0132),
    "guess_gain": (0.0000, 0.8237),
}
AT_A_GLANCE = {name: weight for name, (weight, _) in WEIGHTS.items()}
LOOKING_AHEAD = {name: weight for name, (_, weight) in WEIGHTS.items()}


class Round(NamedTuple):
    finalists: int
    """Follow up at most so many guesses..."""
    margin: float
    """...whose score is within this of the best..."""
    least_chance: float
    """...along the lines of play that are at least so likely."""


class Tuning(NamedTuple):
    takes_forced: bool = True
    notes_fifty_fifties: bool = True
    endgame_layouts: int = 1000
    """Search to the end when there are no more layouts than this..."""
    endgame_work: int = 300_000
    """...but give up after looking at so many in all."""
    breadth: int = 12
    """Look ahead from at most so many squares..."""
    margin: float = 0.1
    """...whose score at a glance is within this of the best."""
    rounds: tuple[Round, ...] = (Round(3, 0.02, 0.2),)
    """Where the call is close, each of these looks further at fewer guesses."""
    glance_weights: dict[str, float] = AT_A_GLANCE
    weights: dict[str, float] = LOOKING_AHEAD


@functools.cache
def network() -> NDArray[np.float32]:
    """The rows that network.pxi describes. In the file, each ends with its name as a comment."""
    return np.loadtxt(NETWORK, np.float32)


PLAYERS = {
    "best": Tuning(),
    "deep": Tuning(
        endgame_layouts=4000,
        endgame_work=1_500_000,
        breadth=24,
        margin=0.15,
        rounds=(Round(7, 0.04, 0.2), Round(4, 0.015, 0.03)),
    ),
    "safest": Tuning(takes_forced=False, notes_fifty_fifties=False, endgame_layouts=0, breadth=0),
}
