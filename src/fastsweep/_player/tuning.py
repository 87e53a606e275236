"""The settings of the built-in players. bench/tune_player.py fits the weights."""

from __future__ import annotations

from typing import NamedTuple

# For each feature in features.pxd, in its order: the weight at a glance, and after looking ahead.
WEIGHTS = {
    "RISK": (0.2171, 0.1451),
    "IN_PAIR": (0.4008, 0.4783),
    "IN_BLOCK": (0.5058, 0.5535),
    "IN_WALL": (0.4636, 0.4889),
    "FREE": (-0.0074, -0.0075),
    "FREE_NEIGHBOURS": (-0.0175, -0.0051),
    "NEIGHBOURS": (-0.0429, -0.0140),
    "ALL_SAFE": (0.0130, 0.0026),
    "FREE_SAFE": (0.0331, -0.0272),
    "EDGE": (-0.0046, 0.0016),
    "CORNER": (0.0052, 0.0038),
    "POCKET": (-0.0244, -0.0050),
    "SMALLNESS": (-0.1962, -0.0535),
    "COVERS": (0.0089, -0.0001),
    "STUCK": (0.0, -0.0186),
    "STUCK_RISK": (0.0, -0.5416),
    "STUCK_SECOND": (0.0, -0.3739),
    "STUCK_EARLY": (0.0, -0.0226),
    "STUCK_DENSITY": (0.0, 0.0381),
    "ONE_SAFE": (0.0, -0.0130),
    "TWO_SAFE": (0.0, -0.0062),
    "FEW_SAFE": (0.0, -0.0034),
    "FEW_RISK": (0.0, -0.2085),
    "REACH": (0.0, -0.0811),
    "FOUND_MINES": (0.0, -0.0203),
    "DOUBT": (0.0, -0.0261),
    "DEAD_DOUBT": (0.0, -0.0175),
    "DENSITY": (0.0, 0.0578),
    "INFORMATION": (0.0, -0.0251),
    "SAFE_FOLLOWED": (0.0, 0.0016),
    "SAFE_GAIN": (0.0, 0.9437),
    "GUESS_FOLLOWED": (0.0, 0.0195),
    "GUESS_GAIN": (0.0, 0.8037),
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
    finalists: int = 3
    """Look a second click ahead from at most so many..."""
    final_margin: float = 0.025
    """...whose score is within this of the best."""
    glance_weights: tuple[float, ...] = AT_A_GLANCE[:GLANCE]
    weights: tuple[float, ...] = LOOKING_AHEAD


PLAYERS = {
    "best": Tuning(),
    "safest": Tuning(takes_forced=False, notes_tossups=False, endgame_layouts=0, breadth=0),
}
