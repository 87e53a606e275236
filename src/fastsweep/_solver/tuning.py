"""The settings of the built-in players. bench/tune_player.py fits the weights."""

from __future__ import annotations

from typing import NamedTuple

# For each feature in features.pxd, in its order: the weight at a glance, and after looking ahead.
WEIGHTS = {
    "RISK": (0.4425, 0.1346),
    "IN_PAIR": (0.1618, 0.4345),
    "IN_BLOCK": (0.3501, 0.5425),
    "IN_WALL": (0.4127, 0.5687),
    "FREE": (-0.0199, -0.0090),
    "FREE_NEIGHBOURS": (-0.0519, -0.0200),
    "NEIGHBOURS": (-0.0412, -0.0175),
    "ALL_SAFE": (0.0152, 0.0054),
    "FREE_SAFE": (-0.0017, -0.0478),
    "EDGE": (-0.0026, 0.0034),
    "CORNER": (0.0128, 0.0064),
    "POCKET": (-0.0106, -0.0115),
    "SMALLNESS": (-0.0828, 0.0258),
    "COVERS": (0.0120, 0.0006),
    "STUCK": (0.0000, -0.0165),
    "STUCK_RISK": (0.0000, -0.6707),
    "STUCK_SECOND": (0.0000, -0.3545),
    "STUCK_EARLY": (0.0000, -0.0196),
    "STUCK_DENSITY": (0.0000, 0.0517),
    "ONE_SAFE": (0.0000, -0.0079),
    "TWO_SAFE": (0.0000, -0.0032),
    "FEW_SAFE": (0.0000, -0.0022),
    "FEW_RISK": (0.0000, -0.2125),
    "REACH": (0.0000, -0.1005),
    "INFORMATION": (0.0000, -0.0280),
    "FOUND_MINES": (0.0000, -0.0338),
    "DOUBT": (0.0000, -0.0351),
    "DEAD_DOUBT": (0.0000, -0.0200),
    "DENSITY": (0.0000, -0.0072),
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
