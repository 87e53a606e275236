"""How chances and moves are put to a player. Only what is certain may look certain."""

from __future__ import annotations

from fastsweep._player.advice import Advice


def whole_percent(chance: float) -> int:
    """Round an uncertain chance to a percentage from 1 to 99."""
    return min(max(round(100 * chance), 1), 99)


def percent(chance: float) -> str:
    if chance in (0, 1):
        return f"{chance:.0%}"
    return f"{min(max(chance, 0.001), 0.999):.1%}"


def describe(advice: Advice) -> str:
    """Say what to open, and why, in one line."""
    figures = [] if advice.safety == 1 else [f"{percent(advice.safety)} safe"]
    if advice.win_chance is not None:
        figures.append(f"{percent(advice.win_chance)} to win")
    row, col = advice.cell
    return f"Best move: ({row}, {col}), " + "; ".join([advice.reason, *figures])
