"""The settings of the built-in players. bench/tune_player.py fits the weights."""

from __future__ import annotations

from typing import NamedTuple

# For each feature in features.pxd: the weight at a glance, and after looking ahead.
WEIGHTS = {
    "risk": (0.2171, 0.1451),
    "in_pair": (0.4008, 0.4783),
    "in_block": (0.5058, 0.5535),
    "in_wall": (0.4636, 0.4889),
    "free": (-0.0074, -0.0075),
    "free_neighbours": (-0.0175, -0.0051),
    "neighbours": (-0.0429, -0.0140),
    "all_safe": (0.0130, 0.0026),
    "free_safe": (0.0331, -0.0272),
    "edge": (-0.0046, 0.0016),
    "corner": (0.0052, 0.0038),
    "pocket": (-0.0244, -0.0050),
    "smallness": (-0.1962, -0.0535),
    "covers": (0.0089, -0.0001),
    "stuck": (0.0, -0.0186),
    "stuck_risk": (0.0, -0.5416),
    "stuck_second": (0.0, -0.3739),
    "stuck_early": (0.0, -0.0226),
    "stuck_density": (0.0, 0.0381),
    "one_safe": (0.0, -0.0130),
    "two_safe": (0.0, -0.0062),
    "few_safe": (0.0, -0.0034),
    "few_risk": (0.0, -0.2085),
    "reach": (0.0, -0.0811),
    "found_mines": (0.0, -0.0203),
    "doubt": (0.0, -0.0261),
    "dead_doubt": (0.0, -0.0175),
    "density": (0.0, 0.0578),
    "information": (0.0, -0.0251),
    "safe_followed": (0.0, 0.0016),
    "safe_gain": (0.0, 0.9437),
    "guess_followed": (0.0, 0.0195),
    "guess_gain": (0.0, 0.8037),
}
AT_A_GLANCE = {name: weight for name, (weight, _) in WEIGHTS.items()}
LOOKING_AHEAD = {name: weight for name, (_, weight) in WEIGHTS.items()}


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
    glance_weights: dict[str, float] = AT_A_GLANCE
    weights: dict[str, float] = LOOKING_AHEAD


PLAYERS = {
    "best": Tuning(),
    "safest": Tuning(takes_forced=False, notes_tossups=False, endgame_layouts=0, breadth=0),
}
