"""The settings of the built-in players. bench/tune_player.py fits the weights."""

from __future__ import annotations

from typing import NamedTuple

# For each feature in features.pxd, in its order: the weight at a glance, and after looking ahead.
WEIGHTS = {
    "RISK": (0.0, 0.0),
    "IN_PAIR": (0.9, 0.9),
    "IN_BLOCK": (0.9, 0.9),
    "IN_WALL": (0.9, 0.9),
    "FREE": (0.0, 0.0),
    "FREE_NEIGHBOURS": (0.0, 0.0),
    "NEIGHBOURS": (0.0, 0.0),
    "ALL_SAFE": (0.04, 0.0),
    "FREE_SAFE": (0.04, 0.0),
    "EDGE": (0.0, 0.0),
    "CORNER": (0.0, 0.0),
    "POCKET": (0.0, 0.0),
    "SMALLNESS": (0.0, 0.0),
    "COVERS": (0.01, 0.0),
    "STUCK": (0.0, -0.005),
    "STUCK_RISK": (0.0, -0.85),
    "STUCK_SECOND": (0.0, -0.2),
    "STUCK_EARLY": (0.0, 0.0),
    "STUCK_DENSITY": (0.0, 0.0),
    "ONE_SAFE": (0.0, 0.0),
    "TWO_SAFE": (0.0, 0.0),
    "FEW_SAFE": (0.0, 0.0),
    "FEW_RISK": (0.0, 0.0),
    "REACH": (0.0, 0.0),
    "INFORMATION": (0.0, 0.0),
    "FOUND_MINES": (0.0, 0.0),
    "DOUBT": (0.0, 0.0),
    "DEAD_DOUBT": (0.0, 0.0),
    "DENSITY": (0.0, 0.0),
}
GLANCE = list(WEIGHTS).index("STUCK")
AT_A_GLANCE, LOOKING_AHEAD = zip(*WEIGHTS.values(), strict=True)


class Tuning(NamedTuple):
    takes_forced: bool = True
    notes_tossups: bool = True
    endgame_layouts: int = 1000
    """Search to the end when there are no more layouts than this..."""
    endgame_work: int = 300_000
    """...but give up after looking at so many in all."""
    breadth: int = 12
    """Look ahead from at most so many squares..."""
    margin: float = 0.08
    """...whose score at a glance is within this of the best."""
    glance_weights: tuple[float, ...] = AT_A_GLANCE[:GLANCE]
    weights: tuple[float, ...] = LOOKING_AHEAD


PLAYERS = {
    "best": Tuning(),
    "safest": Tuning(takes_forced=False, notes_tossups=False, endgame_layouts=0, breadth=0),
}
