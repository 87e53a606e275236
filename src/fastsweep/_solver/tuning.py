"""The settings of the built-in players. bench/tune_player.py fits the weights."""

from __future__ import annotations

from typing import NamedTuple

# For each feature in features.pxd, in its order: the weight at a glance, and after looking ahead.
WEIGHTS = {
    "RISK": (0.1825, 0.1060),
    "IN_PAIR": (0.4101, 0.4900),
    "IN_BLOCK": (0.5233, 0.5710),
    "IN_WALL": (0.4950, 0.5208),
    "FREE": (-0.0070, -0.0075),
    "FREE_NEIGHBOURS": (-0.0182, -0.0013),
    "NEIGHBOURS": (-0.0434, -0.0170),
    "ALL_SAFE": (0.0177, 0.0046),
    "FREE_SAFE": (0.0386, -0.0208),
    "EDGE": (-0.0046, 0.0012),
    "CORNER": (0.0035, 0.0023),
    "POCKET": (-0.0254, -0.0069),
    "SMALLNESS": (-0.1451, 0.0001),
    "COVERS": (0.0097, 0.0005),
    "STUCK": (0.0000, -0.0194),
    "STUCK_RISK": (0.0000, -0.6145),
    "STUCK_SECOND": (0.0000, -0.3470),
    "STUCK_EARLY": (0.0000, -0.0245),
    "STUCK_DENSITY": (0.0000, 0.0443),
    "ONE_SAFE": (0.0000, -0.0121),
    "TWO_SAFE": (0.0000, -0.0058),
    "FEW_SAFE": (0.0000, -0.0041),
    "FEW_RISK": (0.0000, -0.2343),
    "REACH": (0.0000, -0.0929),
    "INFORMATION": (0.0000, -0.0307),
    "FOUND_MINES": (0.0000, -0.0243),
    "DOUBT": (0.0000, -0.0279),
    "DEAD_DOUBT": (0.0000, -0.0198),
    "DENSITY": (0.0000, 0.0713),
    "SAFE_FOLLOWED": (0.0000, -0.0035),
    "SAFE_GAIN": (0.0000, 0.9711),
    "GUESS_FOLLOWED": (0.0000, 0.0036),
    "GUESS_GAIN": (0.0000, 0.5808),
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
    finalists: int = 4
    """Look a second click ahead from at most so many..."""
    final_margin: float = 0.025
    """...whose score is within this of the best."""
    glance_weights: tuple[float, ...] = AT_A_GLANCE[:GLANCE]
    weights: tuple[float, ...] = LOOKING_AHEAD


PLAYERS = {
    "best": Tuning(),
    "safest": Tuning(takes_forced=False, notes_tossups=False, endgame_layouts=0, breadth=0),
    "SAFE_FOLLOWED": (0.0, 0.005),
    "SAFE_GAIN": (0.0, 0.6),
    "GUESS_FOLLOWED": (0.0, 0.015),
    "GUESS_GAIN": (0.0, 0.5),
}
