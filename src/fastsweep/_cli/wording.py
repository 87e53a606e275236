"""Chances and moves in words. An uncertain chance is never rounded to 0% or 100%."""

from __future__ import annotations

from fastsweep._player.advice import Advice
from fastsweep._player.verdict import Verdict

_WITHOUT_DOUBT = {
    "safe": "certainly safe",
    "certain mine": "certainly a mine",
    "wasted": "already open",
}


def percent(chance: float) -> str:
    if chance in (0, 1):
        return f"{chance:.0%}"
    return f"{min(max(chance, 0.001), 0.999):.1%}"


def a_risk(chance: float) -> str:
    """Return such as "a 12.5% risk" or "an 8.0% risk"."""
    figure = percent(chance)
    return f"{'an' if figure.startswith(('8', '11.', '18.')) else 'a'} {figure} risk"


def describe(advice: Advice) -> str:
    """Say what to open, and why, in one line."""
    figures = [] if advice.safety == 1 else [f"{percent(advice.safety)} safe"]
    if advice.win_chance is not None:
        figures.append(f"{percent(advice.win_chance)} to win")
    row, col = advice.cell
    return f"Best move: ({row}, {col}), " + "; ".join([advice.reason, *figures])


def describe_verdict(verdict: Verdict) -> str:
    """Say what kind of move a click is, in a phrase that can follow "(3, 4) is"."""
    kind, risk, least_risk = verdict
    if kind in _WITHOUT_DOUBT:
        return _WITHOUT_DOUBT[kind]
    if risk == least_risk:
        others = "no cell is safer"
    elif least_risk == 0:
        others = "another cell is certainly safe"
    elif percent(risk) == percent(least_risk):
        others = "another cell is very slightly safer"
    else:
        others = f"the least is {percent(least_risk)}"
    return f"a {kind}: {percent(risk)} risk, and {others}"
